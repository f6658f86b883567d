// `mocap measure`, and `mocap compare` of folders, on figures whose measures can be worked out by hand.
import { expect, it } from 'vitest';
import { measureMotion, parseClip } from '../../../src/api';
import { useCli } from '../../support/cli';
import { npy } from '../../support/npyBytes';
import { standingPose } from '../../support/standingPose';

const { json, mocap, save } = useCli();

/** The pose, shifted in each frame. Such an array plays at 20 fps. */
const framesOf = (count, shift) =>
  Array.from({ length: count }, (_, frame) =>
    standingPose.map((value, i) => value + shift(frame)[i % 3]),
  ).flat();
const clip = (count, shift) => npy([count, 22, 3], framesOf(count, shift));
const still = () => [0, 0, 0];
const near = (value, digits = 4) => expect.closeTo(value, digits);

it('gives the measures that a hand calculation gives', () => {
  save({
    // Ten of the twenty steps are 5 cm long: 1 m/s. The start and the stop each add two third differences of 5 cm.
    'in/a-skates.npy': clip(21, (frame) => [0.05 * Math.min(10, Math.max(0, frame - 5)), 0, 0]),
    'in/b-creeps.npy': clip(21, (frame) => [0.02 * frame, 0, 0]),
    // One step at 2 m/s is 0.4 m/s in a mean of five.
    'in/c-jolts.npy': clip(21, (frame) => [frame < 10 ? 0 : 0.1, 0, 0]),
    // x = t³ has a jerk of 6.
    'in/d-cubic.npy': clip(10, (frame) => [(frame / 20) ** 3, 0, 0]),
    'in/e-sinks.npy': clip(20, (frame) => [0, frame < 15 ? 0 : -0.1, 0]),
    'in/f-hovers.npy': clip(20, (frame) => [0.05 * frame, 0.13, 0]),
    'in/g-leaps.npy': clip(20, (frame) => (frame < 10 ? still() : [0.05 * (frame - 9), 0.23, 0])),
  });
  const clips = json('measure in');
  expect(clips).toMatchObject([
    { skatingRatio: 0.5, jerk: near((4 * 0.05 * 20 ** 3) / 18, 1), penetration: 0, floating: 0 },
    { skatingRatio: 0, jerk: near(0, 1) },
    { skatingRatio: 0 },
    { jerk: near(6, 1) },
    { penetration: near((5 * 0.08) / 20), floating: 0 },
    {
      skatingRatio: 1,
      contactFloor: near(0.15),
      assumed: expect.arrayContaining(['floor']),
      penetration: 0,
      floating: near(0.1),
    },
    { skatingRatio: 0, floating: near(0.1) },
  ]);
  expect(clips[0]).toMatchObject({
    thresholds: { contactHeight: 0.05, skatingSpeed: 0.5, skatingFrames: 5 },
    assumed: ['frameRate', 'unit', 'up'],
    frameRate: { value: 20, source: 'assumed' },
  });
});

it('keeps the floor at zero for toes that stand within 5 cm of it, as papers do', () => {
  // Ten of the twenty steps glide at 1 m/s, 1 cm above where the toes stand: at 4 cm, or at 5.5 cm.
  const standingAt = (height) =>
    clip(21, (frame) => [0.05 * Math.max(0, frame - 10), height - 0.02 + (frame < 10 ? 0 : 0.01), 0]);
  save({ 'in/a.npy': standingAt(0.03), 'in/b.npy': standingAt(0.045) });
  expect(json('measure in')).toMatchObject([
    { skatingRatio: 0.5, contactFloor: 0 },
    { skatingRatio: 0, contactFloor: 0 },
  ]);
});

