// The up axis and the unit, through the command line.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useCli } from '../../support/cli';
import { trcText } from '../../support/trcText';

const { copy, json, mocap, save } = useCli();
const caseText = (name) => readFileSync(`test/fixtures/cases/${name}`, 'utf8');

it.each([
  ['z-up-at-origin.bvh', { up: '+Z', units: 'cm' }],
  ['hanging-arm.trc', { up: '+Y' }],
  ['upper-body-inches.bvh', { up: '+Y', units: 'in' }],
])('guesses the axis and unit of %s', (name, expected) => {
  copy(`test/fixtures/cases/${name}`);
  expect(json(`info ${name}`)).toMatchObject([expected]);
});

it('stands a Z-up figure upright although its back touches Y = 0', () => {
  save({ 'a.bvh': caseText('z-up-at-origin.bvh').replace(/(Frame Time: \S+\s+)0 0 0/, '$130 8 300') });
  expect(json('info a.bvh')).toMatchObject([{ up: '+Z' }]);
});

it('takes the unit from the bones of a folded figure', () => {
  // Each joint turns by 150° about X, which folds 167 cm into less than half.
  const row = `0 0 0 ${'0 150 0 '.repeat(16)}\n`;
  save({ 'a.bvh': caseText('z-up-at-origin.bvh').replace(/(?<=Frame Time: \S+\s+)0 [^]*/, row) });
  expect(json('info a.bvh')).toMatchObject([{ units: 'cm', errors: 0 }]);
});

it('warns of pixels stated as metres, in check, convert and gait', () => {
  copy('test/fixtures/cases/pixels-as-metres.trc');
  expect(json('check pixels-as-metres.trc')).toMatchObject([
    { severity: 'warning', code: 'implausible-unit', message: expect.stringContaining('580 m') },
  ]);
  for (const line of ['convert pixels-as-metres.trc a.c3d', 'gait pixels-as-metres.trc'])
    expect(mocap(line).stderr).toContain('implausible-unit');
  expect(json('check a.c3d')).toMatchObject([{ code: 'implausible-unit', offset: 0 }]);
  expect(json('info --audit .')).toMatchObject({ warningCount: 2 });
});

/** Millimetres, Y up. */
const PERSON = {
  Head: [0, 1650, 0],
  LHip: [100, 950, 0],
  RHip: [-100, 950, 0],
  LKnee: [100, 500, 20],
  RKnee: [-100, 500, 20],
  LAnkle: [100, 80, 0],
  RAnkle: [-100, 80, 0],
};
const changed = (points, change, rename = (name) => name) =>
  Object.fromEntries(Object.entries(points).map(([name, point]) => [rename(name), change(point)]));
const codesOf = (points, unit) => {
  save({ 'a.trc': trcText(Object.keys(points), Array(3).fill(Object.values(points)), { unit }) });
  return json('check a.trc').map(({ code }) => code);
};

it.each([
  ['millimetres as m', 1, 'm'],
  ['millimetres as cm', 1, 'cm'],
  ['centimetres as mm', 0.1, 'mm'],
  ['metres as mm', 0.001, 'mm'],
])('warns of %s', (_, scale, unit) => {
  const points = changed(PERSON, (point) => point.map((value) => value * scale));
  expect(codesOf(points, unit)).toEqual(['implausible-unit']);
});

it.each([
  ['a baby', changed(PERSON, (point) => point.map((value) => value * 0.4))],
  ['a hand', { Wrist: [0, 900, 0], Thumb: [60, 910, 60], Finger1: [20, 900, 170], Finger4: [-40, 900, 140] }],
  ['a wand', { A: [0, 900, 0], B: [0, 900, 80], C: [0, 900, 240], D: [120, 900, 80] }],
  ['a mouse', changed(PERSON, ([x, y, z]) => [x / 10, Math.min(y, 950) / 40, z / 10 + (y > 1000 ? 60 : 0)])],
  ['a horse', changed(PERSON, ([x, y, z]) => [2 * x, 1.5 * y, z + (y > 1000 ? 2000 : 0)])],
  [
    'two people 12 m apart',
    {
      ...PERSON,
      ...changed(
        PERSON,
        ([x, y, z]) => [x + 12_000, y, z],
        (name) => `B:${name}`,
      ),
    },
  ],
])('raises no alarm at %s', (_, points) => {
  expect(codesOf(points, 'mm')).toEqual([]);
});
