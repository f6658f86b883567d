import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { clamp, median } from '../../model/arithmetic';
import type { FrameSpan } from '../../model/frames';
import { channelRotation, createPose, localTranslation, solvePose } from '../../model/kinematics';
import { AXES } from '../../model/skeleton';
import type { Placement } from '../../model/placement';
import { centimetresText, finding, framesText, type QualityFinding } from './finding';
import type { ScannedClip } from './scannedClip';

/** A step is compared with this many around it, itself included. Up to three of them may be pops. */
const WINDOW_STEPS = 7;
/** As a share of the figure's size: the least that a point must leave its path by. */
const MIN_JUMP = 0.05;
/** In figure sizes per second squared. At a low rate, a real change of speed covers much ground in a frame. */
const ACCELERATION = 30;
/** How many times more than its neighbours a step must stray. */
const CONTRAST = 5;
/** The first and last steps have neighbours on one side only, which predict them less well. */
const END_FACTOR = 2;
/** Jumps this close together are one fault, such as the way out and the way back. */
const JOIN_SECONDS = 0.25;
/** The longest spike, and the bounds of that in frames. */
const SPIKE_SECONDS = 0.1;
const SPIKE_FRAMES = [3, 24];

/** A point's step into a frame, out of line with the steps around it. */
export interface Jump {
  readonly frameIndex: number;
  readonly pointIndex: number;
  /** From where the neighbouring steps would have taken the point, in file units. */
  readonly distance: number;
  /** It mostly undoes the step before, which may have stayed just under the threshold. */
  readonly isReturn: boolean;
}

/** How far a point of a figure must leave its path within this time, in the unit of `size`. */
export function minJump(size: number, seconds: number, isEnd = false): number {
  return size * (MIN_JUMP + ACCELERATION * seconds ** 2) * (isEnd ? END_FACTOR : 1);
}

/** How one of a point's successive steps strays from the others, if it stands out and by more than `least`. */
export function strayOf(
  steps: readonly vec3[],
  own: number,
  least: number,
): Pick<Jump, 'distance' | 'isReturn'> | undefined {
  const usual = AXES.map((axis) => median(steps.map((step) => step[axis])));
  const strays = steps.map((step) => vec3.distance(step, usual));
  const distance = strays[own];
  // The way out and the way back must not set the standard, however few the steps.
  const standard = strays.toSorted((a, b) => a - b)[Math.min(steps.length >> 1, steps.length - 3)];
  if (!(distance > least && distance > CONTRAST * standard)) return undefined;
  const isReturn =
    own > 0 && vec3.distance(vec3.lerp([0, 0, 0], steps[own - 1], steps[own], 0.5), usual) < distance / 4;
  return { distance, isReturn };
}

/** The worst jump into a frame, if any. It is judged in world space, where an angle that wraps moves nothing. */
export function jumpInto(scanned: ScannedClip, frameIndex: number): Jump | undefined {
  const { clip, placement, points } = scanned;
  const stepCount = Math.min(WINDOW_STEPS, clip.frameCount - 1);
  if (frameIndex === 0 || stepCount < 3) return undefined;
  const first = clamp(frameIndex - 1 - (WINDOW_STEPS >> 1), 0, clip.frameCount - 1 - stepCount);
  const own = frameIndex - 1 - first;
  const isEnd = frameIndex === 1 || frameIndex === clip.frameCount - 1;
  const least = minJump(placement.size, 1 / placement.frameRate.value, isEnd);
  // No two steps differ by more than the accelerations between them, which rules out most frames at once.
  let change = 0;
  for (let i = 2; i <= stepCount; i++) change += scanned.accelerationAt(first + i);
  if (change < least) return undefined;
  const frames = Array.from({ length: stepCount + 1 }, (_, i) => scanned.positionsAt(first + i));
  let worst: Jump | undefined;
  for (let pointIndex = 0; pointIndex < points.length; pointIndex++) {
    if (widestChange(frames, pointIndex, own) < least) continue;
    const steps = frames
      .slice(1)
      .map((to, i) => vec3.subtract([0, 0, 0], to[pointIndex], frames[i][pointIndex]));
    const stray = strayOf(steps, own, worst?.distance ?? least);
    if (stray) worst = { frameIndex, pointIndex, ...stray };
  }
  return worst;
}

