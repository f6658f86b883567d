import {
  basisOf,
  type Comparison,
  type MeanErrors,
  type PlacedClip,
} from '../core/analysis/compare/comparison';
import { float32Text } from '../core/formats/writing/float32Text';
import { frameNumberOf, hasStandInBody } from '../core/model/clip';
import { frameClockOf, tickAt } from '../core/model/frameClock';
import type { ParameterDifference } from '../core/queries/parameterTree';

export interface ComparedFile extends PlacedClip {
  readonly file: string;
}

export interface Report {
  readonly a: ComparedFile;
  readonly b: ComparedFile;
  readonly comparison: Comparison;
  readonly parameters?: readonly ParameterDifference[];
}

function meansOf({ meanError, rootAlignedMeanError, procrustesMeanError }: MeanErrors): MeanErrors {
  return { meanError, rootAlignedMeanError, procrustesMeanError };
}

/** What must stand beside the figures where joints are not those of the user's body model. */
export function standInText({ a, b }: Report): string | undefined {
  const sides = Object.entries({ A: a, B: b }).flatMap(([side, { clip }]) =>
    hasStandInBody(clip) ? side : [],
  );
  return sides.length > 0 ? `stand-in body of assumed proportions in ${sides.join(' and ')}` : undefined;
}

/** As `compare --json` prints it. JSON writes NaN as `null`. */
export function comparisonRecord({ a, b, comparison, parameters }: Report): Record<string, unknown> {
  const { alignment, firstIndex, frameCount, worstFrame, matches } = comparison;
  const describe = ({ file, clip }: ComparedFile, frameRate: number): object => ({
    file,
    format: clip.format,
    frameCount: clip.frameCount,
    frameRate,
  });
  return {
    ...meansOf(comparison),
    accelerationError: comparison.accelerationError,
    caveat: standInText({ a, b, comparison }) ?? null,
    basis: basisOf(comparison),
    units: a.placement.unit.source === 'assumed' ? null : a.placement.unit.value.name,
    worstFrame: {
      index: worstFrame.frameIndex,
      number: frameNumberOf(a.clip, worstFrame.frameIndex),
      time: tickAt(frameClockOf(a.clip), worstFrame.frameIndex) / alignment.frameRateA,
      error: worstFrame.error,
    },
    a: describe(a, alignment.frameRateA),
    b: describe(b, alignment.frameRateB),
    offset: alignment.offsetSeconds,
    scale: alignment.scale,
    turn: alignment.turn ?? null,
    notes: comparison.notes,
    firstIndex,
    frameCount,
    comparedSamples: comparison.comparedSamples,
    skippedSamples: comparison.skippedSamples,
    matchedBy: comparison.matchedBy,
    root: comparison.rootMatches.map((match) => matches[match].name),
    unmatched: { a: comparison.unmatchedA, b: comparison.unmatchedB },
    joints: comparison.joints.map((joint) => ({
      name: joint.name,
      nameB: joint.nameB,
      role: joint.role ?? null,
      ...meansOf(joint),
      maxError: joint.maxError,
      worstFrameIndex: joint.worstFrameIndex < 0 ? null : joint.worstFrameIndex,
      skippedSamples: joint.skippedSamples,
    })),
    frameErrors: Array.from(comparison.frameErrors.subarray(firstIndex, firstIndex + frameCount), (error) =>
      Number.isFinite(error) ? Number(float32Text(error)) : null,
    ),
    ...(parameters && { parameters }),
  };
}
