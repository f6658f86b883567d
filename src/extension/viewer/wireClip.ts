import { t } from '@vscode/l10n';
import { knownGaps } from '../../core/analysis/gaps';
import { hasFeet } from '../../core/analysis/gait/findGait';
import { placeCharacter } from '../../core/analysis/placement/outline';
import type { QualityFinding } from '../../core/analysis/quality/finding';
import { summarize } from '../../core/analysis/summary';
import { formatById } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import { type Clip, hasStandInBody, type SkeletonClip } from '../../core/model/clip';
import { rowTimesOf } from '../../core/model/clipBase';
import type { FrameSpan } from '../../core/model/frames';
import type { MarkerTrial } from '../../core/model/markerTrial';
import type { Problem } from '../../core/model/problem';
import { withStillRoots } from '../../core/model/skeleton';
import type { Placement } from '../../core/model/placement';
import type { TextPosition } from '../../core/model/textRange';
import { curesFor } from '../../core/operations/cleanup/cures';
import { hasKnownBones } from '../../core/operations/fit/jointTree';
import { nextTurn, runInTurns } from '../../platform/turns';
import type {
  ToViewer,
  WireClip,
  WireFile,
  WireFrames,
  WireMarkers,
  WireProblem,
  WireSkeleton,
} from '../../protocol';
import { analysts } from '../analysts';
import { preparePlacement, placementOf } from '../documents/clipPlacements';
import type { Character } from '../worker/readScene';

/** The list travels with every keystroke; the editor's Problems view has the rest. */
const MAX_PROBLEMS = 200;

/** More marks than these merge on the timeline anyway. */
const MAX_QUALITY_FINDINGS = 500;

/** Small enough to cross a slow link at once. The viewer asks for the rest. */
const FIRST_PAINT_BYTES = 128 * 1024;

export interface ClipDescription {
  readonly source: string;
  readonly revision: number;
  readonly title: string;
  /** By default, the clip placed without overrides. */
  readonly placement?: Placement;
  readonly character?: Character;
  readonly chosenArray?: WireClip['chosenArray'];
  readonly problems?: readonly Problem[];
  /** For a text file: the frame in which a problem lies. */
  readonly frameIndexAt?: (position: TextPosition) => number | undefined;
}

/** Counting gaps decodes the whole trial. This many samples take less time than starting a worker. */
const MAX_SAMPLES_ON_HOST = 1 << 18;

/** By the samples' reader, which a trial under another rate or unit shares. */
const gapCounts = new WeakMap<MarkerTrial['readPositions'], number[]>();

/** Does the slow parts of `describeClip` ahead of it. Never rejects: `describeClip` does what is left. */
export async function readyToShow(clip: Clip | undefined, c3d?: C3dFile): Promise<void> {
  if (!clip) return;
  if (clip.kind === 'markers') {
    const isLong = clip.frameCount * clip.points.length > MAX_SAMPLES_ON_HOST;
    const counting = isLong
      ? analysts.queries.run('countGaps', [{ clip, c3d }], [])
      : nextTurn().then(() => knownGaps(clip).missingFrameCounts);
    await counting.then((counts) => gapCounts.set(clip.readPositions, counts)).catch(() => undefined);
  }
  await runInTurns(preparePlacement(clip));
}

export function abilitiesOf(format: Format | undefined): WireFile {
  const hasText = format?.reading?.encoded === 'text' || format?.reading?.isText === true;
  return { hasText, hasSidecar: format?.sidecar !== undefined, hasArrays: format?.stores.bodyParameters };
}

/** All that the viewer needs of a clip, short of its frames. */
export function describeClip(clip: Clip, description: ClipDescription): WireClip {
  const { source, revision, title, placement = placementOf(clip), problems = [], frameIndexAt } = description;
  const format = formatById(clip.format);
  return {
    ...abilitiesOf(format),
    isEditable: format?.reading?.editor === 'own',
    source,
    revision,
    title,
    figure: clip.kind === 'skeleton' ? describeSkeleton(clip, placement) : describeMarkers(clip),
    placement,
    ...describeCharacter(clip, placement, description.character),
    body:
      clip.kind === 'skeleton'
        ? clip.smpl && { model: clip.smpl.model, isAssumed: hasStandInBody(clip) }
        : undefined,
    hasFeet: knownFeet(clip, placement),
    chosenArray: description.chosenArray,
    prompt: format?.stores.bodyParameters && clip.takeName,
    format: clip.format,
    frameCount: clip.frameCount,
    firstFrame: clip.firstFrame,
    startTime: clip.startTime,
    frameNumbers: irregularFrameNumbers(clip),
    rowTimes: placement.frameRate.source === 'assumed' ? rowTimesOf(clip) : undefined,
    summary: summarize(clip, placement),
    problems: problems.slice(0, MAX_PROBLEMS).map((problem) => describeProblem(problem, frameIndexAt)),
    problemCount: problems.length,
  };
}

