import { bvhText } from './bvhSample';
import { createStopAndGo } from './stopAndGo';
import { createWalk, type Walk } from './walk';

const FRAME_RATE = 30;
const SECONDS = 4;
const STANDING_SECONDS = 1.8;
const SPEEDS = { slow: 0.7, easy: 1.05, brisk: 1.4, fast: 1.7 };
const TURN_RATES = { straight: 0, left: 0.6, right: -0.35 };

/** A folder to train on: one manner of walking, at each speed and turn. Mirroring supplies the opposite turns. */
export function trainingWalks(): Record<string, string> {
  const files: Record<string, string> = {};
  const write = (name: string, walk: Pick<Walk, 'poseAt'>, fromSeconds = 0): void => {
    const poseAt = (seconds: number) => walk.poseAt(fromSeconds + seconds);
    files[`walks/${name}.bvh`] = bvhText({ poseAt }, SECONDS * FRAME_RATE, FRAME_RATE);
  };
  for (const [pace, speed] of Object.entries(SPEEDS)) {
    for (const [way, turnRate] of Object.entries(TURN_RATES))
      write(`${pace}-${way}`, createWalk({ speed, turnRate }));
  }
  for (const pace of ['slow', 'easy', 'brisk'] as const) {
    const walk = createStopAndGo(SPEEDS[pace]);
    write(`${pace}-start`, walk, -STANDING_SECONDS);
    write(`${pace}-stop`, walk, walk.stopSeconds + STANDING_SECONDS - SECONDS);
  }
  return files;
}
