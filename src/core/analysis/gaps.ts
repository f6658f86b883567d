import type { PointSource } from '../model/markerTrial';
import { SharedSteps } from '../model/sharedSteps';
import { inRuns, runAtOnce, type Steps } from '../model/slices';

/** A run of frames in which a point is missing. */
export interface GapSpan {
  readonly firstIndex: number;
  readonly frameCount: number;
}

/** Point samples decoded at a time, so that memory does not grow with the trial. */
const BLOCK_SAMPLES = 1 << 14;

/** Visits each point's gaps in order of time. */
function* forEachGap(
  trial: PointSource,
  visit: (point: number, firstIndex: number, endIndex: number) => void,
): Steps<void> {
  const pointCount = trial.points.length;
  if (pointCount === 0) return;
  const blockFrames = Math.ceil(BLOCK_SAMPLES / pointCount);
  const openedAt = new Int32Array(pointCount).fill(-1);
  yield* inRuns(trial.frameCount, blockFrames, (first, end) => {
    const positions = trial.readPositions(first, end - first);
    for (let frame = first, at = 0; frame < end; frame++) {
      for (let point = 0; point < pointCount; point++, at += 3) {
        if (Number.isNaN(positions[at])) {
          if (openedAt[point] < 0) openedAt[point] = frame;
        } else if (openedAt[point] >= 0) {
          visit(point, openedAt[point], frame);
          openedAt[point] = -1;
        }
      }
    }
  });
  openedAt.forEach((firstIndex, point) => {
    if (firstIndex >= 0) visit(point, firstIndex, trial.frameCount);
  });
}

/** For each point, its gaps in order of time. */
export function gapSpans(trial: PointSource): GapSpan[][] {
  const spans = trial.points.map((): GapSpan[] => []);
  runAtOnce(
    forEachGap(trial, (point, firstIndex, endIndex) => {
      spans[point].push({ firstIndex, frameCount: endIndex - firstIndex });
    }),
  );
  return spans;
}

export interface TrialGaps {
  /** For each point, the first and the end (excluded) index of each gap in turn: compact where gaps are many. */
  readonly bounds: readonly Int32Array[];
  readonly missingFrameCounts: number[];
}

function* findGaps(trial: PointSource): Steps<TrialGaps> {
  const lists = trial.points.map((): number[] => []);
  const counts = trial.points.map(() => 0);
  yield* forEachGap(trial, (point, firstIndex, endIndex) => {
    lists[point].push(firstIndex, endIndex);
    counts[point] += endIndex - firstIndex;
  });
  return { bounds: lists.map((list) => new Int32Array(list)), missingFrameCounts: counts };
}

/** By the samples' reader, which a trial under another rate or unit shares. */
const searches = new WeakMap<PointSource['readPositions'], SharedSteps<TrialGaps>>();

/** Decodes the whole trial the first time, and takes no step after that. */
export function knownGaps(trial: PointSource): Steps<TrialGaps> {
  const search = searches.get(trial.readPositions) ?? new SharedSteps(() => findGaps(trial));
  searches.set(trial.readPositions, search);
  return search.result();
}
