import { expect, it } from 'vitest';
import { exercise, readCase } from '../../fuzz/exercise';
import { exportedBytes } from '../../fuzz/seeds';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { buildC3d, texts } from '../../support/c3dBytes';
import { expmapText } from '../../support/expmapRows';
import { npyOf, TRC_HEAD } from './badFiles';

const floats = (...values: number[]) => new Uint8Array(Float32Array.from(values).buffer);
const ROWS = '1\t0\t1\t2\t3\n2\t0.01\t1\t2\t4\n';

it.each([
  ['a tiny TRC rate', 'trc', TRC_HEAD.replace('100', '1e-320') + ROWS],
  ['huge TRC values', 'trc', TRC_HEAD + ROWS.replace('2\t3', '3e38\t-3e38')],
  ['huge offsets', 'bvh', ARM_BVH.replaceAll(/OFFSET .*/g, 'OFFSET 3e38 3e38 3e38')],
  ['a huge frame time', 'bvh', ARM_BVH.replace('0.04', '3e38')],
  ['a tiny length unit', 'asf', ARM_ASF.replace('0.45', '1e-320')],
  ['a tiny direction', 'asf', ARM_ASF.replace('0.6 0.8', '1e-320 0')],
  ['a huge frame number', 'amc', ARM_AMC.replace('\n8\n', '\n99999999999999999999\n')],
  ['root steps that add up past a float', 'expmap', expmapText(99, [{ 0: -3e38 }, { 0: -3e38 }])],
  ['infinite C3D samples', 'c3d', buildC3d({ data: [Infinity, 1, 2, 0] })],
  ['a tiny C3D rate', 'c3d', buildC3d({ rate: 1e-44, last: 3 })],
  ['a huge C3D scale', 'c3d', buildC3d({ scale: 3e38, data: [30_000, 1, 2, 0] })],
  ['infinite array values', 'npy', npyOf('2, 1, 3', floats(Infinity, 0, 0, 1, 2, 3))],
  [
    'doubles beyond a float',
    'npy',
    npyOf('1, 1, 3', new Uint8Array(Float64Array.of(1e300, 0, 0).buffer), '<f8'),
  ],
] as const)('%s can be placed and exported', async (_, parser, content) => {
  const input = { parser, bytes: Buffer.from(content), asf: parser === 'amc' ? ARM_ASF : undefined };
  await exercise(input);
  const json = await exportedBytes(readCase(input).clip, '.json');
  expect(JSON.parse(String(json)).positions.length).toBeGreaterThan(0);
});

it('a TRC rate past the limit gives way to the Time column', () => {
  const { clip, problems } = readCase({
    parser: 'trc',
    bytes: Buffer.from(TRC_HEAD.replace('100', '1e30') + ROWS),
  });
  expect(clip.frameRate).toEqual({ value: 100, source: 'assumed' });
  expect(problems).toMatchObject([{ code: 'trc-rate', message: expect.stringContaining('a million') }]);
});

it('a C3D too short for one frame lists the points and channels that it names, not all that it declares', async () => {
  const parameters = { 'POINT:LABELS': texts('A', 'B'), 'ANALOG:LABELS': texts('Fz') };
  const input = {
    parser: 'c3d',
    bytes: buildC3d({ points: 30_000, channels: 20_000, samples: 1, parameters, data: [] }),
  };
  const { clip, problems } = readCase(input);
  expect([clip.points, clip.analog.channels].flat().map(({ name }) => name)).toEqual(['A', 'B', 'Fz']);
  expect(problems.map(({ code }) => code)).toContain('truncated-data');
  await exercise(input);
});
