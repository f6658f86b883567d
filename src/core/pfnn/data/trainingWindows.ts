import { FRAME_RATE, layoutOf, VELOCITY_FORWARD, VELOCITY_LEFT, type Body } from '../body';
import { aroundEachFrame, type Take } from './take';

export interface Window {
  readonly take: Take;
  readonly start: number;
  /** Of steady walking or running: the least and the greatest speed that it can be made to stand for. */
  readonly speeds?: readonly [least: number, greatest: number];
  /** Of steady running: how many times faster it is played. */
  readonly tempo?: number;
}

/** No control asks for a side step, so a window that drifts faster than this, in metres a second, is not used. */
const FASTEST_DRIFT = 0.3;
/** Steps a second. Quicker ones are the patter of a sharp turn, or a contact that was misread. */
const QUICKEST_CADENCE = 4.4;
/** Metres a second. A phase that rests at a greater speed lacks a strike, as at the ends of a clip. */
const FASTEST_REST = 1;
/** Metres a second. Between the two, a character changes its gait. */
const FASTEST_WALK = 1.8;
const SLOWEST_RUN = 2;
/** Within a steady window, radians a second of turn and the change of speed as a share of it. */
const STEADY = { turn: 0.6, speedChange: 0.08 };
/** The shares of its own speed that a steady window can stand for. */
const WALK_SHARES = [0.45, 1.5];
const LEAST_RUN_SHARE = 0.5;
/** A run that must be played faster than this to reach the usual cadence lacks a strike. */
const QUICKEST_TEMPO = 1.5;
/** How often a steady window is listed again. A player mostly holds a speed, and captured runs are short. */
const REPEATS = { walk: 2, run: 14 };

export const speedOf = ({ take, start }: Window, ahead = 0): number => take.controls[(start + ahead) * 2];
export const isRunning = (window: Window): boolean => Math.abs(speedOf(window)) > FASTEST_WALK;

/** Steps a second. */
const cadenceOf = ({ take: { phases }, start }: Window, length: number): number =>
  ((phases[start + length - 1] - phases[start]) * FRAME_RATE) / (Math.PI * (length - 1));

/** Every run of `length` frames whose motion the controls can ask for. */
export function usableWindows(takes: readonly Take[], body: Body, length: number): Window[] {
  const { size, phaseStep } = layoutOf(body);
  return takes.flatMap((take) => {
    const drifts = aroundEachFrame(take.frames, size, VELOCITY_LEFT);
    const isSound = Array.from(drifts, (_, frame) => {
      const cadence = take.frames[frame * size + phaseStep] / Math.PI;
      const speed = Math.abs(take.frames[frame * size + VELOCITY_FORWARD]);
      return cadence < QUICKEST_CADENCE && (cadence > 0 || speed < FASTEST_REST);
    });
    return Array.from({ length: Math.max(0, take.frameCount - length + 1) }, (_, start) => ({
      take,
      start,
    })).filter(
      (window) =>
        Math.abs(drifts[window.start]) < FASTEST_DRIFT + 0.1 * Math.abs(speedOf(window)) &&
        !isSound.slice(window.start, window.start + length).includes(false),
    );
  });
}

function repeatsOf(window: Window, length: number, runningCadence: number): Window[] {
  const { take, start } = window;
  const speed = speedOf(window);
  const isSteady =
    Math.abs(take.controls[start * 2 + 1]) < STEADY.turn &&
    Math.abs(speedOf(window, length - 1) - speed) < STEADY.speedChange * speed;
  if (!isSteady) return [];
  // A window that is played faster needs more of the take.
  const quickest = (take.frameCount - 1 - start) / (length - 1);
  if (isRunning(window)) {
    const tempo = runningCadence / cadenceOf(window, length);
    const least = Math.min(speed, Math.max(SLOWEST_RUN, LEAST_RUN_SHARE * speed));
    const fits = tempo <= Math.min(quickest, QUICKEST_TEMPO);
    return new Array<Window>(fits ? REPEATS.run : 0).fill({ take, start, speeds: [least, speed], tempo });
  }
  const greatest = Math.min(FASTEST_WALK, Math.min(WALK_SHARES[1], quickest ** 2) * speed);
  return new Array<Window>(REPEATS.walk).fill({ take, start, speeds: [WALK_SHARES[0] * speed, greatest] });
}

/** The windows to draw from: each usable one as it is, and the steady ones again, to be played at other speeds. */
export function trainingWindows(takes: readonly Take[], body: Body, length: number): Window[] {
  const windows = usableWindows(takes, body, length);
  // Steady runs are a few steps each, and the network would take its cadence from whichever were not held out.
  const runs = windows.filter(isRunning);
  const runningCadence = runs.reduce((sum, run) => sum + cadenceOf(run, length), 0) / runs.length;
  return windows.flatMap((window) => [window, ...repeatsOf(window, length, runningCadence)]);
}
