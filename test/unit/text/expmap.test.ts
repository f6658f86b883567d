import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { hoverAt } from '../../../src/core/language/hover';
import { outlineOf } from '../../../src/core/language/outline';
import { expmapText } from '../../support/expmapRows';
import { marksOf, positionOf } from '../../support/legFiles';
import { textFormatById } from '../../support/textFormats';
import { textsIn } from '../syntaxes/tokenize';

const format = textFormatById('expmap');
const read = (text: string) => readText(format, text);
const QUARTER = Math.PI / 2;
const STEPS = expmapText(99, [{}, { 2: 100, 4: QUARTER }, { 2: 100 }]);

describe('99 columns', () => {
  test('a rotation vector turns by minus its length', () => {
    // -90° about X takes the thigh (0, -442.895, 0) to (0, 0, 442.895).
    expect(positionOf(read(expmapText(99, [{ 6: QUARTER }])), 'RightLeg', 0)).toEqual([-132.949, 0, 442.895]);
  });

  test('root steps add up in the previous frame of the root', () => {
    const model = read(STEPS);
    // The second row turns by -90° about Y, which points +Z along -X.
    expect([0, 1, 2].map((frame) => positionOf(model, 'Hips', frame))).toEqual([
      [0, 0, 0],
      [0, 0, 100],
      [-100, 0, 100],
    ]);
    expect(model.problems).toEqual([]);
    expect(model.clip).toMatchObject({
      frameRate: { value: 50, source: 'assumed' },
      unit: { value: { name: 'mm' } },
    });
  });

  test('toWritten gives the steps back', () => {
    const model = read(STEPS);
    const steps = STEPS.trim().split(/[,\n]/).map(Number);
    model.toWritten(model.clip).forEach((value, index) => expect(value).toBeCloseTo(steps[index], 4));
  });

  test('editing a step moves every later frame', () => {
    const model = read(STEPS + STEPS);
    const text = expmapText(99, [{}, { 2: 100, 4: QUARTER }, { 2: 300 }]) + STEPS;
    expect(model.applyEdit({ firstLine: 2, removed: 1, inserted: 1 }, linesOf(text))).toEqual({
      start: 1,
      end: 6,
    });
    expect(positionOf(model, 'Hips', 4)).toEqual([-400, 0, 100]);
  });

  test('hover shows the step as written, and the outline has the joints', () => {
    const model = read(STEPS);
    const placement = placeClip(model.clip);
    const { rows } = hoverAt(model, linesOf(STEPS), { line: 2, character: 22 }, placement);
    expect(Object.fromEntries(rows)).toMatchObject({
      Value: '100 mm',
      Channel: expect.stringContaining('step'),
    });
    const [hips, motion] = outlineOf(model, linesOf(STEPS), placement.frameRate);
    expect([hips.children.map(({ name }) => name), motion.name]).toEqual([
      ['RightUpLeg', 'LeftUpLeg', 'Spine'],
      'Motion',
    ]);
  });

  test('the levelled view flattens a floor that slopes by 20°', () => {
    const slope = (20 * Math.PI) / 180;
    const walk = Array.from({ length: 60 }, () => ({ 2: 50, 4: 0.1 }));
    const { rootView } = placeClip(read(expmapText(99, [{ 3: slope }, ...walk])).clip);
    const up = vec3.transformQuat([0, 0, 0], [0, Math.cos(slope), -Math.sin(slope)], rootView.turn);
    expect(vec3.angle(up, [0, 1, 0])).toBeLessThan(0.01);
  });
});

test('117 columns are CMU joints with an absolute root', () => {
  const model = read(expmapText(117, [{ 1: 17 }, { 1: 17, 4: QUARTER }, { 1: 17, 4: QUARTER }]));
  // -90° about Y takes (1.65674, -1.80282, 0.62477) to (-0.62477, -1.80282, 1.65674), in both later rows.
  expect([1, 2].map((frame) => positionOf(model, 'LeftUpLeg', frame))).toEqual(
    Array(2).fill([-0.625, 15.197, 1.657]),
  );
  expect(model.clip).toMatchObject({ frameRate: { value: 120 }, unit: { value: { name: 'CMU units' } } });
  expect(model.clip.skeleton.joints).toHaveLength(38);
});

test('faults are marked at their places', () => {
  const [first, second, third] = STEPS.split('\n');
  const text = [
    first.slice(10),
    second.replace('100.0000000', 'nan'),
    third.replace('100.0000000', ''),
    third,
    '1,2',
  ].join('\n');
  expect(marksOf(read(text), text).map(([code, line]) => [code, line])).toEqual([
    ['short-row', 1],
    ['non-finite-value', 2],
    ['non-finite-value', 3],
    ['incomplete-last-row', 5],
  ]);
});

test.each([
  ['prose', 'Notes on 99 takes\n'],
  ['another width', expmapText(54, Array(20).fill({}))],
])('%s is not recognised, and read by name gives one problem', (_, text) => {
  expect(format.recognizes(text)).toBe(false);
  expect(read(text).problems.map(({ code }) => code)).toEqual(['unknown-layout']);
});

test('33 positions in millimetres are not taken for rotations', () => {
  expect([STEPS, STEPS.replaceAll('0.0000000', '812.5')].map(format.recognizes)).toEqual([true, false]);
});

test('the grammar sets the root apart and marks bad values', async () => {
  const row = '1,2,3,4,5,6,7,nan,1.2.3,-1e-7';
  expect(await textsIn('variable', 'expmap', row)).toEqual(['1,2,3,']);
  expect(await textsIn('entity', 'expmap', row)).toEqual(['4,5,6,']);
  expect(await textsIn('invalid', 'expmap', row)).toEqual(['nan', '1.2.3']);
});
