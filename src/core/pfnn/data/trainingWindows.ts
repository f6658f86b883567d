import { layoutOf, ROTATIONS, VELOCITY_FORWARD, VELOCITY_LEFT, type Body } from '../body';
import { aroundEachFrame, type Take } from './take';

export interface Window {
  readonly take: Take;
  readonly start: number;
}

/** No control asks for a side step, so a window that drifts faster than this, in metres a second, is not used. */
const FASTEST_DRIFT = 0.3;
/** Steps a second. Quicker ones are the patter of a sharp turn, or a contact that was misread. */
const QUICKEST_CADENCE = 4.4;
/** Metres a second. */
const RUNNING_SPEED = 2;
/** Within a steady window, radians a second of turn and the change of speed as a share of it. */
const STEADY = { turn: 0.6, speedChange: 0.08 };
/** Captured runs are short, and pass through a jog only while speeding up or braking. These make steady jogs of them. */
const STRIDE_SHARES = [0.85, 0.7, 0.55];

const speedOf = ({ take, start }: Window, ahead = 0): number => take.controls[(start + ahead) * 2];

/** Every run of `length` frames whose motion the controls can ask for. */
export function usableWindows(takes: readonly Take[], body: Body, length: number): Window[] {
  const { size, phaseStep } = layoutOf(body);
  return takes.flatMap((take) => {
    const drifts = aroundEachFrame(take.frames, size, VELOCITY_LEFT);
    const cadences = drifts.map((_, frame) => take.frames[frame * size + phaseStep] / Math.PI);
    return Array.from({ length: Math.max(0, take.frameCount - length + 1) }, (_, start) => ({
      take,
      start,
    })).filter(
      (window) =>
        Math.abs(drifts[window.start]) < FASTEST_DRIFT + 0.1 * Math.abs(speedOf(window)) &&
        cadences.subarray(window.start, window.start + length).every((cadence) => cadence < QUICKEST_CADENCE),
    );
  });
}

/** The take with less ground covered: the joints swing less about their mean. */
function withShorterStrides(take: Take, body: Body, share: number): Take {
  const { size, contacts } = layoutOf(body);
  const frames = take.frames.slice();
  for (let entry = ROTATIONS; entry < contacts; entry++) {
    aroundEachFrame(take.frames, size, entry).forEach((mean, frame) => {
      frames[frame * size + entry] = mean + share * (frames[frame * size + entry] - mean);
    });
  }
  for (let at = VELOCITY_FORWARD; at < frames.length; at += size) frames[at] *= share;
  return {
    ...take,
    frames,
    controls: take.controls.map((value, i) => (i % 2 === 0 ? value * share : value)),
  };
}

/** The windows to draw from. A player mostly holds a speed, so steady ones are listed more than once. */
export function trainingWindows(takes: readonly Take[], body: Body, length: number): Window[] {
  return takes.flatMap((take) => {
    const windows = usableWindows([take], body, length);
    const steady = windows.filter(
      (window) =>
        Math.abs(take.controls[window.start * 2 + 1]) < STEADY.turn &&
        Math.abs(speedOf(window, length - 1) - speedOf(window)) < STEADY.speedChange * speedOf(window),
    );
    const running = steady.filter((window) => speedOf(window) > RUNNING_SPEED);
    const jogs = (running.length > 0 ? STRIDE_SHARES : []).flatMap((share) => {
      const shorter = withShorterStrides(take, body, share);
      return running.map(({ start }) => ({ take: shorter, start }));
    });
    return [windows, steady, running, running, jogs, jogs, jogs].flat();
  });
}
