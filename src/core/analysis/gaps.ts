import type { MarkerTrial } from '../model/markerTrial';

/** A run of frames in which a point is missing. */
export interface GapSpan {
  readonly firstIndex: number;
  readonly frameCount: number;
}

type PointSource = Pick<MarkerTrial, 'points' | 'frameCount' | 'readPositions'>;

/** Point samples decoded at a time, so that memory does not grow with the trial. */
const BLOCK_SAMPLES = 1 << 16;

/** Visits each point's gaps in order of time. */
function forEachGap(
  trial: PointSource,
  visit: (point: number, firstIndex: number, endIndex: number) => void,
): void {
  const pointCount = trial.points.length;
  if (pointCount === 0) return;
  const blockFrames = Math.ceil(BLOCK_SAMPLES / pointCount);
  const openedAt = new Int32Array(pointCount).fill(-1);
  for (let first = 0; first < trial.frameCount; first += blockFrames) {
    const end = Math.min(first + blockFrames, trial.frameCount);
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
  }
  openedAt.forEach((firstIndex, point) => {
    if (firstIndex >= 0) visit(point, firstIndex, trial.frameCount);
  });
}

/** For each point, the number of frames in which it is missing. */
export function missingFrameCounts(trial: PointSource): number[] {
  const counts = trial.points.map(() => 0);
  forEachGap(trial, (point, firstIndex, endIndex) => {
    counts[point] += endIndex - firstIndex;
  });
  return counts;
}

/** For each point, its gaps in order of time. */
export function gapSpans(trial: PointSource): GapSpan[][] {
  const spans = trial.points.map((): GapSpan[] => []);
  forEachGap(trial, (point, firstIndex, endIndex) => {
    spans[point].push({ firstIndex, frameCount: endIndex - firstIndex });
  });
  return spans;
}

/** For each point, the first and the end (excluded) index of each gap in turn: compact where gaps are many. */
export function gapBounds(trial: PointSource): Int32Array[] {
  const bounds = trial.points.map((): number[] => []);
  forEachGap(trial, (point, firstIndex, endIndex) => bounds[point].push(firstIndex, endIndex));
  return bounds.map((list) => Int32Array.from(list));
}
