import { expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readText } from '../../src/core/formats/text/readText';
import { looksHalfWritten } from '../../src/extension/files/halfWritten';
import { STICK_BVH } from '../support/stickFiles';

const read = (text: string) => ({ file: 'stick.bvh', ...readText(bvhFormat, text) });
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
