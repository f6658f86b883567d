import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildC3d, floats, read, texts } from '../../support/c3dBytes';
import { openC3d } from '../../support/c3dEditing';
import { useCli } from '../../support/cli';

const cli = useCli();

function convert(input, flags = '') {
  const { status, stderr } = cli.mocap(`convert ${input} out.json --force ${flags}`.trim());
  expect(status, stderr).toBe(0);
  const clip = JSON.parse(cli.read('out.json'));
  return { ...clip, stderr, first: clip.positions.map(([point]) => point) };
}

const gapIndices = (track) => track.flatMap((position, index) => (position ? [] : [index]));
const near = (values) => values.map((value) => expect.closeTo(value, 2));

// Its first marker moves along x at 5 mm a frame, and is 0, 0, 0 at indices 28 to 31.
const onLine = (index) => near([1000 + 5 * index, 500, 100]);

it('takes zeros for a gap when it filters, fills, resamples, exports and checks', () => {
  cli.copy('test/fixtures/cases/zero-gap.c3d');
  const filtered = convert('zero-gap.c3d', '--filter 6').first;
  expect(filtered).toEqual(filtered.map((_, index) => (index >= 28 && index <= 31 ? null : onLine(index))));
  expect(convert('zero-gap.c3d', '--fill spline --filter 6').first).toEqual(
    filtered.map((_, index) => onLine(index)),
  );
  expect(gapIndices(convert('zero-gap.c3d', '--fps 200').first)).toEqual([
    55, 56, 57, 58, 59, 60, 61, 62, 63,
  ]);
  cli.mocap('convert zero-gap.c3d out.trc');
  expect(cli.read('out.trc').match(/NaN\tNaN\tNaN/g)).toHaveLength(4);
  expect(cli.json('check zero-gap.c3d')).toMatchObject([
    { code: 'zero-positions', message: expect.stringMatching(/LHEE.* 4 of 60/) },
  ]);
});

it('takes zeros in a TRC for a gap', () => {
  const rows = ['DataRate\tUnits', '100\tmm', 'Frame#\tTime\tLHEE', '\t\tX1\tY1\tZ1'];
  cli.save({ 'a.trc': [...rows, '1\t0\t0\t0\t5', '2\t0.01\t0.000\t-0.000\t0.000', ''].join('\n') });
  expect(convert('a.trc').first).toEqual([[0, 0, 5], null]);
  expect(cli.json('check a.trc')).toMatchObject([{ code: 'zero-positions' }]);
});

it.each([-1, 1])("keeps the zeros of model outputs and of the lab's origin, at scale %i", (scale) => {
  const parameters = {
    'POINT:LABELS': texts('LHEE', 'Unseen', 'ORIGINGlobal', 'Knee', 'LAnklePower', 'pHipOrigin'),
    'POINT:ANGLES': texts('Knee'),
  };
  const [zero, seen] = [
    [0, 0, 0, 0],
    [1, 2, 3, 0],
  ];
  const data = [seen, zero, zero, zero, zero, zero, seen, zero, zero, seen, seen, seen].flat();
  cli.save({ 'a.c3d': buildC3d({ scale, points: 6, last: 2, parameters, data }) });
  expect(convert('a.c3d').positions[0]).toEqual([[1, 2, 3], null, [0, 0, 0], [0, 0, 0], [0, 0, 0], null]);
});

it.each(['c3d', 'trc', 'npy'])('keeps a joint that is at the origin through a %s', (extension) => {
  cli.copy('samples/walk.bvh');
  cli.mocap(`convert walk.bvh a.${extension} --zero-root`);
  expect(convert(`a.${extension}`).first[0]).toEqual(near([0, 0, 0]));
});

it('leaves a gap of three seconds, unless told to fill it', () => {
  cli.copy('test/fixtures/cases/gap-3s.c3d');
  const left = convert('gap-3s.c3d', '--fill spline --fill neighbours');
  expect(gapIndices(left.first)).toHaveLength(300);
  expect(left.stderr).toMatch(/longer than 10 frames, the default limit of 0.1 s[^]*longer than 50 frames/);
  expect(gapIndices(convert('gap-3s.c3d', '--fill spline --longest-gap 300').first)).toEqual([]);
});

