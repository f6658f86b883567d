import { frameRuns } from '../model/frames';
import type { PointSource } from '../model/markerTrial';

/** A run of frames in which a point is missing. */
export interface GapSpan {
  readonly firstIndex: number;
  readonly frameCount: number;
}

export interface TrialGaps {
  /** For each point, the first and the end (excluded) index of each gap in turn: compact where gaps are many. */
  readonly bounds: readonly Int32Array[];
  readonly missingFrameCounts: number[];
}

/** Visits each point's gaps in order of time. */
function forEachGap(
  trial: PointSource,
  visit: (point: number, firstIndex: number, endIndex: number) => void,
): void {
  const pointCount = trial.points.length;
  if (pointCount === 0) return;
  const openedAt = new Int32Array(pointCount).fill(-1);
  for (const [first, count] of frameRuns(trial.frameCount, pointCount * 3)) {
    const positions = trial.readPositions(first, count);
    for (let frame = first, at = 0; frame < first + count; frame++) {
      for (let point = 0; point < pointCount; point++, at += 3) {
        if (Number.isNaN(positions[at])) {
          if (openedAt[point] < 0) openedAt[point] = frame;
        } else if (openedAt[point] >= 0) {
          visit(point, openedAt[point], frame);
          openedAt[point] = -1;
        }
      }
    }
  }
  openedAt.forEach((firstIndex, point) => {
    if (firstIndex >= 0) visit(point, firstIndex, trial.frameCount);
  });
}

/** For each point, its gaps in order of time. */
export function gapSpans(trial: PointSource): GapSpan[][] {
  const spans = trial.points.map((): GapSpan[] => []);
  forEachGap(trial, (point, firstIndex, endIndex) => {
    spans[point].push({ firstIndex, frameCount: endIndex - firstIndex });
  });
  return spans;
}

function findGaps(trial: PointSource): TrialGaps {
  const lists = trial.points.map((): number[] => []);
  const counts = trial.points.map(() => 0);
  forEachGap(trial, (point, firstIndex, endIndex) => {
    lists[point].push(firstIndex, endIndex);
    counts[point] += endIndex - firstIndex;
  });
  return { bounds: lists.map((list) => new Int32Array(list)), missingFrameCounts: counts };
}

/** By the samples' reader, which a trial under another rate or unit shares. */
const found = new WeakMap<PointSource['readPositions'], TrialGaps>();

/** Decodes the whole trial the first time. */
export function knownGaps(trial: PointSource): TrialGaps {
  const gaps = found.get(trial.readPositions) ?? findGaps(trial);
  found.set(trial.readPositions, gaps);
  return gaps;
}
