// A strip of key poses, as papers print them: which frames, where each stands, and from where they are seen.
import { clamp, median } from '../../model/arithmetic';
import { type FrameSpan, spreadIndices } from '../../model/frames';
import { LIMITS } from '../options';
import { aim, FIELD_DEGREES, type Subject, type ViewDirection } from './framing';
import { SceneCamera } from './sceneCamera';
import { Box3, Vector3 } from './three';

export const STRIP_ASPECT = 3;

const SAMPLED_FRAMES = 96;
/** The share of its usual points that a frame needs to be shown. */
const WHOLE_SHARE = 0.85;
/** In figure sizes: a figure whose points go no further than this stands still. */
const SWAY = 0.025;
/** In figure sizes: the usual step from pose to pose, and the least at which they stay in their true places. */
const SPACING = 0.46;
const MIN_SPACING = 0.22;
/** In figure sizes for each unit of the picture's aspect: a longer path would leave the figures small. */
const MAX_PATH = 1.7;
/** Radians round from the way that the figure goes, or else faces, so that it heads to the right and a little forward. */
const PATH_AZIMUTH = -1.3;
const ROW_AZIMUTH = -0.8;
/** Lower than the opening view, so that a path that comes nearer stays nearly level. */
const ELEVATION = 0.16;
/** How far towards the background the first pose goes. The last has its full colour. */
const FIRST_FADE = 0.5;

export interface PoseSample {
  readonly frameIndex: number;
  readonly centre: Vector3;
  readonly framed: readonly Vector3[];
}

export interface StripPose {
  readonly frameIndex: number;
  /** Where it stands in the strip, and how far that is from its true place. */
  readonly centre: Vector3;
  readonly shift: Vector3;
  readonly fade: number;
}

export interface Strip {
  /** In order of time. */
  readonly poses: readonly StripPose[];
  /** Whether each pose is where it happened, or they are lined up in a row. */
  readonly isOnPath: boolean;
  readonly camera: SceneCamera;
  readonly target: Vector3;
}

export interface StripChoices {
  readonly aspect: number;
  /** Where the figure faces, in radians about Y from +Z. */
  readonly facing: number;
  readonly orthographic: boolean;
  readonly count?: number;
  /** Stands the poses in a row, whatever their path. */
  readonly isRow?: boolean;
  readonly direction?: ViewDirection;
}

/** The frames from which a strip or a camera's path is planned. */
export function sampledFrames({ start, end }: FrameSpan): number[] {
  return spreadIndices(end - start, SAMPLED_FRAMES).map((index) => start + index);
}

export function samplePose(frameIndex: number, { centre, framed }: Subject): PoseSample {
  return { frameIndex, centre: centre.clone(), framed: framed.map((point) => point.clone()) };
}

/** Without the frames that lack many markers, as those of a walk do where it enters and leaves the cameras' view. */
export function wholeSamples(samples: readonly PoseSample[]): PoseSample[] {
  const counts = samples.map(({ framed }) => framed.length);
  const least = Math.max(1, Math.max(...counts) / 2, WHOLE_SHARE * median(counts));
  return samples.filter(({ framed }) => framed.length >= least);
}

/** How far along the samples each is, from 0 to 1. A jump, as from a leading T-pose, counts for little. */
function progressOf(
  samples: readonly PoseSample[],
  distance: (a: PoseSample, b: PoseSample) => number,
  timeShare: number,
): number[] {
  const steps = samples.slice(1).map((sample, index) => distance(samples[index], sample));
  const moving = steps.filter((step) => step > 0);
  const usual = moving.length > 0 ? (median(moving) + moving.reduce((a, b) => a + b) / steps.length) / 2 : 1;
  let sum = 0;
  const sums = [0, ...steps.map((step) => (sum += Math.min(step, 3 * usual) + timeShare * usual))];
  return sums.map((each) => each / (sum || 1));
}

const travel = ({ centre: a }: PoseSample, { centre: b }: PoseSample): number =>
  Math.hypot(a.x - b.x, a.z - b.z);

/** The mean way that the points go, beyond the figure's travel. Zero where they are not the same points. */
function poseChange(a: PoseSample, b: PoseSample): number {
  if (a.framed.length !== b.framed.length) return 0;
  const moved = b.centre.clone().sub(a.centre).setY(0);
  const at = new Vector3();
  const sum = a.framed.reduce(
    (total, point, i) => total + at.addVectors(point, moved).distanceTo(b.framed[i]),
    0,
  );
  return sum / a.framed.length;
}

/** As in a static trial or a T-pose. Markers flicker, so it goes by the frames with the usual count, if nearly all have it. */
function isStill(samples: readonly PoseSample[], sizeMetres: number): boolean {
  const count = median(samples.map(({ framed }) => framed.length));
  const usual = samples.filter(({ framed }) => framed.length === count);
  const isNearFirst = (point: Vector3, i: number): boolean =>
    point.distanceTo(usual[0].framed[i]) < SWAY * sizeMetres;
  return usual.length > 0.75 * samples.length && usual.every(({ framed }) => framed.every(isNearFirst));
}

/** At even steps of the way. */
function posesOnPath(samples: readonly PoseSample[], count: number): PoseSample[] {
  const progress = progressOf(samples, travel, 0);
  return Array.from({ length: count }, (_, pose) => {
    const share = 0.005 + (0.99 * pose) / Math.max(1, count - 1);
    return samples[progress.findIndex((each) => each >= share)] ?? samples[0];
  });
}

