import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readArrays } from '../../../src/core/formats/arrays/readArrays';
import { readText } from '../../../src/core/formats/text/readText';
import { buildC3d, ints, read, record } from '../../support/c3dBytes';
import { textFormatById } from '../../support/textFormats';
import { npyOf, numbered } from './badFiles';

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

it.each([
  [1000, 1000, []],
  [1001, undefined, [expect.stringContaining('limit of 1000 characters')]],
])("a name of %i characters in an npz's padded list", (length, keptLength, messages) => {
  const name = new Uint32Array(5000).fill(0x4e2d, 0, length);
  const { clip: trial, problems } = readArrays(
    zipSync({
      'positions.npy': npyOf('2, 1, 3', new Uint8Array(24)),
      'names.npy': npyOf('1,', new Uint8Array(name.buffer), '<U5000'),
    }),
  );
  expect(/^\u4e2d+$/.exec(trial.points[0].name)?.[0].length).toBe(keptLength);
  expect(problems.filter(({ code }) => code === 'array-metadata').map(({ message }) => message)).toEqual(
    messages,
  );
});

it('a C3D gives at most 65,535 events', () => {
  const times = ints(new Array(30_000).fill(0), [2, 150, 100]);
  const parameters = Object.fromEntries(['', 2, 3, 4, 5].map((part) => [`EVENT:TIMES${part}`, times]));
  const { trial, problems } = read(buildC3d({ parameters }));
  expect(trial.events.length).toBe(65_535);
  expect(problems.filter(({ code }) => code === 'bad-events')).toMatchObject([
    { message: expect.stringContaining('65535 events, which is the limit') },
  ]);
});

it("a C3D's parameters are read up to 8 MiB", () => {
  // Each record takes 64 KiB with its name and link.
  const padded = record(-1, 'G', new Array(65_531).fill(0));
  const bytes = buildC3d({ records: [], dataBlock: 20_000 });
  for (let index = 0; index < 130; index++) bytes.set(padded, 516 + index * 65_536);
  const { file, problems } = read(bytes);
  expect(file.records).toHaveLength(128);
  expect(problems).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('limit of 8 MiB') }),
  );
});
