// The operations that both kinds of clip take, through the command line.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { buildC3d, floats, ints, read, texts } from '../../support/c3dBytes';
import { useCli } from '../../support/cli';

const cli = useCli();
const closeTo = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const times = (length, valueAt) => Array.from({ length }, (_, i) => valueAt(i));

function convert(line) {
  const { status, stderr } = cli.mocap(`convert ${line}`);
  expect(status, stderr).toBe(0);
  return stderr;
}

function jsonOf(input, flags = '') {
  convert(`${input} out.json --force ${flags}`.trim());
  return JSON.parse(cli.read('out.json'));
}

/** A root with a position and Z, X and Y angles, and a joint at 1, 2, 3 with a hinge. */
const bvh = (rows) =>
  [
    'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation',
    'JOINT Arm\n{\nOFFSET 1 2 3\nCHANNELS 1 Zrotation\nEnd Site\n{\nOFFSET 1 0 0\n}\n}\n}',
    `MOTION\nFrames: ${rows.length}\nFrame Time: 0.01`,
    ...rows.map((row) =>
      row.map((value) => (typeof value === 'number' ? value.toFixed(6) : value)).join(' '),
    ),
    '',
  ].join('\n');
const rowsOf = (name) =>
  cli
    .read(name)
    .trim()
    .split('\n')
    .slice(18)
    .map((line) => line.split(' ').map(Number));

function trc(names, frames) {
  const header = [
    'PathFileType\t4\t(X/Y/Z)\ta.trc',
    'DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits',
    `100\t100\t${frames.length}\t${names.length}\tmm`,
    `Frame#\tTime\t${names.join('\t\t\t')}`,
    `\t\t${names.map((_, i) => `X${i + 1}\tY${i + 1}\tZ${i + 1}`).join('\t')}`,
    '',
  ];
  return [...header, ...frames.map((frame, i) => [i + 1, i / 100, ...frame.flat()].join('\t')), ''].join(
    '\n',
  );
}

describe('filter', () => {
  const noisy = (i) => 100 * Math.sin((2 * Math.PI * i) / 100) + (i % 7 === 0 ? 10 : 0);
  // SciPy's filtfilt(*butter(2, 6, fs=100), x) at 90, 100 and 110.
  const FILTERED = [-57.26423509, 1.41192296, 60.14718496];
  const sampled = (values) => [values[90], values[100], values[110]];

  it('smooths a position, and a hinge across its wrap, in the text of a BVH', () => {
    const wrapped = (angle) => (angle > 180 ? angle - 360 : angle);
    cli.save({ 'a.bvh': bvh(times(200, (i) => [noisy(i), 5, 0, 10, 20, 30, wrapped(150 + noisy(i))])) });
    convert('a.bvh b.bvh --filter 6');
    const rows = sampled(rowsOf('b.bvh'));
    rows.forEach((row, i) =>
      expect(row).toEqual(closeTo([FILTERED[i], 5, 0, 10, 20, 30, wrapped(150 + FILTERED[i])])),
    );
  });

  it('smooths a rotation that passes through gimbal lock, however its angles are spelt', () => {
    const angles = (i) => {
      const [z, x, y] = [
        40 * Math.sin((2 * Math.PI * i) / 100),
        80 + 15 * Math.sin((2 * Math.PI * i) / 70),
        i % 7 ? 0 : 5,
      ];
      return x > 90 ? [z + 180, 180 - x, y - 180] : [z, x, y];
    };
    cli.save({ 'a.bvh': bvh(times(200, (i) => [0, 0, 0, ...angles(i), 0])) });
    convert('a.bvh b.bvh --filter 6');
    const { positions } = jsonOf('b.bvh');
    // SciPy's filtfilt of Rotation.from_euler('ZXY', …).as_quat(), applied to (1, 2, 3).
    expect(positions[80][1]).toEqual(closeTo([-1.05825713, -3.03839478, 1.910039]));
    expect(positions[100][1]).toEqual(closeTo([1.03475404, -2.85895784, 2.18074394]));
  });

  it('smooths the markers of a TRC', () => {
    cli.save({
      'a.trc': trc(
        ['A'],
        times(200, (i) => [[noisy(i), 5, 7]]),
      ),
    });
    convert('a.trc b.trc --filter 6');
    expect(sampled(jsonOf('b.trc').positions).map(([[x]]) => x)).toEqual(closeTo(FILTERED));
  });
});