it("counts the default limit in seconds, at the user's rate", () => {
  const data = Array.from({ length: 30 }, (_, i) => [i, 1, 1, i >= 10 && i < 16 ? -1 : 0]).flat();
  cli.save({ 'a.c3d': buildC3d({ rate: 50, last: 30, data }) });
  expect(gapIndices(convert('a.c3d', '--fill spline').first)).toHaveLength(6);
  expect(gapIndices(convert('a.c3d', '--fill spline --rate 60').first)).toEqual([]);
});

/** A steady turn through 180°, which a zero-lag filter and a spline leave as it is. */
const TURN = Array.from({ length: 40 }, (_, i) => ((161 + i * 2 + 180) % 360) - 180);
const turning = (gap = -1) =>
  buildC3d({
    last: 40,
    channels: 1,
    data: TURN.flatMap((angle, i) => [angle, 1, 1, i === gap ? -1 : 0, angle * 10]),
    parameters: {
      'POINT:LABELS': texts('Pelvis'),
      'POINT:ANGLES': texts('Pelvis'),
      'ANALOG:UNITS': texts('deg'),
      'ANALOG:SCALE': floats([0.1]),
    },
  });
const anglesOf = ({ trial }) => [...trial.readPositions(0, 40)].filter((_, i) => i % 3 === 0);

it('filters and fills angles across their wrap', () => {
  cli.save({ 'a.c3d': turning() });
  expect(convert('a.c3d', '--filter-analog 6').analog.values[0]).toEqual(near(TURN));
  expect(anglesOf(openC3d(turning()).edit({ kind: 'filter', cutoffHz: 6, points: [0] }))).toEqual(near(TURN));
  const filled = openC3d(turning(9)).edit({ kind: 'fillGaps', method: 'spline', points: [0] });
  expect(anglesOf(filled)).toEqual(near(TURN));
});

it('filters a range as part of the whole trial, and writes just the range', () => {
  const zigzag = Array.from({ length: 60 }, (_, i) => 10 + (i % 2) * 20);
  const before = openC3d(buildC3d({ last: 60, channels: 1, data: zigzag.flatMap((x) => [x, 1, 1, 0, x]) }));
  const { trial } = before.edit({
    kind: 'filter',
    cutoffHz: 6,
    channels: [0],
    frames: { start: 28, end: 32 },
  });
  const expected = near(zigzag.map((x, i) => (i >= 28 && i < 32 ? 20 : x)));
  expect([...trial.readPositions(0, 60)].filter((_, i) => i % 3 === 0)).toEqual(expected);
  expect([...trial.analog.read(0)]).toEqual(expected);
});

/** The header gives the channels where channels × samples belongs. */
function miscounted() {
  const data = Array.from({ length: 50 }, (_, i) => [
    i,
    2,
    3,
    0,
    4,
    5,
    6,
    0,
    ...Array(12).fill(7 + i),
  ]).flat();
  const bytes = buildC3d({ points: 2, channels: 4, samples: 3, last: 50, data });
  bytes[4] = 4;
  return bytes;
}

it('edits by the layout that the bytes bear out, and puts the header right', () => {
  cli.save({ 'a.c3d': miscounted() });
  expect(cli.mocap('convert a.c3d b.c3d --filter 6 --frames 1:2').status).toBe(0);
  const cropped = read(readFileSync(cli.at('b.c3d')));
  expect([cropped.codes, [...cropped.trial.readPositions(0, 1)]]).toEqual([[], near([1, 2, 3, 4, 5, 6])]);
  const { trial, codes } = openC3d(miscounted()).edit({ kind: 'deletePoints', points: [0] });
  expect([codes, [...trial.readPositions(49, 1)], trial.analog.read(3)[149]]).toEqual([[], [4, 5, 6], 56]);
});

it.each(['--frames 1:2', '--filter 6', '--remove-subject-details'])(
  'refuses %s where no layout fits',
  (flags) => {
    cli.save({ 'a.c3d': miscounted().subarray(0, -700) });
    const { status, stderr } = cli.mocap(`convert a.c3d b.c3d ${flags}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining('its length fits neither')]);
  },
);
