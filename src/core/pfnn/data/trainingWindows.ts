import { FRAME_RATE, layoutOf, VELOCITY_FORWARD, VELOCITY_LEFT, type CharacterRig } from '../body';
import { aroundEachFrame, type Take } from './take';

export interface Pace {
  /** The least and the greatest share of its own speed that a window can stand for. */
  readonly shares: readonly [least: number, greatest: number];
  /** How many times faster a run is played. A walk's tempo follows its share. */
  readonly tempo?: number;
}

export interface Window {
  readonly take: Take;
  readonly start: number;
  /** Present if the window is steady, and may be varied. */
  readonly pace?: Pace;
}

/** No control asks for a side step, so a window that drifts faster than this, in metres a second, is not used. */
const MAX_DRIFT = 0.3;
/** Steps a second. Quicker ones are the patter of a sharp turn, or a contact that was misread. */
const MAX_CADENCE = 4.4;
/** Metres a second. A phase that rests at a greater speed lacks a strike, as at the ends of a clip. */
const MAX_RESTING_SPEED = 1;
/** Metres a second. Between the two, a character changes its gait. */
const MAX_WALK_SPEED = 1.8;
export const MIN_RUN_SPEED = 2;
/** Within a steady window, radians a second of turn and the change of speed as a share of it. */
const STEADY = { turn: 0.6, speedChange: 0.08 };
/** The shares of its own speed that a steady window can stand for. */
const WALK_SHARES = [0.45, 1.5];
const MIN_RUN_SHARE = 0.5;
/** A run that must be played faster than this to reach the usual cadence lacks a strike. */
const MAX_TEMPO = 1.5;
/** How often a steady window is listed again. A player mostly holds a speed, and captured runs are short. */
const REPEATS = { backwards: 1, walk: 2, run: 18 };

export const speedOf = ({ take, start }: Window, ahead = 0): number => take.controls[(start + ahead) * 2];
export const isRunning = (window: Window): boolean => Math.abs(speedOf(window)) > MAX_WALK_SPEED;

/** Steps a second. */
const cadenceOf = ({ take: { phases }, start }: Window, length: number): number =>
  ((phases[start + length - 1] - phases[start]) * FRAME_RATE) / (Math.PI * (length - 1));

/** Every run of `length` frames whose motion the controls can ask for. */
export function usableWindows(takes: readonly Take[], body: CharacterRig, length: number): Window[] {
  const { size, phaseStep } = layoutOf(body);
  return takes.flatMap((take) => {
    const drifts = aroundEachFrame(take.frames, size, VELOCITY_LEFT);
    const isSound = Array.from(drifts, (_, frame) => {
      const cadence = take.frames[frame * size + phaseStep] / Math.PI;
      const speed = Math.abs(take.frames[frame * size + VELOCITY_FORWARD]);
      return cadence < MAX_CADENCE && (cadence > 0 || speed < MAX_RESTING_SPEED);
    });
    return Array.from({ length: Math.max(0, take.frameCount - length + 1) }, (_, start) => ({
      take,
      start,
    })).filter(
      (window) =>
        Math.abs(drifts[window.start]) < MAX_DRIFT + 0.1 * Math.abs(speedOf(window)) &&
        !isSound.slice(window.start, window.start + length).includes(false),
    );
  });
}

function repeatsOf(window: Window, length: number, runningCadence: number): Window[] {
  const { take, start } = window;
  const repeated = (count: number, pace: Pace): Window[] =>
    new Array<Window>(count).fill({ take, start, pace });
  const speed = Math.abs(speedOf(window));
  const isBackwards = speedOf(window) < 0;
  const cadence = cadenceOf(window, length);
  const isSteady =
    cadence > 0 &&
    Math.abs(take.controls[start * 2 + 1]) < STEADY.turn &&
    Math.abs(speedOf(window, length - 1) - speedOf(window)) < STEADY.speedChange * speed;
  if (!isSteady) return [];
  // A window that is played faster needs more of the take.
  const quickest = (take.frameCount - 1 - start) / (length - 1);
  if (isRunning(window)) {
    const tempo = runningCadence / cadence;
    if (tempo > Math.min(quickest, MAX_TEMPO)) return [];
    const least = Math.min(1, Math.max(MIN_RUN_SHARE, MIN_RUN_SPEED / speed));
    return repeated(isBackwards ? REPEATS.backwards : REPEATS.run, { shares: [least, 1], tempo });
  }
  const greatest = Math.min(WALK_SHARES[1], MAX_WALK_SPEED / speed, quickest ** 2);
  return repeated(isBackwards ? REPEATS.backwards : REPEATS.walk, { shares: [WALK_SHARES[0], greatest] });
}

/** The windows to draw from: each usable one as it is, and the steady ones again, to be varied. */
export function trainingWindows(takes: readonly Take[], body: CharacterRig, length: number): Window[] {
  const windows = usableWindows(takes, body, length);
  // Steady runs are a few steps each, and the network would take its cadence from whichever were not held out.
  // The mean is over steps, of which a quicker window holds more.
  const cadences = windows.filter(isRunning).map((run) => cadenceOf(run, length));
  const [sum, squares] = [1, 2].map((power) => cadences.reduce((total, one) => total + one ** power, 0));
  return windows.flatMap((window) => [window, ...repeatsOf(window, length, squares / sum)]);
}
