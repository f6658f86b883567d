import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportClip, readClip } from '../../../src/api';
import { applyEdits } from '../../../src/core/operations/editC3d';
import { buildC3d, floats, ints, latin1, real, type Recipe, texts, word } from '../../support/c3dBytes';
import { openC3d } from '../../support/c3dEditing';
import { useCli } from '../../support/cli';

const { at, copy, json, mocap, read, save } = useCli();
const near = (values: number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));

function convert(line: string) {
  const { status, stderr } = mocap(`convert ${line}`);
  expect(status, stderr).toBe(0);
  const output = line.split(' ')[1];
  return output.endsWith('.c3d') ? openC3d(readFileSync(at(output))) : undefined;
}

/** Frames 11 to 14 at 50 Hz, with a header event on frame 12, another on frame 13, and what vendors add. */
function labTrial(cpu: Recipe['cpu'] = 'intel'): Uint8Array {
  const bytes = buildC3d({
    cpu,
    first: 11,
    last: 14,
    data: [1, 2, 3, 4].flatMap((step) => [step * 100, 200, 300, 0]),
    parameters: {
      'POINT:LABELS': texts('Ferse\xfc'),
      'POINT:UNITS': texts('mm'),
      'POINT:X_SCREEN': texts('-Y'),
      'POINT:Y_SCREEN': texts('+Z'),
      'POINT:LONG_FRAMES': floats(4),
      'TRIAL:CAMERA_RATE': floats(100),
      'SEG:DATA_LIMITS': floats([-1000, -2000, 0, 1000, 3000, 1500], [3, 2]),
      'PROCESSING:Bodymass': floats(71.5),
      'MANUFACTURER:VERSION': ints([2, 16]),
      'EVENT:USED': ints(1),
      'EVENT:LABELS': texts('Foot Off'),
      'EVENT:SUBJECTS': texts('Ann'),
      'EVENT:DESCRIPTIONS': texts('Toe leaves'),
      'EVENT:ICON_IDS': ints([2]),
      'EVENT:TIMES': floats([0, 0.24], [2, 1]),
    },
  });
  bytes.set(word(1, cpu), 300);
  bytes.set(real(0.22, cpu), 304);
  bytes.set(latin1('RHS '), 396);
  return bytes;
}

describe('under a rate that the user states', () => {
  it('events stay on their frames in every output', () => {
    save({ 'in.c3d': labTrial() });
    convert('in.c3d a.csv --table events --rate 200');
    expect(read('a.csv').split('\n').slice(1, 3)).toEqual([
      '12,0.055,RHS,,,',
      '13,0.06,Foot Off,,Ann,Toe leaves',
    ]);
    convert('in.c3d a.json --rate 200');
    const times = ({ events }) => events.map(({ time }) => time);
    expect(times(JSON.parse(read('a.json')))).toEqual([0.055, 0.06]);
    expect(times(json('info in.c3d --rate 200')[0])).toEqual([0.055, 0.06]);
    const { trial } = convert('in.c3d a.c3d --rate 200');
    expect([trial.frameRate.value, times(trial)]).toEqual([200, [0.055, 0.06]]);
  });

  it("the sample's last event stays on frame 401", () => {
    copy('samples/walk.c3d');
    convert('walk.c3d a.csv --table events --rate 200');
    expect(read('a.csv').trimEnd().split('\n').at(-1)).toMatch(/^401,2,/);
  });

  it('the library gives the same times', async () => {
    save({ 'in.c3d': labTrial() });
    const { clip } = await readClip(at('in.c3d'), { frameRate: 200 });
    const { pieces } = await exportClip(clip, 'a.c3d');
    const expected = [
      { frame: 12, time: 0.055 },
      { frame: 13, time: 0.06 },
    ];
    expect(clip).toMatchObject({ events: expected });
    expect(openC3d(Buffer.concat([...pieces])).trial.events).toMatchObject(expected);
  });

  it("the editor's worker filters and moves events at that rate", () => {
    const walk = readFileSync('samples/walk.c3d');
    // 60 Hz at 200 fps is the filter that 30 Hz is at the file's 100.
    const filtered = applyEdits(walk, [{ kind: 'filter', cutoffHz: 60 }], 'utf-8', { frameRate: 200 }).bytes;
    const same = applyEdits(walk, [{ kind: 'filter', cutoffHz: 30 }], 'utf-8').bytes;
    expect(Buffer.from(filtered).equals(same)).toBe(true);
    const move = { kind: 'moveEvent', event: 1, time: 0.065 } as const;
    const moved = applyEdits(labTrial(), [move], 'utf-8', { frameRate: 200 }).bytes;
    expect(openC3d(moved).trial.events[1]).toMatchObject({ frame: 14, time: 0.26 });
  });
});

