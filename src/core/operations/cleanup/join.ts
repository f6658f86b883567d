// Joins clips end to end, on the first one's skeleton and at its rate.
import { t } from '@vscode/l10n';
import { quat, type ReadonlyQuat, vec3 } from 'gl-matrix';
import { applyOperations } from '..';
import { SKELETON_OUTPUT } from '../../formats';
import { counted } from '../../formats/text/phrases';
import { heldNotes } from '../../formats/writing/notes';
import { toDigits } from '../../model/arithmetic';
import { turnsFreely } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { type FrameEvent, type UpAxis, withEventTimes } from '../../model/clipBase';
import { setChannelRotation } from '../../model/euler';
import { withEvenSteps } from '../../model/evenSteps';
import { withGapsHeld } from '../../model/frameClock';
import type { FrameSpan } from '../../model/frames';
import {
  inverse,
  minus,
  noTurn,
  relativeTo,
  swing,
  times,
  turned,
  turnedBack,
  UP,
  vector,
} from '../../model/geometry';
import { humanoidRoles, missingRoles } from '../../model/humanoid/wholeHumanoid';
import { interpolateJoint } from '../../model/interpolate';
import { channelRotation, createPose, solvePose } from '../../model/kinematics';
import { setLocalRotation } from '../../model/localPose';
import { type NamedClip, withOverrides } from '../../model/overrides';
import { Refusal } from '../../model/refusal';
import { NO_TURN } from '../../model/skeleton';
import { directionOf } from '../../model/upAxis';
import { rateText } from '../../model/wording';
import { roughly } from '../notes';
import { term } from '../parameters';
import { ownsSkeleton, requireFrames } from '../requirements';
import { resampleSkeleton } from '../resample';
import { isSameSkeleton } from '../retarget/likeness';
import { type PreparedFigure, figureOf, retargetFigure } from '../retarget/retarget';
import { alongFloor, findFigureRoots, moveFigures } from '../skeleton/figureRoots';
import { commonSkeleton, onSkeleton } from './commonChannels';
import { lockFeetIn } from './lockFeet';
import { findSeam, Postures, type Seam } from './seam';

export const DEFAULT_BLEND_SECONDS = 0.3;
export const BLEND_SECONDS = term(
  () => t`a number of seconds, from 0`,
  (text) => [Number(text.trim() || NaN)].find((seconds) => seconds >= 0 && seconds < Infinity),
);

export interface JoinedClip {
  readonly clip: SkeletonClip;
  /** Sentences on each seam, and on what was fitted, retargeted or resampled. */
  readonly notes: readonly string[];
}

/** The input on the skeleton and at the rate of `first`, or as the first itself. Its name goes before its notes and refusals. */
function prepare({ name, clip, overrides }: NamedClip, first?: PreparedFigure): PreparedFigure {
  try {
    requireFrames(clip);
    const figure = figureOf(withEvenSteps(clip).clip, first ? 'source' : 'target', overrides);
    const { frameRate } = figure.placement;
    const even = withGapsHeld(withOverrides(figure.clip, { frameRate: frameRate.value }));
    const notes = [...even.notes];
    if (frameRate.source === 'assumed')
      notes.push(t`The file states no frame rate; ${toDigits(frameRate.value, 5)} fps is assumed.`);
    let result = even.clip;
    if (first) {
      const rate = first.placement.frameRate;
      const retargeted = retargetFigure({ ...figure, clip: result }, first);
      result = resampleSkeleton(retargeted.clip, rate.value).clip;
      notes.push(...retargeted.notes);
      if (!isSameSkeleton(figure.clip.skeleton, first.clip.skeleton))
        notes.push(t`It is retargeted to the first clip's skeleton.`);
      if (result.frameCount !== even.clip.frameCount) notes.push(t`It is resampled to ${rateText(rate)}.`);
    } else notes.push(...figure.notes, ...heldNotes(result));
    return { clip: result, placement: figure.placement, notes: notes.map((note) => `${name}: ${note}`) };
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, `${name}: ${error.message}`, error.data) : error;
  }
}

