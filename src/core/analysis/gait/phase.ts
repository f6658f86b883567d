import { clamp } from '../../model/arithmetic';
import { runsOf } from '../../model/frames';

/** Both feet down for longer than this is standing. */
const STANDING_SECONDS = 0.6;
/** The start and the end of a stand still belong to the steps around it. */
const SETTLING_SECONDS = 0.1;
const LEAVING_SECONDS = 0.15;
/** For a clip with one strike, which has no step of its own to go by. */
const USUAL_STEP_SECONDS = 0.6;

/** Per frame: how many frames before it were not spent standing. */
function steppingClock(left: Uint8Array, right: Uint8Array, frameRate: number): Float64Array {
  const stepping = new Uint8Array(left.length).fill(1);
  const bothDown = left.map((flag, frame) => flag & right[frame]);
  for (const [start, end] of runsOf(bothDown, 1)) {
    const [atStart, atEnd] = [start === 0, end === left.length];
    if (end - start < (atStart || atEnd ? 0.5 : 1) * STANDING_SECONDS * frameRate) continue;
    const from = atStart ? 0 : start + Math.round(SETTLING_SECONDS * frameRate);
    stepping.fill(0, from, atEnd ? end : end - Math.round(LEAVING_SECONDS * frameRate));
  }
  let count = 0;
  return new Float64Array(left.length).map((_, frame) => (count += stepping[frame]) - stepping[frame]);
}

/**
 * Per frame, in radians that never fall: a multiple of 2π at each left strike, and π more at each right one.
 * It rises steadily between them and rests while standing. Each argument has 1 where that foot is down.
 */
export function gaitPhase(left: Uint8Array, right: Uint8Array, frameRate: number): Float64Array {
  const strikes = [left, right]
    .flatMap((foot, side) => [...runsOf(foot, 1)].map(([frame]) => ({ frame, side })))
    .filter(({ frame }) => frame > 0)
    .sort((a, b) => a.frame - b.frame)
    .filter(({ frame }, index, all) => frame !== all[index - 1]?.frame);
  if (strikes.length === 0) return new Float64Array(left.length);
  const clock = steppingClock(left, right, frameRate);
  const halves = [strikes[0].side === 0 ? 2 : 1];
  for (let i = 1; i < strikes.length; i++)
    halves.push(halves[i - 1] + (strikes[i].side === strikes[i - 1].side ? 2 : 1));
  const halvesPerFrame = (step: number): number =>
    strikes.length === 1
      ? 1 / (USUAL_STEP_SECONDS * frameRate)
      : (halves[step + 1] - halves[step]) /
        Math.max(1, clock[strikes[step + 1].frame] - clock[strikes[step].frame]);
  let latest = 0;
  return new Float64Array(clock.length).map((_, frame) => {
    if (strikes[latest + 1]?.frame === frame) latest++;
    const since =
      (clock[frame] - clock[strikes[latest].frame]) * halvesPerFrame(Math.min(latest, strikes.length - 2));
    const isOutside = since < 0 || latest === strikes.length - 1;
    return Math.PI * (halves[latest] + (isOutside ? clamp(since, -1, 1) : since));
  });
}