export function describeQuality(
  source: string,
  all: readonly QualityFinding[],
  { clip, revision }: { readonly clip: Clip; readonly revision: number },
): ToViewer {
  const findings = all.slice(0, MAX_QUALITY_FINDINGS).map((finding) => {
    const { severity, code, message, start, end } = finding;
    return { severity, code, message, start, end, cures: curesFor(finding, clip, clip.frameRate.value) };
  });
  return { type: 'quality', source, revision, findings, count: all.length };
}

/** The frames asked for, as far as the clip has them, in arrays that own their whole buffers. */
export function sliceFrames(clip: Clip, start: number, count: number): WireFrames {
  const clamp = (index: number): number => Math.min(Math.max(Math.trunc(index) || 0, 0), clip.frameCount);
  const first = clamp(start);
  const end = Math.max(first, clamp(start + count));
  const span = { start: first, count: end - first };
  if (clip.kind === 'markers') {
    const positions = clip.readPositions(span.start, span.count);
    return {
      ...span,
      values: positions.byteLength === positions.buffer.byteLength ? positions : positions.slice(),
    };
  }
  const { columnCount } = clip.skeleton;
  const held = clip.held?.subarray(first * columnCount, end * columnCount);
  return {
    ...span,
    values: new Float32Array(clip.values.subarray(first * columnCount, end * columnCount)),
    held: held?.includes(1) ? held.slice() : undefined,
  };
}

/** The frames that travel with a clip: as much of what is new as fits, around the frame likeliest to be on screen. */
export function firstFrames(clip: Clip, frameIndex: number, changed?: FrameSpan): WireFrames {
  const { start, end } = changed ?? { start: 0, end: clip.frameCount };
  const valuesPerFrame = clip.kind === 'skeleton' ? clip.skeleton.columnCount : clip.points.length * 3;
  const frameBytes = Float32Array.BYTES_PER_ELEMENT * Math.max(1, valuesPerFrame);
  const count = Math.min(end - start, Math.max(1, Math.floor(FIRST_PAINT_BYTES / frameBytes)));
  const first = Math.max(start, Math.min(frameIndex - Math.floor(count / 4), end - count));
  return sliceFrames(clip, first, count);
}

function describeCharacter(clip: Clip, bare: Placement, character?: Character): Partial<WireClip> {
  if (!character || clip.kind !== 'skeleton') return {};
  const { bindings, shapes, images, outline } = character;
  const { placement, fit } = placeCharacter(clip, bare, outline);
  return { placement, character: { bindings, shapes, images, ...fit } };
}

const skeletonsWithFeet = new WeakSet<SkeletonClip['skeleton']>();

/** Finding them takes a few milliseconds, and a keystroke in a frame keeps the skeleton. */
function knownFeet(clip: Clip, placement: Placement): boolean {
  if (clip.kind === 'markers') return hasFeet(clip, placement);
  if (!skeletonsWithFeet.has(clip.skeleton) && hasFeet(clip, placement)) skeletonsWithFeet.add(clip.skeleton);
  return skeletonsWithFeet.has(clip.skeleton);
}

function describeSkeleton(clip: SkeletonClip, { rootView }: Placement): WireSkeleton {
  const skeleton = rootView?.value === 'inPlace' ? withStillRoots(clip.skeleton) : clip.skeleton;
  const joints = skeleton.joints.map((joint) => ({
    ...joint,
    channels: joint.channels.map(({ name, kind, axis }) => ({ name, kind, axis })),
  }));
  return { kind: 'skeleton', skeleton: { ...skeleton, joints } };
}

const describedTrials = new WeakMap<MarkerTrial, WireMarkers>();

function describeMarkers(trial: MarkerTrial): WireMarkers {
  const described = describedTrials.get(trial) ?? {
    kind: 'markers',
    points: trial.points,
    subjects: trial.subjects,
    events: trial.events
      .map(({ frame, ...event }, index) => ({ ...event, index, frameIndex: frame - trial.firstFrame }))
      .sort((a, b) => a.time - b.time),
    missingFrameCounts: gapCounts.get(trial.readPositions) ?? knownGaps(trial).missingFrameCounts,
    hasKnownBones: hasKnownBones(trial),
    counts: {
      channels: trial.analog.channels.length,
      plates: trial.forcePlates.length,
      segments: trial.rotations?.names.length ?? 0,
    },
  };
  describedTrials.set(trial, described);
  return described;
}

function irregularFrameNumbers(clip: Clip): Float64Array | undefined {
  if (clip.kind !== 'skeleton' || !clip.frameNumbers) return undefined;
  const { frameNumbers, frameCount, firstFrame } = clip;
  for (let index = 0; index < frameCount; index++) {
    if (frameNumbers[index] !== firstFrame + index) {
      return Float64Array.from({ length: frameCount }, (_, frameIndex) => frameNumbers[frameIndex]);
    }
  }
  return undefined;
}

function describeProblem(problem: Problem, frameIndexAt: ClipDescription['frameIndexAt']): WireProblem {
  const { severity, code, message } = problem;
  if ('offset' in problem) return { severity, code, message, place: t`byte ${problem.offset}` };
  const { start } = problem.range;
  return {
    severity,
    code,
    message,
    place: t`line ${start.line + 1}`,
    frameIndex: frameIndexAt?.(start),
  };
}