/** An upper bound on how far one step lies from the median step. It allocates nothing, and rules most points out. */
function widestChange(frames: readonly (readonly Float64Array[])[], point: number, own: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const step = frames[own + 1][point][axis] - frames[own][point][axis];
    let widest = 0;
    for (let i = 1; i < frames.length; i++)
      widest = Math.max(widest, Math.abs(frames[i][point][axis] - frames[i - 1][point][axis] - step));
    sum += widest * widest;
  }
  return Math.sqrt(sum);
}

/** Of the joints that carry the point, the one whose own channels move it furthest. */
function jointBehind(scanned: ScannedClip, { frameIndex, pointIndex }: Jump): number {
  const { skeleton, values } = scanned.clip;
  const [before, after] = [(frameIndex - 1) * skeleton.columnCount, frameIndex * skeleton.columnCount];
  const { origins } = solvePose(skeleton, values, after, createPose(skeleton));
  const point = scanned.positionsAt(frameIndex)[pointIndex];
  let worst = { index: scanned.points[pointIndex].jointIndex, reach: 0 };
  for (let { index } = worst; index >= 0; index = skeleton.joints[index].parent) {
    const joint = skeleton.joints[index];
    const [from, to] = [before, after].map((start) => ({
      rotation: channelRotation(skeleton, joint, values, start, [0, 0, 0, 1]),
      translation: localTranslation(joint, values, start, [0, 0, 0]),
    }));
    const chord = 2 * Math.sqrt(Math.max(0, 1 - quat.dot(from.rotation, to.rotation) ** 2));
    const reach =
      vec3.distance(from.translation, to.translation) + chord * vec3.distance(point, origins[index]);
    if (reach > worst.reach) worst = { index, reach };
  }
  return worst.index;
}

/** Joins the jumps that are one fault. They come in frame order. */
export function burstsOf<Each extends Jump>(jumps: readonly Each[], { frameRate }: Placement): Each[][] {
  const bursts: Each[][] = [];
  const reach = Math.max(2, Math.round(JOIN_SECONDS * frameRate.value));
  jumps.forEach((jump, i) => {
    if (i > 0 && jump.frameIndex - jumps[i - 1].frameIndex <= reach) bursts[bursts.length - 1].push(jump);
    else bursts.push([jump]);
  });
  return bursts;
}

/** The last jump of several is the way back, into a frame that is sound. */
export function popSpan(burst: readonly Jump[]): FrameSpan {
  const start = burst[0].frameIndex - Number(burst[0].isReturn);
  return { start, end: Math.max(start + 1, burst[burst.length - 1].frameIndex) };
}

export function popKind(burst: readonly Jump[]): 'spike' | 'cut' {
  return burst.length > 1 || burst[0].isReturn ? 'spike' : 'cut';
}

/** What stays off its path for longer is motion, or a swap. */
export function longestSpikeFrames(frameRate: number): number {
  return clamp(Math.round(SPIKE_SECONDS * frameRate), SPIKE_FRAMES[0], SPIKE_FRAMES[1]);
}

/** One finding for each burst of jumps. */
export function findPops(scanned: ScannedClip, jumps: readonly Jump[]): QualityFinding[] {
  const findings = [];
  for (const burst of burstsOf(jumps, scanned.placement)) {
    const worst = burst.reduce((a, b) => (b.distance > a.distance ? b : a));
    const jointIndex = jointBehind(scanned, burst[0]);
    const stretch = popSpan(burst);
    const [name, length] = [scanned.nameOf(jointIndex), centimetresText(scanned.placement, worst.distance)];
    const message =
      burst.length > 2
        ? t`${burst.length} pops in ${framesText(scanned.clip, stretch)}, starting with ${name}: part of the figure jumps by up to ${length} from one frame to the next.`
        : t`${name} pops in ${framesText(scanned.clip, stretch)}: part of the figure jumps by ${length} from one frame to the next.`;
    findings.push({ ...finding('sudden-pop', stretch, message, jointIndex), pop: popKind(burst) });
  }
  return findings;
}
