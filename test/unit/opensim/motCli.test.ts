import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exportClip, parseClip } from '../../../src/api';
import { buildC3d, floats, ints, texts } from '../../support/c3dBytes';
import { useCli } from '../../support/cli';

const { copy, mocap, read, save } = useCli();

const rowsOf = (text: string): number[][] =>
  text
    .trim()
    .split('\n')
    .slice(7)
    .map((line) => line.split('\t').slice(1).map(Number));

/** Each row is a force, a point and a torque. */
function mot(name: string, flags = '') {
  const { status, stderr } = mocap(`convert ${name} out.mot --force --from-up +z ${flags}`.trim());
  expect(status, stderr).toBe(0);
  const rows = rowsOf(read('out.mot'));
  return { rows, upward: rows.map((row) => row[1]), stderr };
}

const close = (values: number[]) => values.map((value) => expect.closeTo(value, 4));
const times = (count: number, value: number): number[] => Array(count).fill(value);

/** Saves a 400 by 600 mm plate around (0, 0, 0) whose axes are the lab's, with a row of channels a frame. */
function savePlate(rows: number[][], { type = 2, units = '', metres = 0.001, ...parameters } = {}) {
  const channels = rows[0].length;
  const corners = [0.2, 0.3, 0, -0.2, 0.3, 0, -0.2, -0.3, 0, 0.2, -0.3, 0].map((value) => value / metres);
  const bytes = buildC3d({
    points: 0,
    channels,
    last: rows.length,
    data: rows.flat(),
    parameters: {
      'POINT:UNITS': texts(metres === 1 ? 'm' : 'mm'),
      'ANALOG:UNITS': texts(...units.split(',')),
      'FORCE_PLATFORM:USED': ints(1),
      'FORCE_PLATFORM:TYPE': ints([type]),
      'FORCE_PLATFORM:CORNERS': floats(corners, [3, 4, 1]),
      'FORCE_PLATFORM:ORIGIN': floats([0, 0, 0], [3, 1]),
      'FORCE_PLATFORM:CHANNEL': ints([1, 2, 3, 4, 5, 6, 7, 8].slice(0, channels), [channels, 1]),
      ...parameters,
    },
  });
  save({ 'in.c3d': bytes });
}