/** The later clip of a seam, turned and moved into place. */
function aligned({ clip, roots }: Postures, seam: Seam, toYUp: ReadonlyQuat): SkeletonClip {
  const turn = times(inverse(toYUp), times(seam.turn, toYUp));
  const shift = turnedBack(seam.shift, toYUp);
  const carriers = roots.figures.flatMap((figure) => figure.carriers);
  const figures = carriers.map((carrier) => ({ body: carrier, carriers: [carrier] }));
  const [way, rotation] = [vector(), noTurn()];
  const { moved } = moveFigures(clip, { ...roots, figures }, (origin) =>
    minus(vec3.add(way, turned(origin, turn, way), shift), origin, way),
  );
  const { joints, columnCount } = clip.skeleton;
  const stem = { ...clip.skeleton, joints: joints.slice(0, Math.max(...carriers) + 1) };
  const pose = createPose(stem);
  for (let start = 0; start < clip.values.length; start += columnCount) {
    const { rotations } = solvePose(stem, clip.values, start, pose);
    for (const carrier of carriers) {
      const joint = joints[carrier];
      relativeTo(rotations[joint.parent] ?? NO_TURN, times(turn, rotations[carrier], rotation), rotation);
      setLocalRotation(moved, joint, start, rotation);
    }
  }
  return moved;
}

/** The values of the frames in which one clip fades into the next, which is in its place. */
function blendOf(
  earlier: Postures,
  later: Postures,
  { from, to, blend }: Seam,
  toYUp: ReadonlyQuat,
): ArrayLike<number> {
  const { skeleton } = earlier.clip;
  const { columnCount } = skeleton;
  const values = new Float64Array(blend.length * columnCount);
  const [turn, ways] = [noTurn(), skeleton.joints.map(noTurn)];
  blend.forEach(({ share }, step) => {
    const both = [
      ...framesOf(earlier.clip, from + step, from + step + 1),
      ...framesOf(later.clip, to + step, to + step + 1),
    ];
    const between = { values: both, fromStart: 0, toStart: columnCount, fraction: share };
    skeleton.joints.forEach((joint, index) => {
      interpolateJoint(skeleton, joint, between, values, step * columnCount);
      if (!turnsFreely(joint)) return;
      const [own, next] = [0, columnCount].map((start) =>
        channelRotation(skeleton, joint, both, start, noTurn()),
      );
      // The shortest arc changes sides as two poses pass half a turn apart, so the blend keeps to the side that it began on.
      relativeTo(own, next, turn);
      const way = quat.scale(ways[index], turn, quat.dot(turn, ways[index]) < 0 ? -1 : 1);
      if (way[3] < 0)
        setChannelRotation(
          skeleton,
          joint,
          times(own, quat.pow(turn, way, share)),
          values,
          step * columnCount,
        );
    });
  });
  const blended = { ...later.clip, frameCount: blend.length, values };
  const faded = later.of(blended);
  return moveFigures(blended, later.roots, (_body, _figure, step) =>
    alongFloor(later.roots, turnedBack(minus(blend[step].body, faded.at(step).body), toYUp)),
  ).moved.values;
}

function framesOf({ values, skeleton }: SkeletonClip, start: number, end: number): SkeletonClip['values'] {
  return values.subarray(start * skeleton.columnCount, end * skeleton.columnCount);
}

function seamNote(
  names: readonly string[],
  { from, to, blend }: Seam,
  earlierCount: number,
  rate: number,
): string {
  const dropped = counted(earlierCount - from - blend.length + to, 'frame');
  return blend.length > 0
    ? t`${names[0]} blends into ${names[1]} over ${roughly(blend.length / rate)} s, with ${dropped} dropped to match their phase.`
    : t`${names[0]} goes on into ${names[1]} without a blend, with ${dropped} dropped.`;
}

interface Chain {
  readonly clip: SkeletonClip;
  /** The frames of each blend. */
  readonly blends: readonly FrameSpan[];
  readonly notes: readonly string[];
}

