import { expect, test } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { exportMot } from '../../../src/core/formats/mot/exportMot';
import { exportTrc } from '../../../src/core/formats/trc/exportTrc';
import { Refusal } from '../../../src/core/model/refusal';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { analog, labTrial, markers, PLATE } from '../../support/labTrial';

function run(exporter, clip, overrides = {}, options = {}) {
  const placement = placeClip(clip, { up: { axis: 2, sign: 1 }, ...overrides });
  const { chunks, notes } = exporter({ clip, placement, name: 'walk' }, options);
  const lines = [...chunks].join('').replaceAll('\t', '|').split('\n');
  return { lines, notes: notes.join('\n') };
}

test('a TRC has the header, the capture clock, Y up and NaN in gaps', () => {
  const { lines, notes } = run(exportTrc, labTrial(2, markers(2, { 0: [[1, 2]] }), { firstFrame: 201 }));
  expect(lines).toEqual([
    'PathFileType|4|(X/Y/Z)|walk.trc',
    'DataRate|CameraRate|NumFrames|NumMarkers|Units|OrigDataRate|OrigDataStartFrame|OrigNumFrames',
    '100|100|2|2|mm|100|201|2',
    'Frame#|Time|M0|||M1||',
    '||X1|Y1|Z1|X2|Y2|Z2',
    '',
    '201|2|50|20|-300|50|820|-300',
    '202|2.01|NaN|NaN|NaN|50|820|-300',
    '',
  ]);
  expect(notes).toContain('(x, z, -y)');
});

test.each([
  [0, 1, '-300|50|20'],
  [0, -1, '300|-50|20'],
  [1, 1, '50|300|20'],
  [1, -1, '50|-300|-20'],
  [2, -1, '50|-20|300'],
])('turns axis %i with sign %i to +Y', (axis, sign, row) => {
  expect(run(exportTrc, labTrial(1, markers(1)), { up: { axis, sign } }).lines[6]).toBe(`1|0|${row}`);
});

test('inches become millimetres', () => {
  const { lines } = run(exportTrc, labTrial(1, markers(1)), { unit: LENGTH_UNITS.in });
  expect([lines[2], lines[6]]).toEqual(['100|100|1|1|mm|100|1|1', '1|0|1270|508|-7620']);
});

test('names become distinct words, and model outputs are left out', () => {
  const points = ['L heel', 'L_heel', 'L_heel_2', '', '=A1', 'Knee'].map((name) => ({
    name,
    kind: name === 'Knee' ? 'angle' : 'marker',
  }));
  const { lines, notes } = run(exportTrc, labTrial(1, markers(6), { points }));
  expect(lines[3]).toBe('Frame#|Time|L_heel_3|||L_heel|||L_heel_2|||marker_4|||_=A1||');
  expect(notes).toContain('1 model output');
});

// In lab axes the first row is (−10, 20, 500) N at (150, 400, 0) mm, with −2000 N·mm about Z.
const ROWS = [
  [10, 20, -500, 50, 100, 2000],
  [1, 1, -5, 0, 0, 0],
];
const plated = (rows, forcePlates = [PLATE]) =>
  labTrial(1, analog(rows, 2), { forcePlates, firstFrame: 201 });
const WRITTEN = ['2|-10|500|-20|0.15|0|-0.4|0|-2|0', '2.005|0|0|0|0.2|0|-0.3|0|0|0', ''];

test('a MOT has SI units, the axes and clock of the TRC, and zeros while unloaded', () => {
  expect(run(exportMot, plated(ROWS), {}, { removeBaseline: false }).lines).toEqual([
    ...['walk.mot', 'version=1', 'nRows=2', 'nColumns=10', 'inDegrees=yes', 'endheader'],
    'time|ground_force_vx|ground_force_vy|ground_force_vz|ground_force_px|ground_force_py|ground_force_pz|' +
      'ground_torque_x|ground_torque_y|ground_torque_z',
    ...WRITTEN,
  ]);
});

test('the force on the plate is reversed with its torque, and a missing sample is unloaded', () => {
  const { lines, notes } = run(exportMot, plated([[-10, -20, 500, 50, 100, -2000], Array(6).fill(NaN)]));
  expect(lines.slice(7)).toEqual(WRITTEN);
  expect(notes).toMatch(/reversed[^]*no value in 1 sample/);
});

test('removes the baseline by default', () => {
  const plates = [{ ...PLATE, baseline: { firstIndex: 0, frameCount: 1 } }];
  const trial = labTrial(2, analog([[0, 0, -20, 0, 0, 0], ROWS[0]]), { forcePlates: plates });
  expect(run(exportMot, trial).lines[8]).toContain('0.01|-10|480|-20|');
});

test('a plate keeps its prefix when another is left out', () => {
  const { lines, notes } = run(exportMot, plated(ROWS, [{ ...PLATE, type: 7 }, PLATE]));
  expect(lines[6]).toMatch(/^time\|1_ground_force_vx/);
  expect(notes).toContain('Force plate 1 is of type 7');
});

test('refuses what would be an empty file', () => {
  expect(() => run(exportTrc, plated(ROWS))).toThrow(Refusal);
  expect(() => run(exportTrc, labTrial(0, markers(1)))).toThrow(Refusal);
  expect(() => run(exportMot, labTrial(1, markers(1)))).toThrow(Refusal);
  expect(() => run(exportMot, plated(ROWS, [{ ...PLATE, type: 7 }]))).toThrow(Refusal);
});
