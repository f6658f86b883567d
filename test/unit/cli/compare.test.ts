import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { describeTrial } from '../../support/c3dTrial';
import { npy } from '../../support/npyBytes';
import { STICK_BVH } from '../../support/stickFiles';

/** Eight points, each 0.25 from the last: in a line, and coiled round a cube, where they spread √7 times less. */
const chain = (points, scale = 1) =>
  npy(
    [1, 8, 3],
    points.flat().map((value) => (scale * value) / 4),
  );
const CORNERS = ['000', '100', '110', '010', '011', '111', '101', '001'];

let folder;
beforeAll(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'mocap-compare-'));
  buildSync({
    entryPoints: ['src/cli/main.ts'],
    outfile: join(folder, 'cli.cjs'),
    bundle: true,
    platform: 'node',
  });
  const files = {
    'a.bvh': STICK_BVH,
    'b.bvh': STICK_BVH.replace('5.00 100.00 40.00', '8.00 104.00 40.00').replace('Head', 'Top'),
    'straight.npy': chain(CORNERS.map((_, index) => [0, index, 0])),
    'coiled.npy': chain(CORNERS.map((corner) => [...corner].map(Number))),
    'straight-cm.npy': chain(
      CORNERS.map((_, index) => [0, index, 0]),
      100,
    ),
    'a.c3d': writeC3d(describeTrial(2, 3)),
    'b.c3d': writeC3d({ ...describeTrial(2, 3), unit: 'm' }),
  };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(folder, name), content);
});
afterAll(() => fs.rmSync(folder, { recursive: true }));

const compare = (...words) =>
  spawnSync(process.execPath, ['cli.cjs', 'compare', ...words], { cwd: folder, encoding: 'utf8' });

it('prints the errors as JSON', () => {
  expect(JSON.parse(compare('a.bvh', 'b.bvh', '--json').stdout)).toMatchObject({
    meanError: 1,
    rootAlignedMeanError: 0,
    procrustesMeanError: expect.closeTo(0),
    units: null,
    worstFrame: { index: 2, number: 3, time: 0.2, error: 5 },
    unmatched: { a: ['Head'], b: ['Top'] },
    frameErrors: [0, 0, 5, 0, 0],
  });
});

it('takes a negative offset and facts about one file', () => {
  const { stdout } = compare(
    'a.bvh',
    'a.bvh',
    '--json',
    '--offset',
    '-0.1',
    '--rate-b',
    '20',
    '--units',
    'cm',
    '--units-b',
    'mm',
  );
  expect(JSON.parse(stdout)).toMatchObject({ frameCount: 2, scale: 0.1, units: 'cm', b: { frameRate: 20 } });
});

it('judges the unit of a curled-up figure by its bones', () => {
  const { scale, notes } = JSON.parse(compare('straight.npy', 'coiled.npy', '--json').stdout);
  expect([scale, notes.join()]).toEqual([1, expect.not.stringContaining('size')]);
  expect(JSON.parse(compare('straight-cm.npy', 'coiled.npy', '--json').stdout).scale).toBe(100);
});

it('reports on two trials in text', () => {
  const { stdout } = compare('a.c3d', 'b.c3d', '--scale', '1');
  expect(stdout).toMatch(/^Mean error +0[.0]* mm \(2 of 2 joints, 3 of 3 frames\)$/m);
  expect(stdout).toMatch(/^Gaps +1 of 6 samples skipped$/m);
  expect(stdout).toMatch(/^POINT:UNITS +mm → m$/m);
});

it.each([
  [['a.bvh', 'a.c3d'], 1, 'No joints match'],
  [['a.bvh', 'absent.bvh'], 1, 'no such file'],
  [['a.bvh', 'b.bvh', '--offset', 'soon'], 2, 'number of seconds'],
])('fails clearly on %j', (words, status, message) => {
  expect(compare(...words)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});
