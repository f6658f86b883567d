// The worker's share of comparing a clip with the reference.
import { compareClips } from '../../core/analysis/compare/compareClips';
import type { Alignment, PlacedClip, PlanOptions } from '../../core/analysis/compare/comparison';
import { planComparison } from '../../core/analysis/compare/planComparison';
import { placeClip } from '../../core/analysis/placement/placeClip';
import type { Clip, Overrides } from '../../core/model/clip';
import { readPositions } from '../../core/model/positions';
import { Refusal } from '../../core/model/refusal';
import { withStillRoots } from '../../core/model/skeleton';
import type { Placement } from '../../core/model/placement';
import type { WireCompared, WireErrors } from '../../protocol';
import { describeErrors, describeRefusal } from './wireErrors';

const NO_TURN = [1, 0, 0, 0, 1, 0, 0, 0, 1] as const;

/** A clip that is shown in place is measured in place. */
function asShown(clip: Clip, placement: Placement): PlacedClip {
  const isStill = clip.kind === 'skeleton' && placement.rootView?.value === 'inPlace';
  return { clip: isStill ? { ...clip, skeleton: withStillRoots(clip.skeleton) } : clip, placement };
}

/** The placement under which the viewer scales and times a clip just as its comparison with the reference did. */
function alignedPlacement(
  own: Placement,
  reference: Placement,
  { scale, frameRateA, frameRateB }: Alignment,
): Placement {
  return {
    ...own,
    unit: { ...own.unit, value: { ...own.unit.value, metres: reference.unit.value.metres * scale } },
    frameRate: { ...own.frameRate, value: reference.frameRate.value * (frameRateB / frameRateA) },
  };
}

/** The median on each axis, which a stray marker does not move. */
function startOf({ clip, placement }: PlacedClip): number[] | undefined {
  if (clip.frameCount === 0) return undefined;
  const positions = readPositions(clip, placement.openingFrameIndex, 1);
  const isPlace = (index: number): boolean =>
    clip.kind === 'skeleton' || clip.points[index].kind === 'marker';
  const start = [0, 1, 2].map((axis) => {
    const values = positions.filter(
      (value, at) => at % 3 === axis && Number.isFinite(value) && isPlace(Math.floor(at / 3)),
    );
    return values.sort()[values.length >> 1];
  });
  return start.every(Number.isFinite) ? start : undefined;
}

function startsOf(referenceClip: PlacedClip, ownClip: PlacedClip): WireCompared['starts'] {
  const [reference, own] = [referenceClip, ownClip].map(startOf);
  return reference && own && { reference, own };
}

/** The offset is in the timeline's seconds, and the comparison may set the timeline's assumed rate aside. */
function optionsFor(reference: Placement, offsetSeconds: number): PlanOptions {
  return { offsetFrames: offsetSeconds * reference.frameRate.value };
}

function alignmentOf(a: PlacedClip, b: PlacedClip, options?: PlanOptions): Alignment | undefined {
  try {
    return planComparison(a, b, options).alignment;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export interface ComparedPlacement {
  /** The clip by itself. */
  readonly own: Placement;
  /** As the viewer shows it beside the reference. */
  readonly aligned: Placement;
  readonly onFloor: Pick<WireCompared, 'turn' | 'starts'>;
}

/** Settles the unit, rate and axes. */
export function placeCompared(
  [referenceClip, clip]: Clip[],
  reference: Placement,
  overrides: Overrides,
  offsetSeconds: number,
): ComparedPlacement {
  const own = placeClip(clip, { ...overrides, rootView: reference.rootView?.value ?? overrides.rootView });
  const [a, b] = [asShown(referenceClip, reference), asShown(clip, own)];
  // An offset that leaves no overlap says nothing of units and axes.
  const alignment = alignmentOf(a, b, optionsFor(reference, offsetSeconds)) ?? alignmentOf(a, b);
  return {
    own,
    aligned: alignment ? alignedPlacement(own, reference, alignment) : own,
    onFloor: { turn: alignment && (alignment.turn ?? NO_TURN), starts: startsOf(a, b) },
  };
}

export function measureCompared(
  [referenceClip, clip]: Clip[],
  reference: Placement,
  own: Placement,
  offsetSeconds: number,
): WireErrors {
  const [a, b] = [asShown(referenceClip, reference), asShown(clip, own)];
  try {
    return describeErrors(compareClips(a, b, optionsFor(reference, offsetSeconds)));
  } catch (error) {
    if (error instanceof Refusal) return describeRefusal(error.message);
    throw error;
  }
}
