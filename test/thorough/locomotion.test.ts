// Default training, judged by the BVH that the command line writes. MOCAP_SEEDS=3,4 tries other seeds.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { measureLocomotion, type Locomotion } from '../support/measureLocomotion';

const SEEDS = (process.env.MOCAP_SEEDS ?? '7').split(',');
const TRAINING_MILLISECONDS = 1_200_000;
/** Metres a second, and radians a second. */
const WALKS = [
  [1.1, 0],
  [1.1, 0.5],
  [1.1, -0.5],
  [0.9, 0.6],
  [0.9, -0.4],
  [1.4, 0.4],
  [1.4, -0.6],
];
const RUNS = [
  [2.6, 0],
  [3, 0.5],
  [3, -0.5],
  [3.5, 0],
];

let scratch: string;
const mocap = (...args: string[]) =>
  promisify(execFile)(process.execPath, ['cli.cjs', ...args], { cwd: scratch });

beforeAll(() => {
  scratch = fs.mkdtempSync(join(tmpdir(), 'mocap-locomotion-'));
  const outfile = join(scratch, 'cli.cjs');
  buildSync({ entryPoints: ['src/cli/main.ts'], outfile, bundle: true, platform: 'node' });
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

async function train(folder: string, seed: string): Promise<void> {
  await mocap('train', resolve(folder), '--out', 'model.pfnn', '--seed', seed, '--force');
}

async function steadyMinute(speed: number, turn: number): Promise<Locomotion> {
  await mocap(
    ...`generate model.pfnn out.bvh --seconds 60 --speed ${speed} --turn ${turn} --force`.split(' '),
  );
  const measured = measureLocomotion(fs.readFileSync(join(scratch, 'out.bvh'), 'utf8'));
  expect(measured.seconds).toBeCloseTo(60, 1);
  expect(Math.abs(measured.speed / speed - 1)).toBeLessThan(0.12);
  expect(Math.abs(measured.turn - turn)).toBeLessThan(0.1);
  return measured;
}

/** `head` is the least height of the head above the ankle that is still upright. */
async function expectWalk(speed: number, turn: number, head: number): Promise<void> {
  const { stepsPerSecond, slide, lowestHead } = await steadyMinute(speed, turn);
  expect(lowestHead).toBeGreaterThan(head);
  expect(stepsPerSecond).toBeGreaterThan(1.35);
  expect(stepsPerSecond).toBeLessThan(2);
  expect(slide).toBeLessThan(0.1);
}

// In the capture, the head is at least 1.55 m above the lower ankle in a straight walk, and 1.41 m in a run.
describe.each(SEEDS)('trained on the locomotion set with seed %s', (seed) => {
  beforeAll(async () => {
    const corpus = process.env.MOCAP_CORPUS;
    if (!corpus) throw new Error('This test trains on real captures: set MOCAP_CORPUS to the corpus folder.');
    await train(join(corpus, 'locomotion'), seed);
  }, TRAINING_MILLISECONDS);

  it.each(WALKS)('walks at %f m/s and %f rad/s', (speed, turn) => expectWalk(speed, turn, 1.48));

  it.each(RUNS)('runs at %f m/s and %f rad/s', async (speed, turn) => {
    const { stepsPerSecond, lowestHead } = await steadyMinute(speed, turn);
    expect(lowestHead).toBeGreaterThan(1.3);
    expect(stepsPerSecond).toBeGreaterThan(3);
    expect(stepsPerSecond).toBeLessThan(4);
  });
});

// The samples' head is at least 1.44 m above the lower ankle in an easy walk.
describe('trained on the sample walks', () => {
  beforeAll(() => train('samples/walks', '1'), TRAINING_MILLISECONDS);

  it.each(WALKS)('walks at %f m/s and %f rad/s', (speed, turn) => expectWalk(speed, turn, 1.38));

  it('stands at speed 0', async () => {
    await mocap(...'generate model.pfnn out.bvh --seconds 20 --speed 0 --force'.split(' '));
    const { speed, stepsPerSecond } = measureLocomotion(fs.readFileSync(join(scratch, 'out.bvh'), 'utf8'));
    expect([speed, stepsPerSecond]).toEqual([expect.closeTo(0, 2), 0]);
  });
});