it('takes noisy rows of an unknown skeleton for motion, as `mocap info` does', () => {
  // Twenty joints in reverse order, which turn about the vertical, with up to 5 cm of noise.
  const joints = Array.from({ length: 20 }, (_, joint) => standingPose.slice(57 - joint * 3, 60 - joint * 3));
  const rows = Array.from({ length: 60 }, (_, frame) => {
    const [cos, sin] = [Math.cos(frame / 10), Math.sin(frame / 10)];
    return joints.flatMap(([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin]);
  }).flat();
  save({
    'in/noisy.npy': npy(
      [60, 60],
      rows.map((value, i) => value + 0.05 * Math.sin(i * i)),
    ),
  });
  expect([json('info in --no-audit'), json('measure in')]).toMatchObject([
    [{ frameCount: 60 }],
    [{ frameCount: 60 }],
  ]);
});

it('stands all clips of a batch on one axis', () => {
  // On its back, and too high for a floor to show that it lies.
  const lying = standingPose.map(
    (_, i) => [standingPose[i], 0.6 - standingPose[i + 1], standingPose[i - 1]][i % 3],
  );
  const lyingFrames = Array.from({ length: 8 }, () => lying).flat();
  const standing = framesOf(8, still);
  save({
    'in/alone.npy': npy([8, 22, 3], lyingFrames),
    'in/batch.npy': npy([4, 8, 22, 3], [...lyingFrames, ...standing, ...standing, ...standing]),
  });
  expect(json('measure in').map(({ up }) => up)).toEqual(
    ['Z', 'Y', 'Y', 'Y', 'Y'].map((value) => ({ value, source: 'assumed' })),
  );
});

it('measures each item of a batch, says why a measure is missing, and counts what it passes over', () => {
  save({
    'in/batch.npy': npy(
      [2, 8, 22, 3],
      [...framesOf(8, still), ...framesOf(8, (frame) => [frame / 20, 0, 0])],
    ),
    'in/high.npy': clip(8, () => [0, 2, 0]),
    'in/short.npy': clip(3, still),
    'in/weights.npy': npy([7], [1, 2, 3, 4, 5, 6, 7]),
    'in/readme.md': 'No motion.',
    'prop.npy': npy(
      [8, 2, 3],
      Array.from({ length: 48 }, (_, i) => 1 + (i % 6)),
    ),
  });
  const { stdout, stderr, status } = mocap('measure in prop.npy --json');
  expect(JSON.parse(stdout)).toMatchObject([
    { item: 0, skatingRatio: 0 },
    { item: 1, skatingRatio: 1 },
    { skatingRatio: 0, floating: null, reasons: { floating: expect.stringContaining('2.02 m') } },
    { skatingRatio: null, jerk: null, penetration: 0, reasons: { jerk: 'The clip has too few frames.' } },
    { skatingRatio: null, jerk: 0, reasons: { skatingRatio: expect.stringContaining('no pair of feet') } },
  ]);
  expect(stderr).toMatch(/passed over 1 file with no motion .*weights.* and 1 file of another type/);
  expect(status).toBe(0);
});

it('takes the floor, rate and unit that the user states, and then marks no guess', () => {
  // The toes are 3 cm below this floor, and glide at 2 cm × 30 fps.
  save({ 'a.npy': clip(8, (frame) => [0.02 * frame, 2, 0]) });
  expect(json('measure a.npy --floor-height 2.05 --rate 30 --from-units m --from-up Y')).toMatchObject([
    { skatingRatio: 1, penetration: near(0.03), floating: 0, assumed: [] },
  ]);
});

it('measures feature rows and a skeleton as it does positions, and refuses normalised rows', () => {
  const rows = (scale) =>
    Array.from({ length: 10 }, () => [
      0,
      0,
      0.05,
      0.93,
      ...standingPose.slice(3).map(scale),
      ...Array(196).fill(0),
    ]).flat();
  const leg = (side, x) =>
    `JOINT ${side}UpLeg\n{\nOFFSET ${x} 0 0\nCHANNELS 1 Xrotation\nJOINT ${side}Leg\n{\nOFFSET 0 -45 0\nCHANNELS 1 Xrotation\n` +
    `JOINT ${side}Foot\n{\nOFFSET 0 -42 0\nCHANNELS 1 Xrotation\nEnd Site\n{\nOFFSET 0 -6 14\n}\n}\n}\n}\n`;
  save({
    'in/a.npy': npy(
      [10, 263],
      rows((value) => value),
    ),
    // The hips are 90 cm up and the toes 93 cm below them. Its 4 cm a frame are 1 m/s.
    'in/b.bvh':
      `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n${leg('Left', 9)}${leg('Right', -9)}}\n` +
      `MOTION\nFrames: 10\nFrame Time: 0.04\n${Array.from({ length: 10 }, (_, i) => `0 90 ${4 * i} 0 0 0 0 0 0\n`).join('')}`,
    'normalised.npy': npy(
      [10, 263],
      rows((_, i) => Math.sin(i * i)),
    ),
  });
  expect([...json('measure in/a.npy'), ...json('measure in/b.bvh --from-units cm')]).toMatchObject([
    { skatingRatio: 1, jerk: near(0, 1), penetration: 0, assumed: ['frameRate'] },
    { skatingRatio: 1, jerk: 0, penetration: near(0.03), floating: 0 },
  ]);
  expect(mocap('measure normalised.npy')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Mean.npy'),
  });
  for (const line of ['gait normalised.npy --csv', 'render normalised.npy a.png --size 64x64'])
    expect(mocap(line).stderr).toContain('Mean.npy');
});

