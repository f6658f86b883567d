// The command line and the library write the same bytes. The editor's suite runs the same table.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { Command } from 'commander';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import {
  exportClip,
  operations,
  positionsOf,
  readClip,
  Refusal,
  saveClip,
  transformClip,
} from '../../../src/api';
import { addConvert } from '../../../src/cli/convert';
import { OPERATIONS } from '../../../src/core/operations';
import { useCli } from '../../support/cli';
import { GAPPED_INPUTS, inputFiles, INPUTS, OPERATION_CASES } from '../../support/operationCases';

vi.mock('../../../src/cli/terminal', async (original) => ({ ...(await original()), printNotes: vi.fn() }));

const { at, save } = useCli();
const files = await inputFiles();
beforeEach(() => save(files));

/** In this process, as there are hundreds of runs. */
async function convert(input: string, output: string, flags = ''): Promise<Buffer> {
  const program = new Command().exitOverride();
  addConvert(program);
  const words = flags.split(' ').filter(Boolean);
  await program
    .parseAsync(['convert', at(input), at(output), '--force', ...words], { from: 'user' })
    .catch((error) => {
      if (!error.message.startsWith('wrote what could be read')) throw error;
    });
  return readFileSync(at(output));
}

const bytesOf = ({ pieces }): Buffer => Buffer.concat([...pieces]);

it('has a case for each operation that has a flag', () => {
  const ids = OPERATIONS.filter(({ flags }) => flags.length > 0).map(({ id }) => id);
  expect(OPERATION_CASES.map(({ request }) => request.kind)).toEqual(ids);
});

describe.each([...INPUTS, ...GAPPED_INPUTS])('%s', (input) => {
  const own = `out${extname(input)}`;

  it.each(OPERATION_CASES.filter(({ inputs }) => inputs.includes(input)))(
    '$flags',
    async ({ flags, request }) => {
      const reading = await readClip(at(input));
      const saved = bytesOf(await saveClip(reading, own, { operations: [request] }));
      expect(saved.equals(await convert(input, own, flags))).toBe(true);
      expect(saved.equals(bytesOf(await saveClip(reading, own)))).toBe(false);
    },
  );

  it.each(['json', 'glb', 'csv', 'c3d'])(
    'to .%s, with stated facts and several operations',
    async (extension) => {
      const output = `out.${extension}`;
      const reading = await readClip(at(input), { frameRate: 50, unit: 'cm' });
      const requests = [
        { kind: 'filter', cutoffHz: 6 },
        { kind: 'crop', frames: { start: 5, end: 60 } },
        { kind: 'centre' },
      ] as const;
      const written = await convert(
        input,
        output,
        '--rate 50 --from-units cm --centre --frames 5:60 --filter 6',
      );
      expect(bytesOf(await saveClip(reading, output, { operations: requests })).equals(written)).toBe(true);
    },
  );

  it('is copied byte for byte without operations', async () => {
    expect(bytesOf(await saveClip(await readClip(at(input)), own)).equals(readFileSync(at(input)))).toBe(
      true,
    );
  });
});

it('an ASF is one frame of its rest pose in every front end', async () => {
  const written = await convert('walk.asf', 'out.json');
  expect(JSON.parse(String(written)).frameCount).toBe(1);
  const { clip } = await readClip(at('walk.asf'));
  expect(bytesOf(await exportClip(clip, 'out.json')).equals(written)).toBe(true);
});

it('a cropped BVH keeps its frame numbers and times in JSON and in CSV', async () => {
  const flags = '--frames 30:40 --rate 60';
  expect(JSON.parse(String(await convert('walk.bvh', 'out.json', flags)))).toMatchObject({
    firstFrame: 31,
    startTime: 0.5,
  });
  expect(String(await convert('walk.bvh', 'out.csv', flags)).split('\n')[1]).toMatch(/^31,0\.5,/);
});

it("the library's operations give a new clip, and refuse a wrong parameter", async () => {
  const { clip } = await readClip(at('walk.c3d'));
  const [x] = positionsOf(clip, 10, 1);
  const { clip: metres } = transformClip(clip, [
    { kind: 'crop', frames: { start: 10 } },
    { kind: 'units', to: 'm' },
  ]);
  expect(positionsOf(metres, 0, 1)[0]).toBeCloseTo(x / 1000, 6);
  expect(positionsOf(operations.scale(clip, { factor: 2 }).clip, 10, 1)[0]).toBe(2 * x);
  expect(positionsOf(clip, 10, 1)[0]).toBe(x);
  expect(() => operations.scale(clip, { factor: -1 })).toThrow(Refusal);
});
