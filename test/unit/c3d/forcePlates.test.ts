import { expect, test } from 'vitest';
import { plateLoads } from '../../../src/core/model/plates/loads';
import { floats, ints, read } from '../../support/c3dBytes';

// The plate's x is lab +y, its y is lab +x and its z is lab −z. Its centre is (1000, 2000, 0).
const CORNERS = [1300, 2200, 0, 1300, 1800, 0, 700, 1800, 0, 700, 2200, 0];

function plateTrial(type, origin, frames, parameters = {}) {
  const channels = frames[0].length;
  return read({
    points: 0,
    channels,
    last: frames.length,
    data: frames.flat(),
    parameters: {
      'FORCE_PLATFORM:USED': ints(1),
      'FORCE_PLATFORM:TYPE': ints([type]),
      'FORCE_PLATFORM:CORNERS': floats(CORNERS, [3, 4, 1]),
      'FORCE_PLATFORM:ORIGIN': floats(origin, [3, 1]),
      'FORCE_PLATFORM:CHANNEL': ints([1, 2, 3, 4, 5, 6, 7, 8].slice(0, channels), [channels, 1]),
      ...parameters,
    },
  });
}

function loadAt({ trial }, sample = 0, options = {}) {
  const loads = plateLoads(trial, 0, options);
  const at = (values) => [...values.subarray(sample * 3, sample * 3 + 3)].map((value) => value + 0);
  return { force: at(loads.force), centre: at(loads.centreOfPressure), freeMoment: at(loads.freeMoment) };
}

// Every case is F = (10, 20, −500) at (30, −50) from the centre with a free moment of 700, in plate axes.
const LOAD = { force: [20, 10, 500], centre: [950, 2030, 0], freeMoment: [0, 0, -700] };
// From a sensor with ORIGIN (5, 10, −40) the arm is (35, −40, −40), and arm × F = (20800, 17100, 1100).
const WRENCH = [10, 20, -500, 20_800, 17_100, 1800];

test('type 1 stores the centre of pressure', () => {
  expect(loadAt(plateTrial(1, [5, 10, -40], [[10, 20, -500, 30, -50, 700]]))).toEqual(LOAD);
});

test.each([[[5, 10, -40]], [[-5, -10, 40]]])('type 2 with origin %j', (origin) => {
  expect(loadAt(plateTrial(2, origin, [WRENCH]))).toEqual(LOAD);
});

// The arm (30, −50, −40) gives Mx = 25800 = 200 × 129, My = 14600 = 100 × 146 and Mz = 1100 + 700 =
// 200 × (8 − 2) + 100 × (13 − 7). The four sensors share −500 so as to give those differences.
test.each([-40, 40])('type 3 with height %d', (height) => {
  const sensors = [2, 8, 13, 7, -129.25, -56.25, -120.75, -193.75];
  expect(loadAt(plateTrial(3, [100, 200, height], [sensors]))).toEqual(LOAD);
});

test.each([6, 8])('type 4 applies a column-major matrix of %d rows', (rows) => {
  // Twice the identity, and Fx also gains three times the second signal.
  const matrix = Array.from({ length: rows * rows }, (_, i) =>
    i % (rows + 1) === 0 ? 2 : i === rows ? 3 : 0,
  );
  const parameters = { 'FORCE_PLATFORM:CAL_MATRIX': floats(matrix, [rows, rows, 1]) };
  expect(loadAt(plateTrial(4, [5, 10, -40], [[-10, 10, -250, 10_400, 8550, 900]], parameters))).toEqual(LOAD);
});

test('an unloaded plate has a force but no centre of pressure', () => {
  const none = [NaN, NaN, NaN];
  const load = loadAt(plateTrial(2, [0, 0, 0], [[1, 2, -9, 50, 50, 50]]));
  expect(load).toEqual({ force: [2, 1, 9], centre: none, freeMoment: none });
});

test('the baseline is removed only on request, from the named frames or else the unloaded ones', () => {
  const frames = [new Array(6).fill(1), new Array(6).fill(3), WRENCH.map((value) => value + 2)];
  const zeroed = plateTrial(2, [5, 10, -40], frames, { 'FORCE_PLATFORM:ZERO': ints([1, 2]) });
  expect(loadAt(zeroed, 2).force).toEqual([22, 12, 498]);
  expect(loadAt(zeroed, 2, { removeBaseline: true })).toEqual(LOAD);
  const { trial } = plateTrial(2, [5, 10, -40], frames, { 'FORCE_PLATFORM:ZERO': ints([1, 0]) });
  expect(plateLoads(trial, 0, { removeBaseline: true }).baselineSource).toBe('median');
});

test('channels are numbered from 1, with the stride of their first dimension', () => {
  const { trial } = plateTrial(2, [0, 0, 0], [WRENCH], {
    'FORCE_PLATFORM:USED': ints(2),
    'FORCE_PLATFORM:TYPE': ints([2, 2]),
    'FORCE_PLATFORM:CHANNEL': ints([1, 2, 3, 4, 5, 6, 0, 0, 6, 5, 4, 3, 2, 1, 0, 0], [8, 2]),
  });
  expect(trial.forcePlates[1].channels).toEqual([5, 4, 3, 2, 1, 0]);
});

test.each([
  [6, {}, 'unsupported-force-plate', 'type 6'],
  [3, {}, 'bad-force-plate', 'expected 8'],
  [4, {}, 'bad-force-plate', 'calibration'],
  [2, { 'FORCE_PLATFORM:CHANNEL': ints([1, 2, 3, 4, 5, 9], [6, 1]) }, 'bad-force-plate', 'channel 9'],
  [2, { 'FORCE_PLATFORM:CORNERS': undefined }, 'bad-force-plate', 'corners'],
])('a plate that cannot be computed says why (%#)', (type, parameters, code, reason) => {
  const { trial, codes } = plateTrial(type, [0, 0, 0], [WRENCH], parameters);
  expect(codes).toEqual([code]);
  expect(plateLoads(trial, 0)).toEqual({ ok: false, reason: expect.stringContaining(reason) });
});

test('a plate has no channels when those of the one before it are cut short', () => {
  const { trial } = plateTrial(3, [1, 1, 0], [Array(14).fill(0)], {
    'FORCE_PLATFORM:USED': ints(2),
    'FORCE_PLATFORM:TYPE': ints([3, 2]),
    'FORCE_PLATFORM:CHANNEL': ints([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], [6, 2]),
  });
  expect(plateLoads(trial, 1)).toEqual({ ok: false, reason: expect.stringContaining('no usable list') });
});
