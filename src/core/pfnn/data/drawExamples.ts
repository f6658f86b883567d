import type { Random } from '../random';
import type { Example } from './example';
import { isRunning, speedOf, type Window } from './trainingWindows';

/** Captures seldom hold a steady curve, so examples are bent by up to this many radians a second. */
const BEND = 0.7;
/** The share of steady examples that begin as another window. */
const STRAYED_SHARE = 0.7;
/** Metres a second by which such a beginning may differ from the example's speed. */
const FURTHEST_STRAY = 2.5;
/** Windows in the same one of these parts of a stride count as being at the same phase. */
const PHASE_PARTS = 32;

const partOf = (phase: number): number => Math.round((phase * PHASE_PARTS) / (2 * Math.PI)) % PHASE_PARTS;

/** The mean frame without the runs, if there is more than runs. A sprint shrunk to its own mean would sit. */
function restingFrame(windows: readonly Window[], size: number): Float32Array {
  const calm = windows.every(isRunning) ? windows : windows.filter((window) => !isRunning(window));
  const sums = new Float64Array(size);
  for (const { take, start } of calm) for (let i = 0; i < size; i++) sums[i] += take.frames[start * size + i];
  return Float32Array.from(sums, (sum) => sum / calm.length);
}

/** Fills `example` afresh, without end, from windows drawn at random. */
export function* drawExamples(
  windows: readonly Window[],
  example: Example,
  random: Random,
): Generator<Example, never> {
  const rest = restingFrame(windows, example.layout.size);
  const latest = example.history - 1;
  const byPhase = Array.from({ length: PHASE_PARTS }, (): Window[] => []);
  for (const window of windows) byPhase[partOf(window.take.phases[window.start + latest])].push(window);

  for (;;) {
    const window = windows[random.index(windows.length)];
    if (window.pace) {
      const [least, greatest] = window.pace.shares;
      const share = least + (greatest - least) * random.share();
      example.copyAtPace(window, share, rest);
      const others = byPhase[partOf(example.phases[latest])];
      if (others.length > 0 && random.share() < STRAYED_SHARE) {
        const other = others[random.index(others.length)];
        example.beginAs(other, Math.min(1, FURTHEST_STRAY / Math.abs(speedOf(other) - example.controls[0])));
      }
    } else example.copy(window);
    example.bend(Math.min(1, Math.abs(example.controls[0])) * BEND * (2 * random.share() - 1));
    yield example;
  }
}
