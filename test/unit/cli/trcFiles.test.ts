import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useCli } from '../../support/cli';

const { mocap, save, read, copy } = useCli();
const fixture = (name: string) => readFileSync(`test/fixtures/cases/${name}.trc`, 'utf8');

/** The file as JSON, and the codes that `check` gives it. */
function opened(text: string) {
  save({ 'in.trc': text });
  expect(mocap('convert in.trc out.json --force')).toMatchObject({ status: 0 });
  const { stdout } = mocap('check in.trc');
  return { ...JSON.parse(read('out.json')), codes: stdout.match(/\btrc-[a-z-]+/g) ?? [] };
}

/** HEAD and LASI, with HEAD's x counting the rows from 10. */
function trc({
  rate = 100,
  times = ['0.00', '0.01', '0.02'] as (string | number)[],
  numbers = times.map((_, row) => row + 1),
  names = 'Frame#\tTime\tHEAD\t\t\tLASI',
}) {
  return [
    'DataRate\tNumFrames\tNumMarkers\tUnits',
    `${rate}\t${times.length}\t2\tmm`,
    names,
    '\t\tX1\tY1\tZ1\tX2\tY2\tZ2',
    ...times.map((time, row) => `${numbers[row]}\t${time}\t${10 + row}\t1600\t30\t40\t900\t60`),
  ].join('\n');
}
const timesOf = (count: number, timeAt: (row: number) => string | number) =>
  Array.from({ length: count }, (_, row) => timeAt(row));
// prettier-ignore
const FIRST_FRAME = [[10, 1600, 30], [40, 900, 60]];

describe('columns', () => {
  test('a point that parts thousands leaves the commas of its row decimal', () => {
    const text = trc({ times: ['0', '0,01', '0,02'] }).replaceAll('1600\t30', '1.600,5\t30,125');
    expect(opened(text).positions[0][0]).toEqual([10, 1600.5, 30.125]);
  });

  test.each(['1,600.5', '1.600,5', '1\u00a0600,5', "1'600.5"])(
    'a spreadsheet may save a value as %s',
    (value) => {
      const { positions, codes } = opened(trc({}).replaceAll('1600', value));
      expect([positions[0][0], codes]).toEqual([[10, 1600.5, 30], []]);
    },
  );

  test('a file that is cut within a number does not take its first digits for a position', () => {
    const whole = trc({});
    const { positions, codes } = opened(whole.slice(0, whole.indexOf('11\t1600\t30') + '11\t1600\t3'.length));
    expect(positions).toEqual([FIRST_FRAME, [null, null]]);
    expect(codes).toEqual(['trc-frame-count', 'trc-row-length']);
  });

  test.each(['\t', ',', ';'])(
    'a gap stays in place when an unnamed point follows, parted by %j',
    (separator) => {
      const { names, positions, codes } = opened(fixture('unnamed-fills-gap').replaceAll('\t', separator));
      expect([names, codes]).toEqual([['HEAD', 'LASI', ''], []]);
      expect(positions[0]).toEqual([...FIRST_FRAME, null]);
      expect(positions[1]).toEqual([null, [41, 900, 60], [700, 20, 800]]);
    },
  );

  test('whole triples after the markers are unnamed points', () => {
    const extra = opened(fixture('unnamed-extra'));
    expect([extra.positions[0], extra.codes]).toEqual([[...FIRST_FRAME, [700, 20, 800]], []]);
    const only = opened(fixture('unnamed-only'));
    // prettier-ignore
    expect([only.positions, only.codes]).toEqual([
      [[[700, 20, 800], null], [[701, 20, 800], [5, 6, 7]], [[702, 20, 800], null]],
      [],
    ]);
  });

  test.each(
    Object.entries({
      Times: fixture('times-label'),
      'names parted by spaces': fixture('names-by-spaces'),
      'single spaces': trc({ names: 'Frame#\tTime\tHEAD LASI' }),
      'a tab after the frame alone': trc({ names: 'Frame#\tTime HEAD  LASI' }),
      'a spaced frame label': trc({ names: 'Frame # Time HEAD LASI' }),
      'a unit after Time': trc({ names: 'Frame\tTime (s)\tHEAD\t\t\tLASI' }),
      'another language': trc({ names: 'Frame#\tZeit\tHEAD\t\t\tLASI' }),
      'a blank time label': trc({ names: 'Frame#\t\tHEAD\t\t\tLASI' }),
      'no time label': trc({ names: 'Frame#\tHEAD\tLASI' }),
      'each name three times': trc({ names: 'Frame#\tTime\tHEAD\tHEAD\tHEAD\tLASI\tLASI\tLASI' }),
      'a name for each axis': trc({ names: 'Frame#\tTime\tHEAD_x\tHEAD_y\tHEAD_z\tLASI_x\tLASI_y\tLASI_z' }),
      'a spare tab after the time': trc({}).replace(/\t(1\d\t1600)/g, '\t\t$1'),
    }),
  )('finds two markers in a file with %s', (_, text) => {
    const { names, positions, codes } = opened(text);
    expect([names, positions[0], codes]).toEqual([['HEAD', 'LASI'], FIRST_FRAME, []]);
  });

  test.each(['Frame#\tTime\tTop Head\t\t\tL ASIS', 'Frame# Time Top Head   L ASIS'])(
    'names keep their own spaces in %j',
    (names) => expect(opened(trc({ names })).names).toEqual(['Top Head', 'L ASIS']),
  );

  test('a Plug-in Gait angle is no marker', () => {
    save({ 'in.trc': trc({ names: 'Frame#\tTime\tInferiorAngle\t\t\tLKneeAngles' }) });
    mocap('convert in.trc out.trc --normalize');
    expect(read('out.trc').split('\n')[3].trim()).toBe('Frame#\tTime\tInferiorAngle');
  });

  test.each([
    ['\tmm', '\trad', /angles, not positions/],
    ['X1\tY1\tZ1\tX2\tY2\tZ2', 'X1\tY1\tX2\tY2\tX3\tY3', /2 columns for each marker/],
  ])('refuses a file in which %j is %j', (from, to, reason) => {
    save({ 'in.trc': trc({}).replace(from, to) });
    expect(mocap('convert in.trc out.json')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(reason),
    });
  });
});