describe('fill', () => {
  // A natural spline through (0, 0), (1, 1), (3, 27) and (4, 64) is 7.25 at 2.
  const CUBES = [0, 1, 'nan', 27, 64];

  it('mends the values that a BVH lacks, and no others', () => {
    const turns = [170, 175, 'nan', -175, -170];
    const rows = CUBES.map((x, i) => [x, i === 2 ? 'nan' : 5, 0, turns[i], 0, 0, 3]);
    cli.save({ 'a.bvh': bvh(rows) });
    cli.mocap('convert a.bvh b.bvh --fill spline');
    expect(cli.read('b.bvh')).toBe(bvh(rows.with(2, [7.25, 5, 0, 180, 0, 0, 3])));
  });

  const amc = (frames) =>
    `:DEGREES\n${frames.map(([number, ...lines]) => `${number}\n${lines.join('\n')}\n`).join('')}`;
  const asf = [
    ':units\nlength 1\nangle deg\n:root\norder TX TY TZ RX RY RZ\naxis XYZ\nposition 0 0 0\norientation 0 0 0',
    ':bonedata\nbegin\nid 1\nname arm\ndirection 1 0 0\nlength 1\naxis 0 0 0 XYZ\ndof rz\nend',
    ':hierarchy\nbegin\nroot arm\nend\n',
  ].join('\n');
  const frame = (number) => [number, `root ${number}.00 0.00 0.00 0.00 0.00 0.00`, `arm ${number}0.00`];

  it('adds the frames that an AMC skips, unless the gap is too long', () => {
    cli.save({ 'a.asf': asf, 'a.amc': amc([1, 2, 4, 5, 9, 10].map(frame)) });
    convert('a.amc b.amc --skeleton a.asf --fill spline --longest-gap 2');
    expect(cli.read('b.amc')).toBe(amc([1, 2, 3, 4, 5, 9, 10].map(frame)));
  });

  it('gives a bone the line that it lacks', () => {
    cli.save({ 'a.asf': asf, 'a.amc': amc([frame(1), frame(2), frame(3).slice(0, 2), frame(4)]) });
    cli.mocap('convert a.amc b.amc --skeleton a.asf --fill spline');
    expect(
      cli
        .read('b.amc')
        .match(/(?<=^arm ).*/gm)
        .map(Number),
    ).toEqual(closeTo([10, 20, 30, 40]));
  });

  it('fills a TRC', () => {
    cli.save({
      'a.trc': trc(
        ['A'],
        CUBES.map((x) => [x === 'nan' ? ['', '', ''] : [x, 5, 7]]),
      ),
    });
    expect(jsonOf('a.trc', '--fill spline').positions[2]).toEqual([closeTo([7.25, 5, 7])]);
  });
});

describe('a walk along X, with Z up', () => {
  const NAMES = ['LASI', 'RASI', 'LTOE', 'RTOE', 'RBAK'];
  const pose = (i) => [
    [500 + 10 * i, 300, 1200],
    [520 + 10 * i, 100, 1210],
    [600, 310, 300],
    [400, 90, 320],
    [450 + 10 * i, 150, 1600],
  ];
  const walk = (flags, frames = times(5, pose)) => {
    cli.save({ 'a.trc': trc(NAMES, frames) });
    return jsonOf('a.trc', `--from-up Z ${flags}`);
  };

  it('is mirrored across its path, and a marker without a partner takes the other name', () => {
    const { names, positions } = walk('--mirror');
    expect(names).toEqual(['LASI', 'RASI', 'LTOE', 'RTOE', 'LBAK']);
    expect(positions[0]).toEqual([
      [520, -100, 1210],
      [500, -300, 1200],
      [400, -90, 320],
      [600, -310, 300],
      [450, -150, 1600],
    ]);
  });

  it('starts with its pelvis over the origin and its toe on the floor', () => {
    const [first] = walk('--centre --floor').positions;
    expect([first[0], first[2]]).toEqual([
      [-10, 100, 900],
      [90, 110, 0],
    ]);
  });

  it('is held in place, without a jump where a pelvis marker is missing', () => {
    const frames = times(5, (i) => (i === 2 ? pose(i).with(1, ['', '', '']) : pose(i)));
    const { positions } = walk('--in-place', frames);
    expect(positions.map(([hip]) => hip)).toEqual(times(5, () => [500, 300, 1200]));
    expect(positions[4][2]).toEqual([560, 310, 300]);
  });
});