it('gives the library the same measures', async () => {
  const { clip: gliding } = await parseClip(
    'a.npy',
    clip(8, (frame) => [frame / 20, 0, 0]),
  );
  expect(measureMotion(gliding, { floorHeight: 0.05 })).toMatchObject({
    skatingRatio: 1,
    penetration: near(0.03),
  });
  expect(() => measureMotion(gliding, { floorHeight: NaN })).toThrow(RangeError);
});

it('prints the same from several threads', () => {
  save(
    Object.fromEntries(
      [6, 9, 30, 7, 12].map((count, i) => [
        `in/${i}.npy`,
        clip(count, (frame) => [i < 2 ? 0 : frame / 20, 0, 0]),
      ]),
    ),
  );
  const clips = json('measure in -j 2');
  expect(clips.map(({ skatingRatio }) => skatingRatio)).toEqual([0, 0, 1, 1, 1]);
  expect(clips.map(({ frameCount }) => frameCount)).toEqual([6, 9, 30, 7, 12]);
});

it('prints the thresholds under a table, and keeps a name text in CSV', () => {
  save({ '=1+1,x.npy': clip(8, (frame) => [frame / 20, 0, 0]) });
  expect(mocap('measure =1+1,x.npy').stdout).toMatch(/^ ~1\.000 [^]*under 5 cm .* 0\.5 m\/s/m);
  expect(mocap('measure =1+1,x.npy --csv').stdout).toContain(`\n"'=1+1,x.npy",0,,8,1,`);
});

it('compares two folders by name, and names what does not pair', () => {
  save({
    'a/shifted.npy': clip(10, still),
    'shifted.npy': clip(10, () => [0.03, 0, 0.04]),
    'a/day/speeding.npy': clip(5, still),
    // x = t² has an acceleration of 2, and over these five frames a mean of 0.015.
    'b/day/Speeding.npy': clip(5, (frame) => [(frame / 20) ** 2, 0, 0]),
    'a/alone.npy': clip(5, still),
    'a/twice.npy': clip(5, still),
  });
  for (const line of ['shifted.npy b/shifted.npz', 'a/twice.npy b/twice.npz', 'a/twice.npy b/twice.trc'])
    mocap(`convert ${line}`);
  const report = json('compare a b');
  expect(report).toMatchObject({
    clips: [
      { name: 'day/speeding', meanError: near(0.015), accelerationError: near(2, 3) },
      { name: 'shifted', meanError: near(0.05), rootAlignedMeanError: near(0), accelerationError: near(0) },
    ],
    overall: {
      clipCount: 2,
      meanError: near((5 * 0.015 + 10 * 0.05) / 15),
      accelerationError: near(6 / 11, 3),
    },
    unpaired: { a: [expect.stringContaining('alone.npy')], b: [] },
    ambiguous: [['twice.npy', 'twice.npz', 'twice.trc'].map((name) => expect.stringContaining(name))],
  });
  expect(mocap('compare a b').stdout).toMatch(/^ +~38\.33 .* Overall, of 2 clips; 4 files unpaired$/m);
  expect(json('compare a/day/speeding.npy b/day/Speeding.npy').accelerationError).toBeCloseTo(2, 3);
});