/** The clips have one skeleton and one rate. */
function chain(
  clips: readonly SkeletonClip[],
  names: readonly string[],
  up: UpAxis,
  blendFrames: number,
): Chain {
  const [first] = clips;
  const { columnCount } = first.skeleton;
  const toYUp = swing(vector(...directionOf(up)), UP);
  const { roles } = humanoidRoles(first);
  const posturesOf = (clip: SkeletonClip): Postures =>
    new Postures(
      clip,
      findFigureRoots(clip, up),
      toYUp,
      missingRoles(roles).length === 0 ? roles : undefined,
    );
  const values = new Float64Array(clips.reduce((count, clip) => count + clip.values.length, 0));
  const [events, blends, notes]: [FrameEvent[], FrameSpan[], string[]] = [[], [], []];
  let frameCount = 0;
  const append = (clip: SkeletonClip, start: number, end: number): void => {
    values.set(framesOf(clip, start, end), frameCount * columnCount);
    for (const event of clip.events ?? []) {
      const index = event.frame - clip.firstFrame;
      if (index >= start && index < end)
        events.push({ ...event, frame: first.firstFrame + frameCount + index - start });
    }
    frameCount += end - start;
  };

  let [earlier, taken] = [posturesOf(first), 0];
  for (let at = 1; at < clips.length; at++) {
    const unplaced = posturesOf(clips[at]);
    const seam = findSeam(earlier, unplaced, taken, blendFrames);
    const clip = aligned(unplaced, seam, toYUp);
    const { placement } = unplaced.roots;
    const roots = { ...unplaced.roots, placement: { ...placement, floor: placement.floor + seam.shift[1] } };
    const later = unplaced.of(clip, roots);
    // The blend has the earlier clip's events.
    append(earlier.clip, taken, seam.from + seam.blend.length);
    const start = frameCount - seam.blend.length;
    values.set(blendOf(earlier, later, seam, toYUp), start * columnCount);
    if (start < frameCount) blends.push({ start, end: frameCount });
    notes.push(seamNote(names.slice(at - 1), seam, earlier.clip.frameCount, first.frameRate.value));
    [earlier, taken] = [later, seam.to + seam.blend.length];
  }
  append(earlier.clip, taken, earlier.clip.frameCount);
  const clip = withEventTimes({
    ...first,
    frameCount,
    values: values.slice(0, frameCount * columnCount),
    events,
  });
  return { clip, blends, notes };
}

/**
 * Each clip is turned and moved to go on from the one before, and blended into it where their phases match. The result
 * has the first clip's skeleton, meshes, rate, unit and axes. Throws `Refusal`.
 */
export function joinInputs(inputs: readonly NamedClip[], blendSeconds = DEFAULT_BLEND_SECONDS): JoinedClip {
  if (inputs.length < 2) throw new Refusal('bad-request', t`Joining needs two clips or more.`);
  if (BLEND_SECONDS.parse(String(blendSeconds)) === undefined)
    throw new Refusal(
      'bad-request',
      t`Expected the argument "${'blendSeconds'}" to be ${BLEND_SECONDS.expected}.`,
    );
  const first = prepare(inputs[0]);
  const parts = [first, ...inputs.slice(1).map((input) => prepare(input, first))];
  const { frameRate, unit, up } = first.placement;
  const skeletons = parts.map(({ clip }) => clip.skeleton);
  const carriers = parts.flatMap(({ clip }) =>
    findFigureRoots(clip, up.value).figures.flatMap((each) => each.carriers),
  );
  const skeleton = commonSkeleton(skeletons, new Set(carriers));
  // A format that leaves its skeleton to another file cannot hold other channels than that has, nor root steps a turn.
  const keepsFormat =
    ownsSkeleton(first.clip) ||
    (!first.clip.hasRootSteps && skeleton.columnCount === first.clip.skeleton.columnCount);
  const facts = { frameRate, unit, up, format: keepsFormat ? first.clip.format : SKELETON_OUTPUT.id };
  const unset = { hasRootSteps: undefined, frameNumbers: undefined, analog: undefined, item: undefined };
  const clips = parts.map(({ clip }) => ({ ...onSkeleton(clip, skeleton), ...facts, ...unset }));
  const names = inputs.map(({ name }) => name);
  const joined = chain(clips, names, up.value, Math.round(blendSeconds * frameRate.value));

  // Each clip spells its angles in its own way, and a player that interpolates them would spin a joint at the seam.
  let { clip } = applyOperations(joined.clip, [{ kind: 'unwrap' }]);
  if (joined.blends.length > 0 && clip.frameCount > 2 && missingRoles(humanoidRoles(clip).roles).length === 0)
    ({ clip } = lockFeetIn(clip, up.value, { spans: joined.blends }));
  const hasSignals = inputs.some((input) => input.clip.analog?.channels.length);
  const notes = [
    ...parts.flatMap((part) => part.notes),
    ...joined.notes,
    ...(hasSignals ? [t`Analog channels are left out.`] : []),
  ];
  return { clip, notes: [...new Set(notes)] };
}
