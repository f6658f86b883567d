import { describe, expect, it } from 'vitest';
import { amcFormat } from '../../../src/core/formats/acclaim/amcHeader';
import { asfFormat } from '../../../src/core/formats/acclaim/asfFormat';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { expmapFormat } from '../../../src/core/formats/expmap/expmapFormat';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { repairEdits } from '../../support/textFormats';
import { Refusal } from '../../../src/core/model/refusal';
import { SavedText } from '../../../src/core/formats/text/patch/savedText';
import { ARM_AMC, ARM_ASF } from '../../support/armFiles';
import { expmapText } from '../../support/expmapRows';
import { changeJoints, changeValues, pickFrames, rewrite, setRate, type Repair } from './rewriting';

const bvh = (rows: string, frames = 2, time = '0.04'): string =>
  `HIERARCHY\nROOT A\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zrotation\n}\nMOTION\nFrames: ${frames}\nFrame Time: ${time}\n${rows}`;
const addToSecond = changeValues((value, column) => (column === 1 ? value + 100 : value));

describe.each(['single', 'double'] as const)('values in %s precision', (precision) => {
  it.each([
    ['spaces', '1.10 2.20 3e0\n+4.40 5.50 6\n', '1.10 102.20 3e0\n+4.40 105.50 6\n'],
    ['tabs and a comment', '1.10\t2.20\t3 # a\n4.40\t5.50\t6\t', '1.10\t102.20\t3 # a\n4.40\t105.50\t6\t'],
    ['decimal commas', '1,10;2,20;3\n4,40;5,50;6\n', '1,10;102,20;3\n4,40;105,50;6\n'],
    [
      'right alignment',
      '   1.10    2.20    3.00\n -14.40  -15.50    6.00\n',
      '   1.10  102.20    3.00\n -14.40   84.50    6.00\n',
    ],
    [
      'left alignment',
      '1.10    2.20    3.00\n-14.40  -15.50  6.00\n',
      '1.10    102.20  3.00\n-14.40  84.50   6.00\n',
    ],
    ['fused numbers', '1.10-2.20 3\n4.40 5.50 6\n', '1.10 97.80 3\n4.40 105.50 6\n'],
    ['a gap elsewhere', '1.10 2.20 3\nnan 5.50 6\n', '1.10 102.20 3\nnan 105.50 6\n'],
    ['a gap that goes on holding', '1.10 2.20 3\n4.40 nan 6\n', '1.10 102.20 3\n4.40 nan 6\n'],
  ])('keep %s', (_, before, after) => {
    expect(rewrite(bvh(before), addToSecond, bvhFormat, { precision })).toBe(bvh(after));
  });

  it('keep their digits when they change sign or place', () => {
    const swap: Repair = (clip) =>
      changeValues((_, column, frame) => -clip.values[frame * 3 + 2 - column])(clip);
    expect(rewrite(bvh('1.5 0 -7.62852e-016\n2.25 0 3.1234567\n'), swap, bvhFormat, { precision })).toBe(
      bvh('7.62852e-016 0 -1.5\n-3.1234567 0 -2.25\n'),
    );
  });
});