describe('the rate', () => {
  test.each([
    ['an even Time column', fixture('rate-against-time'), 25],
    ['one whose last step is short', trc({ rate: 250, times: [0, 0.04, 0.08, 0.12, 0.16, 0.168] }), 25],
    ['one that is rounded', trc({ times: timesOf(50, (row) => (row / 60).toFixed(3)) }), 60],
    ['one that drifts slowly', trc({ rate: 59, times: timesOf(300, (row) => row / 59.94) }), 59.94],
    ['the mean of an uneven one', trc({ rate: 30, times: [0, 0.07, 0.2, 0.26, 0.45, 0.5] }), 10],
    [
      'DataRate, if a rounded step was added up',
      trc({ rate: 60, times: timesOf(200, (row) => (row * 17) / 1000) }),
      60,
    ],
    ['DataRate, if Time restarts', trc({ times: [0, 0.01, 0.02, 0.03, 0.04, 0, 0.01] }), 100],
    ['DataRate, if Time counts frames', trc({ times: [1, 2, 3] }), 100],
  ])('comes from %s, with a warning', (_, text, frameRate) => {
    expect(opened(text)).toMatchObject({ frameRate, codes: ['trc-rate'] });
  });

  test.each([
    ['rounded to hundredths', timesOf(40, (row) => (row / 120).toFixed(2)), 0],
    ['spread over one frame too many', timesOf(40, (row) => (row * 40) / 39 / 120), 0],
    ['in milliseconds', timesOf(40, (row) => 500 + row / 0.12), 0.5],
    ['all zero', timesOf(40, () => 0), 0],
  ])('stays at DataRate for times %s', (_, times, startTime) => {
    expect(opened(trc({ rate: 120, times }))).toMatchObject({ frameRate: 120, startTime, codes: [] });
  });
});

describe('the clock', () => {
  const LATE = trc({ times: timesOf(9, (row) => (0.4 + row / 100).toFixed(2)) });
  /** Each row's time and first value. */
  const rowsOf = (name: string) =>
    read(name)
      .split('\n')
      .filter((line) => /^\d+[\t,]/.test(line) && !line.includes('mm'))
      .map((line) => line.split(/[\t,]/).slice(1, 3).map(Number));

  test.each(['trc', 'csv'])('is kept in a .%s that is cropped and resampled', (extension) => {
    save({ 'in.trc': LATE });
    mocap(`convert in.trc all.${extension}${extension === 'trc' ? ' --normalize' : ''}`);
    expect(rowsOf(`all.${extension}`).at(0)).toEqual([0.4, 10]);
    mocap(`convert in.trc part.${extension} --frames 3:8 --fps 50`);
    // prettier-ignore
    expect(rowsOf(`part.${extension}`)).toEqual([[0.43, 13], [0.45, 15], [0.47, 17]]);
  });

  test.each(['c3d', 'npz'])('comes back from a .%s', (extension) => {
    save({ 'in.trc': LATE });
    mocap(`convert in.trc between.${extension}`);
    mocap(`convert between.${extension} out.trc --from-up y`);
    expect(rowsOf('out.trc').at(-1)).toEqual([0.48, 18]);
  });

  test('may start below zero, and at frame 0', () => {
    save({ 'in.trc': trc({ times: [-0.01, 0, 0.01], numbers: [0, 1, 2] }) });
    mocap('convert in.trc out.trc --normalize');
    expect(rowsOf('out.trc').map(([time]) => time)).toEqual([-0.01, 0, 0.01]);
  });

  test('of a part agrees with that of the whole, in a C3D that counts from frame 0', () => {
    copy('test/fixtures/cases/first-frame-0.c3d');
    mocap('convert first-frame-0.c3d all.trc');
    mocap('convert first-frame-0.c3d part.trc --frames 1:3');
    expect(rowsOf('part.trc')).toEqual(rowsOf('all.trc').slice(1, 3));
    expect(rowsOf('part.trc').map(([time]) => time)).toEqual([0, 0.01]);
  });

  test('runs on through rows that are missing', () => {
    const { positions, codes } = opened(trc({ times: [0, 0.01, 0.04, 0.05], numbers: [1, 2, 5, 6] }));
    expect(positions.map(([head]) => head?.[0])).toEqual([10, 11, undefined, undefined, 12, 13]);
    expect(codes).toEqual(['trc-frame-number']);
  });

  test('of a cropped and resampled TRC starts with that of the MOT', () => {
    copy('samples/walk.c3d');
    mocap('convert walk.c3d part.trc --frames 101:200 --fps 30');
    mocap('convert walk.c3d part.mot --frames 101:200');
    const forces = read('part.mot').split('endheader\n')[1].split('\n');
    expect([rowsOf('part.trc')[0][0], parseFloat(forces[1])]).toEqual([1.01, 1.01]);
  });
});
