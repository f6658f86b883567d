/** Work that is done once. All who want its result advance the same steps, and any of them may give up. */
export class SharedSteps<Result> {
  private steps?: Steps<Result>;
  private outcome?: { readonly value: Result };

  constructor(private readonly start: () => Steps<Result>) {}

  *result(): Steps<Result> {
    while (!this.outcome) {
      // Steps that throw are not put back, so the next caller starts afresh and gets the error too.
      const steps = this.steps ?? this.start();
      this.steps = undefined;
      const step = steps.next();
      if (step.done) this.outcome = { value: step.value };
      else {
        this.steps = steps;
        yield;
      }
    }
    return this.outcome.value;
  }
}

/** How long work keeps its thread before other work gets a turn. */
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
