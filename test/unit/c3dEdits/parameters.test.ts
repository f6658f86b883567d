import { expect, test } from 'vitest';
import { buildC3d, floats, ints, latin1, real, texts, word } from '../../support/c3dBytes';
import { openC3d } from '../../support/c3dEditing';

const strike = { label: 'Foot Strike', context: 'Left', time: 61.5 };
/** From 0 to 79 s. */
const LONG = { rate: 1, last: 80 };

test('a first event creates the group, and 300 continue in second parts', () => {
  const one = openC3d(buildC3d({ cpu: 'dec', ...LONG })).edit({ kind: 'addEvents', events: [strike] });
  expect([one.parameters.numbers('EVENT:TIMES'), one.parameters.numbers('EVENT:ICON_IDS')]).toEqual([
    [1, 1.5],
    [1],
  ]);
  const events = Array.from({ length: 299 }, (_, i) => ({ label: `E${i}`, context: '', time: i / 4 }));
  const many = one.edit({ kind: 'addEvents', events });
  expect(many.trial.events).toMatchObject([strike, ...events]);
  const moved = many
    .edit({ kind: 'moveEvent', event: 299, time: 2 })
    .edit({ kind: 'deleteEvents', events: [0] });
  expect(moved.trial.events).toMatchObject(events.with(298, { ...events[298], time: 2 }));
  expect(moved.codes).toEqual([]);
});

test("every array of the EVENT group stays in step, a vendor's too", () => {
  const parameters = {
    'EVENT:USED': ints(3),
    'EVENT:LABELS': texts('A', 'B', 'C'),
    'EVENT:TIMES': floats([0, NaN, 0, 2, 0, 3], [2, 3]),
    'EVENT:CONFIDENCE': ints([10, 20, 30]),
  };
  // The first has no time, so event 0 is B.
  const edited = openC3d(buildC3d({ parameters, ...LONG }))
    .edit({ kind: 'deleteEvents', events: [0] })
    .edit({ kind: 'addEvents', events: [strike] });
  expect(edited.trial.events).toMatchObject([{ label: 'C', context: '', time: 3 }, strike]);
  expect(edited.parameters.numbers('EVENT:CONFIDENCE')).toEqual([10, 30, 0]);
});

test('header events move and go with their labels and flags', () => {
  const bytes = buildC3d({ cpu: 'mips', ...LONG });
  bytes.set([...word(3, 'mips'), 0, 0, ...[1, 2, 3].flatMap((time) => real(time, 'mips'))], 300);
  bytes.set([0, 0, 1], 376);
  bytes.set(latin1('RHS LHS RTO '), 396);
  const { file } = openC3d(bytes)
    .edit({ kind: 'moveEvent', event: 2, time: 0.25 })
    .edit({ kind: 'deleteEvents', events: [0, 1] });
  expect(file.header.events).toEqual([{ label: 'RTO', time: 0.25, displayFlag: 1 }]);
});

const lab = {
  'POINT:UNITS': texts('m'),
  'POINT:LABELS': texts('Hip'),
  'POINT:ANGLES': texts('Hip'),
  'POINT:DATA_START': ints(3),
  'ANALOG:GEN_SCALE': floats(1),
  'FORCE_PLATFORM:CHANNEL': ints([0]),
  'LAB:CODES': ints([1, 2]),
};

function set(key: string, values: number[] | string[]) {
  const before = openC3d(buildC3d({ parameters: lab }));
  return before.edit({ kind: 'setParameter', record: before.recordOf(key), values });
}

test('a changed parameter gives the file built with that value', () => {
  const built = (changes: object) => buildC3d({ parameters: { ...lab, ...changes } });
  expect(set('LAB:CODES', [-7, 300]).bytes).toEqual(built({ 'LAB:CODES': ints([-7, 300]) }));
  expect(set('POINT:UNITS', ['mm']).bytes).toEqual(built({ 'POINT:UNITS': texts('mm') }));
  expect(set('POINT:LABELS', ['Knee']).bytes).toEqual(
    built({ 'POINT:LABELS': texts('Knee'), 'POINT:ANGLES': texts('Knee') }),
  );
});

test.each([
  ['LAB:CODES', [1, 40_000], /from -32768 to 32767/],
  ['LAB:CODES', [1, 0.5], /whole number/],
  ['LAB:CODES', [1], /takes 2 values/],
  ['LAB:CODES', ['a', 'b'], /holds numbers/],
  ['POINT:UNITS', [1], /holds text/],
  ['ANALOG:GEN_SCALE', [1e39], /finite/],
  ['ANALOG:GEN_SCALE', [0], /other than 0/],
  ['FORCE_PLATFORM:CHANNEL', [1], /number of analog channels/],
  ['POINT:USED', [2], /counts the points/],
  ['POINT:RATE', [60], /header/],
  ['POINT:DATA_START', [9], /where samples start/],
])('%s cannot become %j', (key, values, message) => {
  expect(() => set(key, values)).toThrow(message);
});
