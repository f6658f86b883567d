import type { Clip } from '../../model/clip';
import { namesOf, readPositions } from '../../model/positions';
import type { Alignment, JointMatch } from './comparison';

/** A time this near a frame, in frames, is that frame: a gap in the next one must not reach it. */
const FRAME_TOLERANCE = 1e-4;
const BLOCK_POINTS = 2048;

export type Timing = Pick<Alignment, 'frameRateA' | 'frameRateB' | 'offsetSeconds'>;

/** The matched points of both clips at one time: x, y, z for each match, not finite in gaps. */
export interface PairedFrame {
  readonly a: Float64Array;
  readonly b: Float64Array;
}

/** Where one of A's frames falls in B, as a frame index with a fraction. */
export function indexInB({ frameRateA, frameRateB, offsetSeconds }: Timing, frameIndex: number): number {
  const index = (frameIndex / frameRateA - offsetSeconds) * frameRateB;
  return Math.abs(index - Math.round(index)) < FRAME_TOLERANCE ? Math.round(index) + 0 : index;
}

export function overlapOf(a: Clip, b: Clip, timing: Timing): { firstIndex: number; frameCount: number } {
  const indexInA = (index: number): number =>
    (index / timing.frameRateB + timing.offsetSeconds) * timing.frameRateA;
  let first = Math.max(0, Math.floor(indexInA(0)));
  if (indexInB(timing, first) < 0) first++;
  let last = Math.min(a.frameCount - 1, Math.ceil(indexInA(b.frameCount - 1)));
  if (indexInB(timing, last) > b.frameCount - 1) last--;
  return { firstIndex: first, frameCount: Math.max(0, last - first + 1) };
}

/** Whether one skeleton names the far ends of its bones and the other their origins. */
export function namesDifferentEnds(a: Clip, b: Clip): boolean {
  return a.kind === 'skeleton' && b.kind === 'skeleton' && a.skeleton.namedPoint !== b.skeleton.namedPoint;
}

function atOrigins(clip: Clip): Clip {
  return clip.kind === 'skeleton' ? { ...clip, skeleton: { ...clip.skeleton, namedPoint: 'origin' } } : clip;
}

/** Reads some joints at any time within a clip, along straight lines between frames. */
function createSampler(
  clip: Clip,
  joints: readonly number[],
  inOrder: boolean,
): (index: number) => Float64Array {
  const pointCount = namesOf(clip).length;
  const stride = pointCount * 3;
  const blockFrames = inOrder ? Math.max(2, Math.floor(BLOCK_POINTS / pointCount)) : 2;
  const out = new Float64Array(joints.length * 3);
  let block: Float32Array = new Float32Array(0);
  let blockStart = 0;
  return (index) => {
    const before = Math.floor(index);
    const share = index - before;
    if (before < blockStart || Math.ceil(index) >= blockStart + block.length / stride) {
      blockStart = before;
      block = readPositions(clip, before, Math.min(blockFrames, clip.frameCount - before));
    }
    const start = (before - blockStart) * stride;
    for (let i = 0; i < out.length; i++) {
      const at = start + joints[Math.floor(i / 3)] * 3 + (i % 3);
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
  const clips = namesDifferentEnds(clipA, clipB) ? [clipA, clipB].map(atOrigins) : [clipA, clipB];
  const readA = createSampler(
    clips[0],
    matches.map(({ a }) => a),
    inOrder,
  );
  const readB = createSampler(
    clips[1],
    matches.map(({ b }) => b),
    inOrder,
  );
  const { scale, turn = [1, 0, 0, 0, 1, 0, 0, 0, 1] } = alignment;
  return (frameIndex) => {
    const b = readB(indexInB(alignment, frameIndex));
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
