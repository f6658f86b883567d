import { frameRuns } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';

const MAX_STEPS = 255;
/** Well above single-precision noise in a count of steps, and well below 1 / 255. */
const TOLERANCE = 1e-3;

/** A step in which a byte holds every residual exactly, as it did in the file that they come from. */
export function residualStep(trial: MarkerTrial): number | undefined {
  const distinct = new Set<number>();
  for (const [first, count] of frameRuns(trial.frameCount, trial.points.length)) {
    const run = trial.readResiduals?.(first, count) ?? [];
    for (let i = 0; i < run.length; i++) if (run[i] > 0) distinct.add(run[i]);
  }
  if (distinct.size === 0) return undefined;
  const residuals = [...distinct];
  const largest = residuals.reduce((one, other) => Math.max(one, other));
  const fits = (step: number): boolean =>
    residuals.every((residual) => Math.abs(residual / step - Math.round(residual / step)) < TOLERANCE);
  let steps = 1;
  while (steps < MAX_STEPS && !fits(largest / steps)) steps++;
  return largest / steps;
}
