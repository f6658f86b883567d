import { sum } from '../model/arithmetic';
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

function findGaps(trial: PointSource): TrialGaps {
  const { points, frameCount } = trial;
  const lists = points.map((): number[] => []);
  const isMissing = new Uint8Array(points.length);
  for (const [first, count] of frameRuns(points.length > 0 ? frameCount : 0, points.length * 3)) {
    const positions = trial.readPositions(first, count);
    for (let frame = first, at = 0; frame < first + count; frame++) {
      for (let point = 0; point < points.length; point++, at += 3) {
        if (Number(Number.isNaN(positions[at])) === isMissing[point]) continue;
        isMissing[point] ^= 1;
        lists[point].push(frame);
      }
    }
  }
  const bounds = lists.map((list, point) => new Int32Array(isMissing[point] ? [...list, frameCount] : list));
  return { bounds, missingFrameCounts: bounds.map((own) => sum(spansOf(own).map((gap) => gap.frameCount))) };
}

function spansOf(bounds: Int32Array): GapSpan[] {
  return Array.from({ length: bounds.length / 2 }, (_, gap) => ({
    firstIndex: bounds[2 * gap],
    frameCount: bounds[2 * gap + 1] - bounds[2 * gap],
  }));
}

/** For each point, its gaps in order of time. */
export function gapSpans(trial: PointSource): GapSpan[][] {
  return findGaps(trial).bounds.map(spansOf);
}

/** By the samples' reader, which a trial under another rate or unit shares. */
const found = new WeakMap<PointSource['readPositions'], TrialGaps>();

/** Decodes the whole trial the first time. */
export function knownGaps(trial: PointSource): TrialGaps {
  const gaps = found.get(trial.readPositions) ?? findGaps(trial);
  found.set(trial.readPositions, gaps);
  return gaps;
}