describe('--fps', () => {
  const xsOf = (file: string) => JSON.parse(read(file)).positions.map(([[x]]) => x);

  it('takes an angle the short way round', () => {
    copy('test/fixtures/cases/angle-wrap.c3d');
    convert('angle-wrap.c3d a.json --fps 200');
    const { positions } = JSON.parse(read('a.json'));
    expect(positions.slice(18, 22).map((frame) => frame[3][2])).toEqual([179, 179.5, -180, -179.5]);
  });

  it.each([
    ['ANGLES', 'rad', [3, -3], [3, 3.0708, 3.14159, -3.0708, -3]],
    ['ANGLES', '', [358, 6], [358, 360, 2, 4, 6]],
    ['SCALARS', 'deg', [-176, 168], [-176, -180, 176, 172, 168]],
    ['FORCES', 'N', [179, -181], [179, 89, -1, -91, -181]],
  ])('interpolates %s in "%s"', (list, unit, xs, expected) => {
    const parameters = {
      'POINT:LABELS': texts('Out'),
      [`POINT:${list}`]: texts('Out'),
      [`POINT:${list.slice(0, -1)}_UNITS`]: texts(unit),
    };
    save({ 'in.c3d': buildC3d({ last: 2, data: xs.flatMap((x) => [x, 1, 1, 0]), parameters }) });
    convert('in.c3d a.json --fps 200');
    // Half a turn can have either sign.
    const folded = (values: number[]) => values.map((x) => (Math.abs(x + Math.PI) < 1e-4 ? -x : x));
    expect(folded(xsOf('a.json'))).toEqual(near(expected));
  });

  it('writes a trial that counts from frame 0', () => {
    copy('test/fixtures/cases/first-frame-0.c3d');
    const before = openC3d(readFileSync(at('first-frame-0.c3d'))).trial;
    const { trial } = convert('first-frame-0.c3d a.c3d --fps 200');
    expect([trial.firstFrame, trial.frameCount]).toEqual([0, before.frameCount * 2 - 1]);
    expect(trial.readPositions(2, 1)).toEqual(before.readPositions(1, 1));
  });
});

describe('segment rotations', () => {
  const pose = (degrees: number, x: number) => {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
    return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, x, 0, 900, 1];
  };
  /** One segment that turns about Z through half a turn, and is lost in the third frame. */
  function segments(): Uint8Array {
    const parameters = {
      'POINT:UNITS': texts('mm'),
      'ROTATION:USED': ints(1),
      'ROTATION:DATA_START': ints(3),
      'ROTATION:RATIO': ints(1),
      'ROTATION:LABELS': texts('pelvis'),
    };
    const data = [...pose(130, 0), 0, ...pose(-110, 200), 0, ...pose(0, 0), -1];
    return buildC3d({ points: 0, last: 3, dataBlock: 3, parameters, data });
  }
  const matricesOf = (flags: string) => {
    save({ 'in.c3d': segments() });
    const { trial, codes } = convert(`in.c3d a.c3d ${flags}`);
    expect([trial.rotations.names, codes]).toEqual([['pelvis'], []]);
    return Array.from({ length: trial.frameCount }, (_, frame) => [...trial.rotations.read(frame, 1)]);
  };

  it('are resampled as rotations, and not into a gap', () => {
    const [first, between, second, beside, lost] = matricesOf('--fps 100');
    expect([first, between, second]).toEqual(
      [pose(130, 0), pose(190, 100), pose(250, 200)].map((m) => near(m, 3)),
    );
    expect([...beside, ...lost].every(Number.isNaN)).toBe(true);
  });

  it('are cropped, scaled and turned', () => {
    const [cos, sin] = pose(-110, 0);
    // From Z up to Y up, (x, y, z) becomes (x, z, -y).
    const turned = [cos, 0, -sin, 0, -sin, 0, -cos, 0, 0, 1, 0, 0, 0.2, 0.9, 0, 1];
    expect(matricesOf('--frames 1:2 --units m --from-up Z --up Y')).toEqual([near(turned)]);
  });
});

