import { expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readText } from '../../src/core/formats/text/readText';
import { looksHalfWritten } from '../../src/extension/files/halfWritten';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { inChunks } from '../../src/platform/turns';
import { npy } from '../support/npyBytes';
import { STICK_BVH } from '../support/stickFiles';
import { trcText } from '../support/trcText';

const read = (text: string) => ({ file: 'stick.bvh', ...readText(bvhFormat, text) });
const loadBytes = (name: string, bytes: Uint8Array, options = {}) =>
  new ClipLoader(
    { ...nodeFiles, readBytes: async () => bytes, stream: async () => inChunks(bytes) },
    options,
  ).load(name);
const lastRowStart = STICK_BVH.lastIndexOf('5.00 100.00');

it('takes a file that is cut before its last row for half written', () => {
  const whole = read(STICK_BVH);
  for (let end = 0; end < lastRowStart; end += 11)
    expect(looksHalfWritten(read(STICK_BVH.slice(0, end)), whole), `cut at ${end}`).toBe(true);
});

it('takes a sound shorter file, and a longer one with a fault, as they are', () => {
  const shorter = read(STICK_BVH.slice(0, lastRowStart).replace('Frames: 5', 'Frames: 4'));
  expect(looksHalfWritten(shorter, read(STICK_BVH))).toBe(false);
  expect(looksHalfWritten(read(STICK_BVH.replace('360.00', 'nan')), shorter)).toBe(false);
});

it('takes a TRC that ends between two rows for half written', async () => {
  const text = trcText(
    ['A'],
    [1, 2, 3, 4].map((x) => [[x, 0, 0]]),
  );
  const cut = await loadBytes('a.trc', Buffer.from(text.slice(0, text.trimEnd().lastIndexOf('\n') + 1)));
  expect(cut.clip.frameCount).toBe(3);
  expect(looksHalfWritten(cut, await loadBytes('a.trc', Buffer.from(text)))).toBe(true);
});

it('takes a whole array of another shape as it is, and a cut one for half written', async () => {
  const array = (...shape: number[]) =>
    npy(
      shape,
      Array.from({ length: shape.reduce((a, b) => a * b) }, (_, at) => Math.sin(at % 15)),
    );
  const load = (bytes: Uint8Array) => loadBytes('a.npy', bytes, { item: 2 });
  const whole = array(3, 9, 5, 3);
  const shown = await load(whole);
  expect(shown.clip).toMatchObject({ frameCount: 9, item: { index: 2 } });
  for (const shape of [[10, 512], [7], [2, 4, 5, 3], [4, 5, 3]])
    expect(looksHalfWritten(await load(array(...shape)), shown), String(shape)).toBe(false);
  for (const end of [0, 20, 200, whole.length - 100])
    expect(looksHalfWritten(await load(whole.subarray(0, end)), shown), `cut at ${end}`).toBe(true);
});

it('gives the frames read so far at any point, and reads on unharmed', () => {
  const text = STICK_BVH.replace('100.00 40.00', '100.00 nan');
  const reader = bvhFormat.createReader();
  const depths = ({ values, frameCount }) =>
    Array.from({ length: frameCount }, (_, frame) => values[15 * frame + 2]);
  const seen = new Set<string>();
  for (const character of text) {
    reader.push(character);
    const clip = reader.peek();
    if (clip) seen.add(depths(clip).join());
  }
  expect([...seen]).toEqual(['20', '20,30', '20,30,30', '20,30,30,50']);
  expect(depths(reader.finish().clip)).toEqual([20, 30, 30, 50, 60]);
});
