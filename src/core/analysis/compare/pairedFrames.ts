import type { Clip } from '../../model/clip';
import { firstIndexWhere } from '../../model/firstIndexWhere';
import { frameClockOf, frameIndexAtTick, tickAt } from '../../model/frameClock';
import { createPose, solvePose, tipPosition } from '../../model/kinematics';
import { namesOf } from '../../model/positions';
import { type Alignment, type BoneEnd, type JointMatch, SAME_AXES } from './comparison';

/** A time this near a frame, in frames, is that frame: a gap in the next one must not reach it. */
const FRAME_TOLERANCE = 1e-4;
const BLOCK_POINTS = 2048;

export type Timing = Pick<Alignment, 'frameRateA' | 'frameRateB' | 'offsetSeconds'>;

/** The matched points of both clips at one time: x, y, z for each match, not finite in gaps. */
export interface PairedFrame {
  readonly a: Float64Array;
  readonly b: Float64Array;
}

/** When one of A's frames falls, in B's frame periods from B's start. */
function tickInB(a: Clip, { frameRateA, frameRateB, offsetSeconds }: Timing, frameIndex: number): number {
  const tick = (tickAt(frameClockOf(a), frameIndex) / frameRateA - offsetSeconds) * frameRateB;
  return Math.abs(tick - Math.round(tick)) < FRAME_TOLERANCE ? Math.round(tick) + 0 : tick;
}

/** A frame index with a fraction. */
function indexAtTick(clip: Clip, tick: number): number {
  const clock = frameClockOf(clip);
  const [before, after] = [
    frameIndexAtTick(clock, Math.floor(tick)),
    frameIndexAtTick(clock, Math.ceil(tick)),
  ];
  return before + (after - before) * (tick % 1);
}

export function overlapOf(a: Clip, b: Clip, timing: Timing): { firstIndex: number; frameCount: number } {
  const lastTick = tickAt(frameClockOf(b), b.frameCount - 1);
  const firstIndex = firstIndexWhere(a.frameCount, (index) => tickInB(a, timing, index) >= 0);
  const end = firstIndexWhere(a.frameCount, (index) => tickInB(a, timing, index) > lastTick);
  return { firstIndex, frameCount: Math.max(0, end - firstIndex) };
}

interface JointEnd {
  readonly index: number;
  readonly end: BoneEnd;
}

/** Frames × joints × 3. */
function readJoints(
  clip: Clip,
  joints: readonly JointEnd[],
  firstIndex: number,
  frameCount: number,
): Float32Array {
  const out = new Float32Array(frameCount * joints.length * 3);
  if (clip.kind === 'markers') {
    const all = clip.readPositions(firstIndex, frameCount);
    for (let frame = 0, at = 0; frame < frameCount; frame++) {
      for (const { index } of joints)
        for (let axis = 0; axis < 3; axis++) out[at++] = all[(frame * clip.points.length + index) * 3 + axis];
    }
    return out;
  }
  const { skeleton, values } = clip;
  const pose = createPose(skeleton);
  const tip = new Float64Array(3);
  for (let frame = 0, at = 0; frame < frameCount; frame++) {
    solvePose(skeleton, values, (firstIndex + frame) * skeleton.columnCount, pose);
    for (const { index, end } of joints) {
      const isTip = end === 'tip' && skeleton.joints[index].tips.length > 0;
      out.set(isTip ? tipPosition(skeleton, pose, index, 0, tip) : pose.origins[index], at);
      at += 3;
    }
  }
  return out;
}

/** Reads some joints at any time within a clip, along straight lines between frames. */
function createSampler(
  clip: Clip,
  joints: readonly JointEnd[],
  inOrder: boolean,
): (index: number) => Float64Array {
  const stride = joints.length * 3;
  const blockFrames = inOrder ? Math.max(2, Math.floor(BLOCK_POINTS / namesOf(clip).length)) : 2;
  const out = new Float64Array(stride);
  let block: Float32Array = new Float32Array(0);
  let blockStart = 0;
  return (index) => {
    const before = Math.floor(index);
    const share = index - before;
    if (before < blockStart || Math.ceil(index) >= blockStart + block.length / stride) {
      blockStart = before;
      block = readJoints(clip, joints, before, Math.min(blockFrames, clip.frameCount - before));
    }
    const start = (before - blockStart) * stride;
    for (let i = 0; i < out.length; i++) {
      const at = start + i;
      out[i] = share === 0 ? block[at] : block[at] + share * (block[at + stride] - block[at]);
    }
    return out;
  };
}

/** Reads frames of the overlap, by A's index, into arrays that it reuses. `inOrder` reads a block ahead. */
export function createPairReader(
  clipA: Clip,
  clipB: Clip,
  matches: readonly JointMatch[],
  alignment: Alignment,
  inOrder = false,
): (frameIndex: number) => PairedFrame {
  const readA = createSampler(
    clipA,
    matches.map(({ a, ends }) => ({ index: a, end: ends[0] })),
    inOrder,
  );
  const readB = createSampler(
    clipB,
    matches.map(({ b, ends }) => ({ index: b, end: ends[1] })),
    inOrder,
  );
  const { scale, turn = SAME_AXES } = alignment;
  return (frameIndex) => {
    const b = readB(indexAtTick(clipB, tickInB(clipA, alignment, frameIndex)));
    for (let at = 0; at < b.length; at += 3) {
      const x = b[at];
      const y = b[at + 1];
      const z = b[at + 2];
      for (let i = 0; i < 3; i++) b[at + i] = scale * (turn[i] * x + turn[3 + i] * y + turn[6 + i] * z);
    }
    return { a: readA(frameIndex), b };
  };
}

export function isInBoth({ a, b }: PairedFrame, match: number): boolean {
  const at = match * 3;
  return Number.isFinite(a[at] + a[at + 1] + a[at + 2] + b[at] + b[at + 1] + b[at + 2]);
}

/** A copy without the matches that either clip lacks. */
export function withoutGaps(frame: PairedFrame): PairedFrame {
  const [a, b] = [new Float64Array(frame.a.length), new Float64Array(frame.b.length)];
  let length = 0;
  for (let at = 0; at < a.length; at += 3) {
    if (!isInBoth(frame, at / 3)) continue;
    for (let i = at; i < at + 3; i++, length++) {
      a[length] = frame.a[i];
      b[length] = frame.b[i];
    }
  }
  return { a: a.subarray(0, length), b: b.subarray(0, length) };
}
