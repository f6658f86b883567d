import { bvhText } from './bvhSample';
import { createWalk } from './walk';

const FRAME_RATE = 30;
const SECONDS = 4;
const SPEEDS = { slow: 0.7, easy: 1.05, brisk: 1.4, fast: 1.7 };
const TURN_RATES = { straight: 0, left: 0.6, right: -0.35 };

/** A folder to train on: one manner of walking, at each speed and turn. Mirroring supplies the opposite turns. */
export function trainingWalks(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(SPEEDS).flatMap(([pace, speed]) =>
      Object.entries(TURN_RATES).map(([way, turnRate]) => [
        `walks/${pace}-${way}.bvh`,
        bvhText(createWalk({ speed, turnRate }), SECONDS * FRAME_RATE, FRAME_RATE),
      ]),
    ),
  );
}
