import { expect, test } from 'vitest';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { buildC3d, floats, ints, latin1, type Recipe } from '../../support/c3dBytes';
import { isIdentical, openC3d } from '../../support/c3dEditing';
import { describeTrial } from '../../support/c3dTrial';

const crop = (start: number, end: number) => ({ kind: 'crop', frames: { start, end } }) as const;

/** 70,000 frames of one analog channel, whose sample is its frame index modulo 30,000. */
function longFile(recipe: Recipe): Uint8Array {
  const data = Array.from({ length: 70_000 }, (_, i) => i % 30_000);
  return buildC3d({ points: 0, channels: 1, scale: 1, last: 65_535, data, ...recipe });
}

const trialFields = { 'TRIAL:ACTUAL_START_FIELD': ints([1, 0]), 'TRIAL:ACTUAL_END_FIELD': ints([4464, 1]) };

test.each<[string, Recipe]>([
  ['a float FRAMES', { parameters: { 'POINT:FRAMES': floats(70_000) } }],
  ['LONG_FRAMES', { parameters: { 'POINT:FRAMES': ints(65_535), 'POINT:LONG_FRAMES': floats(70_000) } }],
  ['the TRIAL fields', { parameters: { 'POINT:FRAMES': ints(65_535), ...trialFields } }],
  ['a wrapped header', { last: 4464, parameters: { 'POINT:FRAMES': ints(4464), ...trialFields } }],
])('a trial counted by %s crops on either side of 65,535', (_, recipe) => {
  const before = openC3d(longFile(recipe));
  for (const [start, end] of [
    [10, 69_000],
    [100, 200],
    [60_000, 66_000],
    [66_000, 68_000],
    [65_534, 65_536],
    [0, 65_535],
    [69_999, 70_000],
  ]) {
    const { trial, file, codes, bytes } = before.edit(crop(start, end));
    expect([trial.firstFrame, trial.frameCount, codes]).toEqual([start + 1, end - start, []]);
    const samples = trial.analog.read(0);
    expect([samples[0], samples.at(-1)]).toEqual([start % 30_000, (end - 1) % 30_000]);
    expect(bytes.length - file.layout.dataOffset).toBe(end < 65_535 ? 512 : (end - start) * 2);
  }
});

test('a long crop states its frames in every convention', () => {
  const { parameters, file } = openC3d(writeC3d(describeTrial(1, 70_000))).edit(crop(1000, 69_000));
  expect([file.header.firstFrame, file.header.lastFrame]).toEqual([1001, 65_535]);
  const keys = ['POINT:FRAMES', 'POINT:LONG_FRAMES', 'TRIAL:ACTUAL_START_FIELD', 'TRIAL:ACTUAL_END_FIELD'];
  expect(keys.map((key) => parameters.numbers(key, 'unsigned'))).toEqual([
    [65_535],
    [68_000],
    [1001, 0],
    [3464, 1],
  ]);
});

test('53 markers × 38,420 frames crop and lose a marker above the signed range', () => {
  const before = openC3d(writeC3d({ ...describeTrial(53, 38_420), storage: 'integer' }));
  const { trial, codes } = before.edit(crop(20, 38_400)).edit({ kind: 'deletePoints', points: [52] });
  expect([trial.frameCount, codes]).toEqual([38_380, []]);
  expect(
    isIdentical(trial.readPositions(38_379, 1), before.trial.readPositions(38_399, 1).slice(0, 52 * 3)),
  ).toBe(true);
});

test.each([
  [0, 15, [3, 10]],
  [1, 15, [2, 9]],
  [5, 8, [1, 3]],
  [10, 15, [0, 0]],
])('a crop to %i:%i makes baseline frames 3 to 10 %j', (start, end, zero) => {
  const bytes = buildC3d({ last: 20, parameters: { 'FORCE_PLATFORM:ZERO': ints([3, 10]) } });
  expect(openC3d(bytes).edit(crop(start, end)).parameters.numbers('FORCE_PLATFORM:ZERO')).toEqual(zero);
});

test('events keep their times, and the user hears of those left outside', () => {
  const before = openC3d(writeC3d(describeTrial(1, 10)));
  const { trial, notes } = before.edit(crop(0, 5));
  expect(trial.events).toEqual(before.trial.events);
  expect(notes).toEqual(['1 event lies outside the remaining frames, and was kept.']);
});

test.each([0, 512 - 160])('data that trails the frames by %i bytes survives', (extraBytes) => {
  const trailer = latin1('vendor trailer');
  const bytes = Uint8Array.from([...buildC3d({ last: 10, extraBytes }), ...trailer]);
  expect([...openC3d(bytes).edit(crop(2, 4)).bytes.slice(-trailer.length)]).toEqual(trailer);
});

test('a file that was cut short gains no frames from padding', () => {
  const bytes = buildC3d({ points: 2, last: 10 }).slice(0, -40);
  const { trial, codes, notes } = openC3d(bytes).edit({ kind: 'deletePoints', points: [0] });
  expect([trial.frameCount, codes]).toEqual([8, []]);
  expect(notes[0]).toMatch(/cut short/);
});

test('frames past a count that stops at 65,535 are converted with the rest, and then counted', () => {
  const { trial, codes } = openC3d(longFile({})).edit({ kind: 'convertToFloat' });
  expect([trial.frameCount, trial.analog.read(0)[69_999], codes]).toEqual([70_000, 9999, []]);
});

test.each([crop(3, 3), crop(-1, 2), crop(0, 11), crop(0.5, 2), crop(0, NaN)])('refuses %j', (edit) => {
  expect(() => openC3d(buildC3d({ last: 10 })).edit(edit)).toThrow(/within the trial's 0:10/);
});