describe('rows', () => {
  it('get one edit each, and none for a change that the digits cannot show', () => {
    const text = bvh('1.10 2.20 3.00\n4.40 5.50 6.00\n');
    const model = readText(bvhFormat, text);
    const repaired = changeValues((value, _, frame) => value + (frame === 0 ? 1e-4 : 1))(model.clip);
    expect(repairEdits(model, linesOf(text), repaired).map(({ range }) => range.start.line)).toEqual([10]);
  });

  it('gain decimals in a scale-down', () => {
    const scale = changeValues((value, column) => (column < 2 ? value / 100 : value));
    expect(rewrite(bvh('1.10 2.25 3.00\n4.41 5.50 6.00\n'), scale)).toBe(
      bvh('0.0110 0.0225 3.00\n0.0441 0.0550 6.00\n'),
    );
  });

  it.each([
    [[1], '2 2 2 # two\n'],
    [[0, 2], '1 1 1\n3 3 3'],
    [[2, 1, 0], '3 3 3\n2 2 2\n1 1 1'],
    [[0, 0, 1, 1, 2, 2], '1 1 1\n1 1 1\n2 2 2 # two\n2 2 2\n3 3 3\n3 3 3'],
  ])('are picked as %j', (sources, rows) => {
    expect(rewrite(bvh('1 1 1\n2 2 2 # two\n3 3 3', 3), pickFrames(sources))).toBe(bvh(rows, sources.length));
  });

  it('keep doubled line ends, and the remark above a row that stays', () => {
    const text = bvh('1 1 1\n\n2 2 2\n\n# jump\n3 3 3\n\n4 4 4\n\n', 4);
    expect(rewrite(text, pickFrames([0, 0, 2]))).toBe(bvh('1 1 1\n\n1 1 1\n\n# jump\n3 3 3\n\n', 3));
  });

  it('lose a cut last row along with the end of the clip', () => {
    expect(rewrite(bvh('1 1 1\n2 2 2\n3', 3), pickFrames([0]))).toBe(bvh('1 1 1\n', 1));
  });

  it.each([
    ['0.04', 50, '0.02'],
    ['0.04', 120, '0.008333'],
    ['.0083333', 30, '.0333333'],
    ['0,040000', 29.97, '0,0333667'],
  ])('with Frame Time %s at %d fps have %s', (before, rate, after) => {
    expect(rewrite(bvh('1 1 1\n', 1, before), setRate(rate))).toBe(bvh('1 1 1\n', 1, after));
  });

  it.each([
    ['a gap', '1 2 3\n4 nan 6\n7 8 9\n', /Line 11 .* no value for "A" Yposition/],
    ['a short row', '1 2 3\n4 5\n7 8 9\n', /Line 11 /],
    ['a long row', '1 2 3\n4 5 6 0\n7 8 9\n', /Line 11 .* 3 values/],
  ])('with %s are not papered over', (_, rows, reason) => {
    const ramp = changeValues((value, _column, frame) => value + frame);
    expect(() => rewrite(bvh(rows, 3), ramp)).toThrow(reason);
  });

  it('keep mixed line ends and undecodable bytes', () => {
    const bytes = (rows: string, frames: number): Buffer =>
      Buffer.from(bvh(rows, frames).replace('ROOT A\n', 'ROOT \xe9\r\n'), 'latin1');
    const saved = new SavedText(bytes('1 2 3 # \xe9\xff\r\n4 5 6\r7 8 9\n', 3));
    const model = readText(bvhFormat, new TextDecoder().decode(saved.bytes));
    const picked = pickFrames([0, 1, 1])(model.clip);
    const edits = repairEdits(model, saved, { ...picked, clip: addToSecond(picked.clip).clip });
    expect(Buffer.from(saved.patched(edits))).toEqual(bytes('1 102 3 # \xe9\xff\r\n4 105 6\r4 105 6\r', 3));
  });
});

describe('AMC', () => {
  const skeletonClip = readText(asfFormat, ARM_ASF).clip;
  const amc = (repair: Repair, text = ARM_AMC): string => rewrite(text, repair, amcFormat, { skeletonClip });

  it('changes the lines of the bones that move', () => {
    expect(amc(changeValues((value, column) => (column === 6 ? value / 4 : value)))).toBe(
      ARM_AMC.replace('upper 10', 'upper 2.5').replace('upper 90', 'upper 22.5'),
    );
  });

  it('numbers the frames as the clip does', () => {
    expect(amc(pickFrames([1, 1], { firstFrame: 1 }))).toBe(
      ':FULLY-SPECIFIED\n:DEGREES\n1\nroot 1 2 3 0 0 0\nupper 90\n2\nroot 1 2 3 0 0 0\nupper 90\n',
    );
  });

  it('keeps :begin and :end around each frame', () => {
    const frame = (number: number, angle: number): string =>
      `:begin\n${number}\nroot 0 0 0 0 0 0\nupper ${angle}\n:end\n`;
    const text = frame(1, 10) + frame(2, 20) + frame(3, 30);
    expect(amc(pickFrames([1, 1]), text)).toBe(frame(1, 20) + frame(2, 20));
  });

  it('states a new rate once', () => {
    expect(amc(setRate(30), amc(setRate(60)))).toBe(`:SAMPLES-PER-SECOND 30\n${ARM_AMC}`);
  });

  it('refuses another skeleton', () => {
    const repair = changeJoints(() => ({ offset: [1, 1, 1] }));
    expect(() => amc(repair)).toThrow(Refusal);
    expect(() => amc(repair)).toThrow(/lives in its ASF/);
  });
});

describe.each(['single', 'double'] as const)('exponential maps in %s precision', (precision) => {
  const steps: Record<number, number>[] = [
    {},
    { 0: 100.1234567 },
    { 0: 50, 4: 0.3 },
    { 2: 7.7654321, 3: 0.1 },
  ];
  const expmap = (repair: Repair): string =>
    rewrite(expmapText(99, steps), repair, expmapFormat, { precision });

  it('keep the root steps that did not change', () => {
    // The text holds minus the clip's rotation vectors.
    expect(expmap(changeValues((value, column) => (column === 9 ? -0.5 : value)))).toBe(
      expmapText(
        99,
        steps.map((row) => ({ ...row, 9: 0.5 })),
      ),
    );
  });

  it('join the steps of a dropped row', () => {
    const [, joined, last] = expmap(pickFrames([0, 2, 3])).split('\n');
    expect(parseFloat(joined)).toBeCloseTo(150.1234567, 4);
    expect(`${last}\n`).toBe(expmapText(99, [steps[3]]));
  });

  it('refuse a rate', () => {
    expect(() => expmap(setRate(25))).toThrow(/no place for a frame rate/);
  });
});
