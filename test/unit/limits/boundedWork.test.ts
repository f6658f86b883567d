import { expect, it } from 'vitest';
import { textFormatById } from '../../../src/core/formats/registry';
import { readText } from '../../../src/core/formats/text/readText';

const numbered = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join('');
const ROOT = 'HIERARCHY\nROOT r\n{\nOFFSET 0 0 0\n';
const limitIn = (format: string, text: string) =>
  readText(textFormatById(format), text).problems.find(({ code }) => code === 'limit-exceeded')?.message;

it('a long header and a large size do not let rows of one value past the limit', () => {
  const joint = (index: number) => `JOINT j${index}\n{\nOFFSET 0 1 0\nCHANNELS 2 Zrotation Xrotation\n}\n`;
  const reader = textFormatById('bvh').createReader({ sizeHint: 45e6 });
  reader.push(`${ROOT}${numbered(1000, joint)}}\nMOTION\nFrames: 1\nFrame Time: 1\n${'1\n'.repeat(5000)}`);
  const { clip, problems } = reader.finish();
  expect(clip.frameCount).toBe(8_000_000 / 2000);
  expect(problems.at(-1).message).toContain('8,000,000 values');
});

it('a header of countless short lines or braces ends at a limit', () => {
  expect(limitIn('bvh', ROOT + `${'{'.repeat(50_000)}\n`.repeat(5))).toContain('200,000 statements');
  expect(limitIn('asf', '\n'.repeat(500_001))).toContain('500,000 lines');
});

it("suggestions for an AMC frame's wrong names are bounded, and each is still reported", () => {
  const bone = (i: number) =>
    `begin\nname bone${i}\ndirection 0 1 0\nlength 1\naxis 0 0 0 XYZ\ndof rx\nend\n`;
  const asf = `:root\norder RX\n:bonedata\n${numbered(399, bone)}:hierarchy\n${numbered(399, (i) => `root bone${i}\n`)}`;
  const skeletonClip = readText(textFormatById('asf'), asf).clip;
  const amc = `1\n${numbered(40, (i) => `${i < 15 ? 'bune' : 'bone'}${i} 1\n`)}`;
  const { findings } = readText(textFormatById('amc'), amc, { skeletonClip });
  const unknown = findings.filter(({ code }) => code === 'unknown-bone');
  expect(unknown).toHaveLength(15);
  expect(unknown.filter(({ message }) => message.includes('nearest'))).toHaveLength(4000 / 400);
});