describe('a trial with a force plate', () => {
  const LOADS = {
    1: [30, -20, 600, 40, -70, 900],
    2: [30, -20, 600, 9000, -7000, 900],
    3: [10, 20, -5, -15, 100, 150, 170, 180],
  };
  function save(type) {
    const loads = LOADS[type] ?? LOADS[2];
    const markers = [
      [500, 300, 1000, 0],
      [520, 100, 1000, 0],
      [10, 20, 30, 0],
    ].flat();
    const recipe = {
      points: 3,
      channels: loads.length + 2,
      last: 2,
      data: times(2, () => [...markers, ...loads, 1, 2]).flat(),
      parameters: {
        'POINT:LABELS': texts('LASI', 'RASI', 'LKneeAngles'),
        'POINT:UNITS': texts('mm'),
        'ANALOG:LABELS': texts(...loads.map((_, i) => `F${i}`), 'L_Soleus', 'R_Soleus'),
        'FORCE_PLATFORM:USED': ints(1),
        'FORCE_PLATFORM:TYPE': ints(type),
        'FORCE_PLATFORM:CHANNEL': ints(loads.map((_, i) => i + 1)),
        'FORCE_PLATFORM:CORNERS': floats([800, 0, 100, 800, 400, 100, 200, 400, 100, 200, 0, 100], [3, 4, 1]),
        'FORCE_PLATFORM:ORIGIN': floats([12, 21, -40]),
        'FORCE_PLATFORM:CAL_MATRIX': floats(
          times(36, (i) => (i % 7 ? i / 1000 : 1)),
          [6, 6, 1],
        ),
        'EVENT:USED': ints(4),
        'EVENT:CONTEXTS': texts('Left', 'General', 'Right', 'General'),
        'EVENT:LABELS': texts('Foot Strike', 'RHS', 'RTO', 'Start'),
        'EVENT:TIMES': floats([0, 0, 0, 0, 0, 0.02, 0, 0.02], [2, 4]),
      },
    };
    cli.save({ 'a.c3d': buildC3d(recipe) });
  }
  function plateAfter(flags) {
    convert(`a.c3d b.c3d --from-up Z ${flags}`);
    const [before, after] = ['a.c3d', 'b.c3d'].map((name) => jsonOf(name).forcePlates[0]);
    return [before, after].map(({ force, centreOfPressure }) => [...force[0], ...centreOfPressure[0]]);
  }

  it.each([1, 2, 3, 4])('of type %i has its force and centre of pressure mirrored', (type) => {
    save(type);
    const [before, after] = plateAfter('--mirror');
    expect(after).toEqual(
      closeTo(
        before.map((value, i) => (i % 3 === 1 ? -value : value)),
        2,
      ),
    );
  });

  it('has its events and muscles change sides, and its model outputs emptied', () => {
    save(2);
    const { events, analog, positions } = jsonOf('a.c3d', '--from-up Z --mirror');
    expect(events.map(({ context, label }) => `${context} ${label}`)).toEqual([
      'Right Foot Strike',
      'General LHS',
      'Left LTO',
      'General Start',
    ]);
    expect(analog.values.slice(-2)).toEqual([
      [2, 2],
      [1, 1],
    ]);
    expect(positions[0][2]).toBeNull();
  });

  it('takes the plate along, to the origin and the floor', () => {
    save(2);
    const [before, after] = plateAfter('--centre --floor');
    expect(after).toEqual(
      closeTo(
        before.map((value, i) => value - [0, 0, 0, 510, 200, 100][i]),
        2,
      ),
    );
  });

  it('keeps the channels but not the plate when held in place', () => {
    save(2);
    expect(convert('a.c3d b.c3d --from-up Z --in-place')).toContain('Force plates cannot follow');
    const { trial } = read(readFileSync(cli.at('b.c3d')));
    expect([trial.forcePlates.length, trial.analog.channels.length]).toEqual([0, 8]);
  });

  it('is not mirrored if the plate is of an unknown type', () => {
    save(5);
    expect(cli.mocap('convert a.c3d b.c3d --mirror').stderr).toContain('Force plate 1 cannot be mirrored');
  });
});

it('mirrors, centres and grounds an array of joints', () => {
  cli.copy('samples/walk.bvh');
  convert('walk.bvh a.npz --frames 0:30');
  convert('a.npz b.npz --from-up Y --mirror --in-place --centre --floor --filter 6');
  const [before, after] = ['a.npz', 'b.npz'].map((name) => jsonOf(name));
  expect(after.positions.map(([[x, , z]]) => Math.hypot(x, z))).toEqual(closeTo(times(30, () => 0)));
  const heightOf = ({ names, positions: [first] }, name) => first[names.indexOf(name)][1] - first[0][1];
  expect(heightOf(after, 'LeftFoot')).toBeCloseTo(heightOf(before, 'RightFoot'), 1);
});