describe('a C3D written afresh from a C3D', () => {
  it.each(['intel', 'dec', 'mips'] as const)('keeps all that a %s file holds', (cpu) => {
    save({ 'in.c3d': labTrial(cpu) });
    const { parameters, file, trial } = convert('in.c3d a.c3d --units m');
    expect(parameters.numbers('PROCESSING:BODYMASS')).toEqual([71.5]);
    expect(parameters.find('PROCESSING:BODYMASS').name).toBe('Bodymass');
    expect(parameters.numbers('MANUFACTURER:VERSION')).toEqual([2, 16]);
    expect(parameters.numbers('EVENT:ICON_IDS')).toEqual([2]);
    expect([...parameters.find('POINT:LABELS').data]).toEqual(latin1('Ferse\xfc'));
    expect(file.header.events).toMatchObject([{ label: 'RHS', time: 0.22 }]);
    expect(trial.events[1]).toMatchObject({ time: 0.24, subject: 'Ann', description: 'Toe leaves' });
    expect([trial.unit.value.name, [...trial.readPositions(0, 1)]]).toEqual(['m', near([0.1, 0.2, 0.3])]);
  });

  it('keeps true the parameters that depend on the change', () => {
    save({ 'in.c3d': labTrial() });
    const { parameters, trial } = convert('in.c3d a.c3d --fps 100 --units m --from-up Z --up Y');
    expect(parameters.numbers('POINT:LONG_FRAMES')).toEqual([7]);
    expect(parameters.numbers('TRIAL:CAMERA_RATE')).toEqual([200]);
    expect(parameters.numbers('SEG:DATA_LIMITS')).toEqual(near([-1, 0, -3, 1, 1.5, 2]));
    expect([parameters.string('POINT:X_SCREEN'), parameters.string('POINT:Y_SCREEN')]).toEqual(['+Z', '+Y']);
    expect([trial.firstFrame, ...trial.events.map(({ frame }) => frame)]).toEqual([21, 23, 25]);
  });

  it('states the unit and up axis that the user gives, and moves nothing', () => {
    save({ 'in.c3d': labTrial() });
    const { parameters, trial } = convert('in.c3d a.c3d --from-units cm --from-up Y');
    expect(['UNITS', 'X_SCREEN', 'Y_SCREEN'].map((key) => parameters.string(`POINT:${key}`))).toEqual([
      'cm',
      '+X',
      '+Y',
    ]);
    expect([...trial.readPositions(0, 1)]).toEqual([100, 200, 300]);
  });
});

it.each(['trc', 'mot', 'glb', 'c3d', 'npz', 'csv', 'json'])(
  "a .%s never holds the input's file name",
  (extension) => {
    save({ 'patient-0042.c3d': readFileSync('samples/walk.c3d') });
    convert(`patient-0042.c3d anon.${extension} --frames 0:5`);
    expect(read(`anon.${extension}`)).not.toContain('patient');
    if (['trc', 'mot', 'glb'].includes(extension)) expect(read(`anon.${extension}`)).toContain('anon');
  },
);

it("a folder without subject details loses the inputs' names too", () => {
  save({ 'in/Roe/patient-0042.c3d': labTrial() });
  convert('in out --to trc --remove-subject-details');
  expect(read('out/trial-001.trc')).toContain('trial-001.trc');
});

it.each(['npz', 'npy', 'csv'])('writes no empty .%s for a trial without points', (extension) => {
  save({ 'emg.c3d': buildC3d({ points: 0, channels: 1, last: 2, data: [1, 2] }) });
  const { status, stderr } = mocap(`convert emg.c3d out.${extension}`);
  expect([status, existsSync(at(`out.${extension}`))]).toEqual([1, false]);
  expect(stderr).toContain('has no points');
});
