/** How long a piece of work keeps its thread before other work gets a turn. */
const SLICE_MILLISECONDS = 8;

/** Work that can stop at each `yield`. A step takes a few milliseconds at most, and may yield its progress. */
export type Steps<Result, Progress = unknown> = Generator<Progress, Result, undefined>;

/** Resolves once other work has had a turn. The core has no timers, so its caller brings this. */
export type Pause = () => PromiseLike<unknown>;

/** Awaited before each step. It pauses when a slice is used up, and then says whether to go on. */
export type MayContinue = () => Promise<boolean>;

/** Unless it `startsAtOnce`, it pauses first, so that a burst of requests costs just the last one's work. */
export function slicer(
  pause: Pause,
  isWanted: () => boolean = () => true,
  { startsAtOnce = false } = {},
): MayContinue {
  let pauseAt = startsAtOnce ? Date.now() + SLICE_MILLISECONDS : 0;
  return async () => {
    if (Date.now() >= pauseAt) {
      await pause();
      pauseAt = Date.now() + SLICE_MILLISECONDS;
    }
    return isWanted();
  };
}

/** Undefined once `mayContinue` says no. The steps are not resumed then, as their input may have changed. */
export async function runSliced<Result, Progress>(
  steps: Iterator<Progress, Result, undefined>,
  mayContinue: MayContinue,
  onProgress?: (progress: Progress) => void,
): Promise<Result | undefined> {
  while (await mayContinue()) {
    const step = steps.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
  }
  return undefined;
}

/** For a caller that has its thread to itself. */
export function runAtOnce<Result>(steps: Iterator<unknown, Result, undefined>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Visits `0` to `count` in runs of `runLength`, a step each. */
export function* inRuns(
  count: number,
  runLength: number,
  visit: (start: number, end: number) => void,
): Steps<void> {
  for (let start = 0; start < count; start += runLength) {
    visit(start, Math.min(start + runLength, count));
    yield;
  }
}

/** `Array.map`, a few items at each step. */
export function* mapped<Item, Result>(
  items: readonly Item[],
  resultOf: (item: Item, index: number) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  yield* inRuns(items.length, 16, (start, end) => {
    for (let index = start; index < end; index++) results.push(resultOf(items[index], index));
  });
  return results;
}
