/** Frame indices from 0, end excluded. */
export interface FrameSpan {
  readonly start: number;
  readonly end: number;
}

const SAMPLED_FRAMES = 32;

/** Frame indices spread evenly from the first to the last. */
export function spreadIndices(frameCount: number, limit = SAMPLED_FRAMES): number[] {
  const count = Math.min(frameCount, limit);
  return Array.from({ length: count }, (_, i) => Math.round((i * (frameCount - 1)) / Math.max(1, count - 1)));
}

/** Each run of a value, as its first index and the one after its last. */
export function* runsOf(flags: Uint8Array, value: 0 | 1): Generator<readonly [start: number, end: number]> {
  for (let start = flags.indexOf(value); start >= 0;) {
    const found = flags.indexOf(1 - value, start);
    const end = found < 0 ? flags.length : found;
    yield [start, end];
    start = flags.indexOf(value, end);
  }
}

/** About how many values a writer takes at a time. */
const RUN_VALUES = 1 << 18;

/** Splits a clip's frames into runs that are cheap to hold. */
export function* frameRuns(
  frameCount: number,
  valuesPerFrame: number,
): Generator<[firstIndex: number, frameCount: number]> {
  const step = Math.ceil(RUN_VALUES / Math.max(1, valuesPerFrame));
  for (let first = 0; first < frameCount; first += step) yield [first, Math.min(step, frameCount - first)];
}
