// The longest that finding the gait holds the host, on long walks.
import { readFileSync } from 'node:fs';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../src/core/formats/c3d/write/writeC3d';
import type { Clip } from '../../src/core/model/clip';
import { slicer } from '../../src/core/model/slices';
import { answer } from '../../src/core/queries/queries';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { nextTurn } from '../../src/platform/turns';
import { nowMilliseconds } from './hostText/threadClock';
import { walkBvh } from './inputs';
import { report } from './measure';

const [POINTS, FRAMES] = [53, 38_420];

/** The sample trial over and over with its plates. Further points copy its markers, a little higher. */
function longTrial(isLabelled: boolean): Clip {
  const { trial } = readC3d(readFileSync('samples/walk.c3d'));
  const { points, frameCount, analog } = trial;
  const source = trial.readPositions(0, frameCount);
  const positions = new Float32Array(FRAMES * POINTS * 3).map((_, i) => {
    const [frame, point, axis] = [Math.floor(i / 3 / POINTS), Math.floor(i / 3) % POINTS, i % 3];
    const lift = axis === 2 && point >= points.length ? 20 : 0;
    return source[((frame % frameCount) * points.length + (point % points.length)) * 3 + axis] + lift;
  });
  const { samplesPerFrame } = analog;
  const channels = analog.channels.map(({ name, unit }, channel) => {
    const samples = analog.read(channel);
    const values = new Float32Array(FRAMES * samplesPerFrame).map((_, i) => samples[i % samples.length]);
    return { name, unit, values };
  });
  const bytes = writeC3d({
    frameRate: trial.frameRate.value,
    frameCount: FRAMES,
    up: { axis: 2, sign: 1 },
    points: Array.from({ length: POINTS }, (_, i) => ({ name: (isLabelled && points[i]?.name) || `P${i}` })),
    positions,
    analog: { samplesPerFrame, channels },
    forcePlates: trial.forcePlates,
  });
  return readC3d(bytes).trial;
}

async function measure(label: string, clip: Clip): Promise<void> {
  const context = { clip, placement: placeClip(clip), overrides: {} };
  globalThis.gc();
  let [longest, total, resumed] = [0, 0, nowMilliseconds()];
  const pause = async (): Promise<void> => {
    const held = nowMilliseconds() - resumed;
    [longest, total] = [Math.max(longest, held), total + held];
    await nextTurn();
    resumed = nowMilliseconds();
  };
  const { found } = await answer(context, 'gait', {}, slicer(pause));
  await answer(context, 'footSpeeds', { start: 0, end: clip.frameCount, columns: 1000 }, slicer(pause));
  await pause();
  if (!found?.measures.strideCount) throw new Error(`Found no stride in the ${label}.`);
  const detail = `${clip.frameCount} frames, ${found.measures.strideCount} strides, ${(total / 1000).toFixed(2)} s in all`;
  report(`${label}: gait, longest stretch in ms`, longest, { atMost: 50 }, detail);
}

await measure('45 MB BVH', (await new ClipLoader(nodeFiles).load(walkBvh(45))).clip);
await measure('C3D with plates', longTrial(true));
await measure('C3D without labels', longTrial(false));
