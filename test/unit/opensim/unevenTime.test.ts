import { beforeEach, expect, it } from 'vitest';
import { bvhText } from '../../../scripts/samples/bvhSample';
import { createWalk } from '../../../scripts/samples/walk';
import {
  compareClips,
  findGait,
  gaitCycles,
  measureMotion,
  operations,
  parseClip,
  positionsOf,
} from '../../../src/api';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { findQuality } from '../../../src/core/analysis/quality/scanQuality';
import { computeSeries } from '../../../src/core/analysis/series/computeSeries';
import { rowTimesOf } from '../../../src/core/model/clipBase';
import { clockOfTimes, frameIndexAtTick, tickAt } from '../../../src/core/model/frameClock';
import { useCli } from '../../support/cli';
import { LEG_OSIM, tableText } from '../../support/opensimFiles';

const { mocap, json, read, save } = useCli();

/** The pelvis goes at 2 m/s and the hip at 30°/s, so every row lies on a line that any right frame does too. */
const tableAt = (times: number[]): string =>
  tableText(
    ['time', 'pelvis_tx', 'hip_flexion_r'],
    times.map((time) => [time, 2 * time, 30 * time]),
  );
const TIMES = [1, 1.1, 1.2, 1.3, 1.3, 1.4, 1.5, 1.95, 2];
const EVEN = Array.from({ length: 11 }, (_, frame) => 1 + frame / 10);
const close = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

beforeEach(() => save({ 'sim.sto': tableAt(TIMES), 'leg.osim': LEG_OSIM }));

function pelvisIn(name: string): { frameRate: number; xs: number[] } {
  const { status, stderr } = mocap(`convert ${name} back.json --force`);
  expect(status, stderr).toBe(0);
  const { frameRate, names, positions } = JSON.parse(read('back.json'));
  return { frameRate, xs: positions.map((frame) => frame[names.indexOf('pelvis')][0]) };
}

it.each(['bvh', 'glb', 'csv'])('puts each pose at its true time in a .%s', (extension) => {
  expect(mocap(`convert sim.sto out.${extension}`).stderr).toContain('to 11 frames at 10 fps');
  expect(pelvisIn(`out.${extension}`)).toEqual({
    frameRate: expect.closeTo(10, 3),
    xs: close(EVEN.map((time) => 2 * time)),
  });
});

it('keeps the rows and their times in JSON and in the table of signals', () => {
  expect(pelvisIn('sim.sto').xs).toEqual(close(TIMES.map((time) => 2 * time)));
  mocap('convert sim.sto out.csv --table analog --frames 6:9');
  const rows = read('out.csv').trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(',').slice(0, 2).map(Number))).toEqual([
    [7, 1.5],
    [8, 1.95],
    [9, 2],
  ]);
});

it('resamples, filters and compares by the true times', async () => {
  const { clip } = await parseClip('sim.sto', Buffer.from(tableAt(TIMES)), {
    skeleton: Buffer.from(LEG_OSIM),
  });
  const slow = operations.resample(clip, { frameRate: 4 }).clip;
  expect([0, 1, 2, 3, 4].map((frame) => positionsOf(slow, frame, 1)[0])).toEqual(close([2, 2.5, 3, 3.5, 4]));
  expect([...slow.analog.read(1)]).toEqual(close([30, 37.5, 45, 52.5, 60]));
  const smooth = operations.filter(clip, { cutoffHz: 4 }).clip;
  expect(positionsOf(smooth, 7, 1)[0]).toBeCloseTo(3.4, 1);

  save({ 'even.sto': tableAt(EVEN) });
  expect(json('compare sim.sto even.sto').meanError).toBeLessThan(1e-4);
});

it('takes the rows as frames at a rate that the user states', () => {
  mocap('convert sim.sto out.bvh --rate 50');
  expect(pelvisIn('out.bvh').xs).toEqual(close(TIMES.map((time) => 2 * time)));
});