/** One from each stretch of equal change: that least like the pose before, so that a cycle shows its phases. */
function keyPoses(samples: readonly PoseSample[], count: number): PoseSample[] {
  if (samples.length <= count) return [...samples];
  const progress = progressOf(samples, poseChange, 0.25);
  const chosen: PoseSample[] = [];
  for (let pose = 0, next = 0; pose < count; pose++) {
    const indexAt = (share: number): number => {
      const index = progress.findIndex((each) => each >= (pose + share) / count);
      return Math.min(Math.max(index, next), samples.length - count + pose);
    };
    const candidates = samples.slice(indexAt(0.15), indexAt(0.85) + 1);
    const changes = candidates.map((each) => poseChange(chosen.at(-1) ?? each, each));
    chosen.push(candidates[changes.indexOf(Math.max(...changes))]);
    next = samples.indexOf(chosen[pose]) + 1;
  }
  return chosen;
}

const rightOf = ({ azimuth }: ViewDirection): Vector3 =>
  new Vector3(Math.cos(azimuth), 0, -Math.sin(azimuth));

/** Stands the poses from left to right, each clear of the one before. */
function rowShifts(poses: readonly PoseSample[], right: Vector3, sizeMetres: number): Vector3[] {
  let [place, lastReach] = [0, 0];
  return poses.map(({ centre, framed }, pose) => {
    const across = framed.map((point) => point.dot(right) - centre.dot(right));
    const [least, most] = [Math.min, Math.max].map((pick) => across.reduce((a, b) => pick(a, b)));
    if (pose > 0) place += Math.max(SPACING * sizeMetres, lastReach - least + 0.06 * sizeMetres);
    lastReach = most;
    return poses[0].centre.clone().addScaledVector(right, place).sub(centre).setY(0);
  });
}

/** The poses in their true places, if those lie apart and in order across the picture. */
function pathPlan(
  samples: readonly PoseSample[],
  sizeMetres: number,
  { aspect, count, direction }: StripChoices,
): { poses: PoseSample[]; direction: ViewDirection } | undefined {
  const [first, last] = posesOnPath(samples, 2);
  const way = last.centre.clone().sub(first.centre);
  const seen = direction ?? { azimuth: Math.atan2(way.x, way.z) + PATH_AZIMUTH, elevation: ELEVATION };
  const right = rightOf(seen);
  const sizes = Math.abs(way.dot(right)) / sizeMetres;
  const fitting = Math.min(LIMITS.poses, Math.round(sizes / SPACING) + 1);
  if (sizes > MAX_PATH * aspect || (count === undefined && fitting < Math.max(3, aspect))) return undefined;
  const poses = posesOnPath(samples, count ?? fitting);
  const steps = poses.slice(1).map(({ centre }, i) => centre.dot(right) - poses[i].centre.dot(right));
  const areApart = steps.every((step) => step * Math.sign(way.dot(right)) >= MIN_SPACING * sizeMetres);
  return areApart ? { poses, direction: seen } : undefined;
}

/** `samples` are whole, in order of time, and at least one. */
export function planStrip(samples: readonly PoseSample[], subject: Subject, choices: StripChoices): Strip {
  const { sizeMetres, clip } = subject;
  const { aspect, facing } = choices;
  const count =
    choices.count ??
    (isStill(samples, sizeMetres) ? 1 : clamp(Math.round(aspect / SPACING), 2, LIMITS.poses));
  const path = choices.isRow ? undefined : pathPlan(samples, sizeMetres, choices);
  const direction = path?.direction ??
    choices.direction ?? { azimuth: facing + ROW_AZIMUTH, elevation: ELEVATION };
  const chosen = path?.poses ?? keyPoses(samples, count);
  const shifts = path ? chosen.map(() => new Vector3()) : rowShifts(chosen, rightOf(direction), sizeMetres);

  // The usual field of view goes across the picture, as a wider one would stretch the poses at its ends.
  const slope = Math.tan((FIELD_DEGREES * Math.PI) / 360) / Math.max(1, aspect);
  const camera = new SceneCamera((Math.atan(slope) * 360) / Math.PI, aspect);
  camera.orthographic = choices.orthographic;
  const framed = chosen.flatMap((pose, i) => pose.framed.map((point) => point.clone().add(shifts[i])));
  const target = new Vector3();
  const all = { clip, sizeMetres, centre: chosen[0].centre, framed };
  aim(camera, target, all, direction);
  // The nearer end looks larger, which leaves the other margin wider.
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  const across = new Box3().setFromPoints(framed.map((point) => point.clone().project(camera)));
  const offset = ((across.min.x + across.max.x) / 2) * camera.targetDistance * slope * aspect;
  aim(camera, target, all, direction, target.clone().addScaledVector(rightOf(direction), offset));
  const poses = chosen.map(({ frameIndex, centre }, i) => ({
    frameIndex,
    centre: centre.clone().add(shifts[i]),
    shift: shifts[i],
    fade: (FIRST_FADE * (chosen.length - 1 - i)) / Math.max(1, chosen.length - 1),
  }));
  return { poses, isOnPath: path !== undefined, camera, target };
}