describe('the baseline', () => {
  const CASE = 'test/fixtures/cases/baseline-60N.c3d';
  const NAMED = { 'FORCE_PLATFORM:ZERO': ints([1, 10]) };
  const levels = (values: number[]) => [...new Set(values)];

  test.each([
    ['', [0, 700]],
    ['--remove-baseline', [0, 700]],
    ['--keep-baseline', [60, 760]],
    ['--frames 25:40', [700]],
    ['--frames 25:40 --fps 50', [700]],
    ['--frames 25:40 --keep-baseline', [760]],
  ])('with "%s" leaves %j', (flags, expected) => {
    copy(CASE);
    const { upward } = mot('baseline-60N.c3d', flags);
    expect(levels(upward.map(Math.round))).toEqual(expected);
  });

  test.each([
    ['', 0],
    [' --keep-baseline', 60],
  ])('in a folder with "%s" leaves %d N', (flags, newtons) => {
    save({ 'trials/a.c3d': readFileSync(CASE) });
    expect(mocap(`convert trials out --to mot${flags}`).status).toBe(0);
    expect(rowsOf(read('out/a.mot'))[0][1]).toBe(newtons);
  });

  test.each([
    [{}, 0],
    [{ removeBaseline: false }, 60],
  ])('in the library with %j leaves %d N', async (options, newtons) => {
    const { clip } = await parseClip('a.c3d', readFileSync(CASE));
    const { pieces } = await exportClip(clip, 'a.mot', options);
    expect(rowsOf(Buffer.concat([...pieces]).toString())[0][1]).toBe(newtons);
  });

  test.each([
    ['out.mot --keep-baseline --remove-baseline', 'cannot be used with'],
    ['out.json --keep-baseline', '--keep-baseline needs .mot'],
    ['out.json --remove-baseline', '--remove-baseline needs .mot'],
  ])('refuses %s', (rest, message) => {
    copy(CASE);
    expect(mocap(`convert baseline-60N.c3d ${rest}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test.each(['', '--units m'])('is not the zeros that pad a trial, with "%s"', (flags) => {
    const stored = [0, ...times(60, 22), ...times(20, 722), ...times(17, 22), 0, 0];
    savePlate(
      stored.map((value) => [0, 0, value, 0, 0, 0]),
      { 'FORCE_PLATFORM:ZERO': ints([1, 1]) },
    );
    expect(mot('in.c3d', flags).upward).toEqual([...times(61, 0), ...times(20, 700), ...times(19, 0)]);
  });

  test.each(['', '--keep-baseline', '--keep-baseline --units m'])(
    'leaves a step upright and no load where the recording stops early, with "%s"',
    (flags) => {
      const recorded = (newtons: number) => [0, 0, newtons, 0, 0, 0].map((value) => value + 2048);
      savePlate([...[...times(20, 0), ...times(20, 700)].map(recorded), ...Array(60).fill(times(6, 0))], {
        'ANALOG:OFFSET': ints(times(6, 2048)),
      });
      const { upward, stderr } = mot('in.c3d', flags);
      expect(upward).toEqual([...times(20, 0), ...times(20, 700), ...times(60, 0)]);
      expect(stderr).toContain('has no value in 60 samples');
    },
  );

  const step = (offset: number) => [...times(80, offset), ...times(20, offset + 700)];
  const sway = Array.from({ length: 200 }, (_, i) => 350 + Math.round(300 * Math.cos(i / 16)));
  test.each([
    ['no named frames', step(60), {}, 60],
    ['a reversed force', step(60).map((value) => -value), {}, 60],
    ['someone on the named frames', step(30).reverse(), NAMED, 30],
    [
      'a step that begins in the named frames',
      [...times(9, 30), ...times(20, 230), ...times(70, 30)],
      NAMED,
      30,
    ],
    ['named frames that differ from the rest', [...times(10, 20), ...step(35)], NAMED, 20],
    ['a large offset that pulls', step(-212), {}, -212],
    ['a large offset under a treadmill belt', [...times(35, -100), ...times(65, 600)], {}, -100],
    ['a large offset that presses', step(150), {}, 150],
    ['someone standing throughout', times(100, 700), NAMED, 0],
    ['a child standing throughout', times(100, 120), NAMED, 0],
    ['one foot, then both', [...times(80, 200), ...times(20, 400)], NAMED, 0],
    ['weight that shifts between the feet', sway, {}, 0],
    ['one sample of a foot strike', [60, ...times(99, 700)], {}, 0],
  ])('with %s', (_, stored, parameters, offset) => {
    savePlate(
      stored.map((value) => [0, 0, value, 0, 0, 0]),
      parameters,
    );
    const sign = Math.max(...stored) < 0 ? -1 : 1;
    expect(mot('in.c3d').upward).toEqual(stored.map((value) => sign * value - offset));
  });

  test('does not reverse the steps when it is kept', () => {
    const stored = [...times(97, -212), ...times(3, 440)];
    savePlate(stored.map((value) => [0, 0, value, 0, 0, 0]));
    expect(mot('in.c3d', '--keep-baseline').upward).toEqual(stored);
  });

  test('is taken from the moments too, and passes over missing samples', () => {
    const empty = [3, 4, 60, 5000, 6000, 700];
    savePlate([times(6, NaN), ...Array(20).fill(empty), [3, 4, 560, 55_000, -19_000, 2700]], NAMED);
    expect(mot('in.c3d').rows.at(-1)).toEqual(close([0, 500, 0, 0.05, 0, -0.1, 0, 2, 0]));
  });
});

describe('channel units', () => {
  // 500 N at (50, 100) mm with a free moment of 2 N·m.
  const WRITTEN = close([0, 500, 0, 0.05, 0, -0.1, 0, 2, 0]);
  const wrench = (newtons: number, newtonMetres: number) => [
    ...[0, 0, 500 / newtons],
    ...[50, -25, 2].map((value) => value / newtonMetres),
  ];
  const unitsOf = (force: string, moment: string) => [force, force, force, moment, moment, moment].join();

  test('N·m give what N·mm give, in a MOT, the JSON and a copy in another unit', () => {
    copy('test/fixtures/cases/moments-Nm.c3d', 'test/fixtures/cases/moments-Nmm.c3d');
    mocap('convert moments-Nm.c3d m.c3d --units m');
    mocap('convert moments-Nm.c3d cm.c3d --units cm');
    // 105 N·m over 700 N is 150 mm from the middle of a plate that spans 0 to 500 mm.
    for (const name of ['moments-Nm.c3d', 'moments-Nmm.c3d', 'm.c3d', 'cm.c3d']) {
      expect(mot(name).rows[60], name).toEqual(close([0, 700, 0, 0.25, 0, -0.4, 0, 5, 0]));
    }
    mocap('convert moments-Nm.c3d out.json');
    expect(JSON.parse(read('out.json')).forcePlates[0].centreOfPressure[60]).toEqual([250, 400, 0]);
  });

  test.each([
    ['N', 'N.m', 1, 1],
    ['newton', 'newton millimeter', 1, 0.001],
    ['Newtons', 'N\xb7cm', 1, 0.01],
    ['kN', 'kN*m', 1000, 1000],
    ['lb', 'in-lb', 4.448222, 0.11298483],
    ['lbf', 'lbf ft', 4.448222, 1.355818],
    ['V', 'V', 1, 0.001],
    // The label is wrong: Vicon Workstation's moments are in N·mm.
    ['N', 'Nm', 1, 0.001],
  ])('%s and %s', (force, moment, newtons, newtonMetres) => {
    savePlate([wrench(newtons, newtonMetres)], { units: unitsOf(force, moment) });
    expect(mot('in.c3d').rows[0].map((value) => Number(value.toPrecision(5)))).toEqual(WRITTEN);
  });

  test.each([
    ['right', 0.001],
    ['left over from a conversion', 1],
  ])('Nmm beside points in metres, when it is %s', (_, newtonMetres) => {
    savePlate([wrench(1, newtonMetres)], { units: unitsOf('N', 'Nmm'), metres: 1 });
    expect(mot('in.c3d').rows[0]).toEqual(WRITTEN);
  });

  test('unnamed N·m show in a moving load that never leaves the sensor', () => {
    savePlate([wrench(1, 1), [0, 0, 500, 20, 10, 0]], { units: unitsOf('V', 'V') });
    expect(mot('in.c3d').rows[0]).toEqual(WRITTEN);
  });

  test('type 1 has a centre of pressure in its own unit', () => {
    savePlate([[0, 0, 500, 5, 10, 2]], { type: 1, units: 'N,N,N,cm,cm,Nm' });
    expect(mot('in.c3d').rows[0]).toEqual(WRITTEN);
  });

  test.each([
    ['no entries', floats([], [6, 6, 0])],
    ['zeros', floats(times(36, 0), [6, 6, 1])],
  ])('a type 4 matrix of %s is the identity', (_, matrix) => {
    savePlate([wrench(1, 1)], { type: 4, units: unitsOf('N', 'Nm'), 'FORCE_PLATFORM:CAL_MATRIX': matrix });
    expect(mot('in.c3d').rows[0]).toEqual(WRITTEN);
  });
});

describe('a Kistler plate', () => {
  // With sensors at (±100, ±200), these put 400 N at (50, 100) mm.
  const SENSORS = [0, 0, 0, 0, 225, 75, 25, 75];
  const ORIGIN = { 'FORCE_PLATFORM:ORIGIN': floats([100, 200, 0], [3, 1]) };

  test('is corrected by FPCOPPOLY, in any unit', () => {
    // Each term of x's error is 1 mm at this point, and each of y's is −2 mm.
    const forX = [8e-14, 8e-10, 8e-6, 2e-10, 2e-6, 0.02];
    const forY = [-3.2e-13, -8e-10, -2e-6, -3.2e-9, -8e-6, -0.02];
    const polynomial = { 'FORCE_PLATFORM:FPCOPPOLY': floats([...forX, ...forY], [6, 2, 1]) };
    savePlate([SENSORS], { type: 3, ...ORIGIN, ...polynomial });
    mocap('convert in.c3d m.c3d --units m');
    for (const name of ['in.c3d', 'm.c3d']) {
      expect(mot(name).rows[0], name).toEqual(close([0, 400, 0, 0.044, 0, -0.112, 0, 0, 0]));
    }
  });

  test('may be in kilonewtons', () => {
    savePlate([SENSORS.map((value) => value / 1000)], {
      type: 3,
      units: Array(8).fill('kN').join(),
      ...ORIGIN,
    });
    expect(mot('in.c3d').rows[0]).toEqual(close([0, 400, 0, 0.05, 0, -0.1, 0, 0, 0]));
  });

  test('is refused without the spacing of its sensors', () => {
    savePlate([SENSORS], { type: 3 });
    expect(mocap('convert in.c3d out.mot')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no sensor spacing'),
    });
  });
});