it("gives the viewer's clock the rows' times", async () => {
  const { clip } = await parseClip('sim.sto', Buffer.from(tableAt(TIMES)));
  const clock = clockOfTimes(rowTimesOf(clip));
  // The mean rate is 8 rows a second.
  expect(TIMES.map((_, row) => 1 + tickAt(clock, row) / 8)).toEqual(close(TIMES));
  expect(frameIndexAtTick(clock, 0.9 * 8)).toBe(6);
});

const legAt = async (times: number[]) =>
  (await parseClip('sim.sto', Buffer.from(tableAt(times)), { skeleton: Buffer.from(LEG_OSIM) })).clip;

it('plots speed and acceleration by the true times', async () => {
  const clip = await legAt([1, 1.1, 1.2, 1.3, 1.7, 1.8, 2]);
  const indices = [clip.skeleton.joints.findIndex(({ name }) => name === 'pelvis')];
  const plotted = (quantity) => [
    ...computeSeries(clip, placeClip(clip), { quantity, indices }).curves[0].values,
  ];
  expect(plotted('speed')).toEqual(close(Array(7).fill(2)));
  expect(plotted('acceleration').slice(1, -1)).toEqual(close(Array(5).fill(0)));
});

it("measures and compares by the true times, with an error for each of A's rows", async () => {
  const [uneven, even] = [await legAt(TIMES), await legAt(EVEN)];
  // The ankle circles at 0.9 m and 30°/s, with a jerk of r ω³ = 0.13 m/s³. No joint has more.
  expect(measureMotion(uneven).jerk).toBeLessThan(0.13);
  expect([...compareClips(uneven, even).frameErrors]).toEqual(close(TIMES.map(() => 0)));
  expect([...compareClips(even, uneven).frameErrors]).toEqual(close(EVEN.map(() => 0)));
});

const WALK = createWalk();

/** Some frames of the generated walk at 100 fps, as rows with their times. */
async function walkAt(kept: number[]) {
  const { clip: whole } = await parseClip('walk.bvh', Buffer.from(bvhText(WALK, 480, 100)));
  const width = whole.skeleton.columnCount;
  return {
    ...whole,
    frameCount: kept.length,
    frameRate: { value: (100 * (kept.length - 1)) / kept.at(-1), source: 'assumed' as const },
    values: Float32Array.from(
      kept.flatMap((frame) => [...whole.values.subarray(frame * width, (frame + 1) * width)]),
    ),
    analog: {
      channels: [{ name: 'time', description: '', unit: 's' }],
      samplesPerFrame: 1,
      rate: 1,
      read: () => Float32Array.from(kept, (frame) => frame / 100),
    },
  };
}

it('takes no long step between rows for a pop', async () => {
  const clip = await walkAt([...Array(480).keys()].filter((frame) => frame < 200 || frame > 230));
  expect(findQuality(clip, placeClip(clip))).toEqual([]);
});

it('finds the gait by the true times, and gives its events by row', async () => {
  const { strideSeconds, stance } = WALK.gait;
  // Every frame of the first two seconds, and then every third.
  const kept = [...Array(480).keys()].filter((frame) => frame < 200 || frame % 3 === 2);
  const clip = await walkAt(kept);
  const [{ events, left }] = findGait(clip).subjects;
  const strikes = events
    .filter(({ kind }) => kind === 'strike')
    .map(({ frame }) => kept[Math.round(frame)] / 100);
  for (const step of [2, 4, 6])
    expect(Math.min(...strikes.map((time) => Math.abs(time - WALK.strikeTime(step))))).toBeLessThan(0.05);
  expect(left.down).toHaveLength(kept.length);
  const { strides } = gaitCycles(clip);
  expect(strides.length).toBeGreaterThan(3);
  for (const { parameters } of strides) {
    expect(parameters.strideSeconds).toBeCloseTo(strideSeconds, 1);
    expect(parameters.stanceShare).toBeCloseTo(stance, 1);
  }
});
