import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { useCli } from '../../support/cli';
import { jointPositions, npyOf, smplOrder } from '../../support/jointPositions';

const { copy, json, mocap, read, save } = useCli();
const WALK = readFileSync('samples/walk.bvh', 'utf8');
const SMPL = smplOrder('ToeBase');
const [HIERARCHY, ROWS] = WALK.split(/(?<=Frame Time.*\n)/);

const renamed = (rename: (name: string, index: number) => string, index = 0) =>
  WALK.replace(/(?<=(?:ROOT|JOINT) )\S+/g, (name) => rename(name, index++));
const withRows = (rows: string[]) =>
  HIERARCHY.replace(/Frames: \d+/, `Frames: ${rows.length}`) + rows.join('\n');
const rows = ROWS.trim().split('\n');

describe('joints', () => {
  it('pairs a skeleton with its own joints in SMPL order', () => {
    save({ 'walk.bvh': WALK, 'joints.npy': npyOf(jointPositions(WALK, SMPL)) });
    const result = json('compare walk.bvh joints.npy');
    expect(result).toMatchObject({
      meanError: expect.closeTo(0, 3),
      matchedBy: 'role',
      basis: { joints: 22, jointsA: 22, jointsB: 22, frames: 263, framesA: 263 },
    });
    expect(result.joints).toContainEqual(
      expect.objectContaining({ name: 'LeftShoulder', nameB: 'left_collar', role: 'leftShoulder' }),
    );
  });

  it("gives the limbs' error of an AMC against a T-posed BVH", () => {
    const posed = withRows(
      rows.map((row) =>
        row
          .split(' ')
          .map((value, at) => (at < 6 ? value : 0))
          .join(' '),
      ),
    );
    copy('samples/walk.amc', 'samples/walk.asf');
    save({ 'posed.bvh': posed });
    const [walking, stiff] = [WALK, posed].map((text) => jointPositions(text, SMPL).flat());
    const distances = walking.map((point, at) =>
      Math.hypot(...point.map((value, i) => value - stiff[at][i])),
    );
    // The AMC holds the motion of walk.bvh, in units of 2.54 / 0.45 cm.
    const expected = distances.reduce((sum, value) => sum + value) / distances.length / (2.54 / 0.45);
    expect(json('compare walk.amc posed.bvh').meanError).toBeCloseTo(expected, 1);
    expect(mocap('compare walk.amc posed.bvh').stdout).toMatch(
      /^Mean error .* \(22 of 25 joints, 525 of 526 frames\)$/m,
    );
  });

  const BIOVISION = {
    Shoulder: 'Collar',
    Arm: 'Shoulder',
    ForeArm: 'Elbow',
    Hand: 'Wrist',
    UpLeg: 'Hip',
    Leg: 'Knee',
  };
  it.each([
    [
      'the same words for other joints',
      (name) => name.replace(/(?<=Left|Right).*/, (it) => BIOVISION[it] ?? it),
    ],
    ['names that say nothing', (_, index) => `Bone${index}`],
  ])('pairs a skeleton that has %s', (_, rename) => {
    save({ 'a.bvh': WALK, 'b.bvh': renamed(rename) });
    expect(json('compare a.bvh b.bvh')).toMatchObject({ meanError: 0, basis: { joints: 22 } });
  });

  it.each(['walk.amc', 'near.bvh'])('pairs an AMC with the markers that %s was converted to', (source) => {
    copy('samples/walk.amc', 'samples/walk.asf');
    mocap('convert walk.amc near.bvh');
    mocap(`convert ${source} walk.trc`);
    expect(json('compare walk.amc walk.trc')).toMatchObject({
      meanError: expect.closeTo(0, 2),
      matchedBy: 'name',
      basis: { joints: 25 },
    });
  });

  it('gives no figure from a few names that two clips happen to share', () => {
    const names = ['Head', 'Neck', ...Array.from({ length: 10 }, (_, index) => `M${index}`)];
    const trc = [
      'PathFileType\t4\t(X/Y/Z)\ta.trc',
      'DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits',
      '60\t60\t1\t12\tcm',
      `Frame#\tTime\t${names.join('\t\t\t')}`,
      `\t\t${names.map((_, index) => `X${index + 1}\tY${index + 1}\tZ${index + 1}`).join('\t')}`,
      `1\t0\t${names.map((_, index) => `1\t${170 - 14 * index}\t2`).join('\t')}\n`,
    ];
    save({ 'walk.bvh': WALK, 'markers.trc': trc.join('\n') });
    expect(mocap('compare walk.bvh markers.trc')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('Too few joints match to give a figure: 2 (Neck, Head)'),
    });
  });
});

it('keeps time through the frames that an AMC skips', () => {
  copy('samples/walk.asf');
  const amc = readFileSync('samples/walk.amc', 'utf8');
  save({ 'walk.amc': amc.slice(0, amc.indexOf('\n11\n')) + amc.slice(amc.indexOf('\n111\n')) });
  mocap('convert walk.amc held.bvh');
  expect(json('compare walk.amc held.bvh')).toMatchObject({
    meanError: expect.closeTo(0, 3),
    frameCount: 426,
  });
  expect(json('compare held.bvh walk.amc')).toMatchObject({
    meanError: expect.closeTo(0, 3),
    frameCount: 526,
  });
});

describe('a rate that is a guess', () => {
  it('is kept against a cropped copy at another rate', () => {
    copy('samples/walk.amc', 'samples/walk.asf');
    mocap('convert walk.amc part.bvh --frames 0:400 --fps 30');
    const result = json('compare walk.amc part.bvh');
    expect(result).toMatchObject({ a: { frameRate: 120 }, basis: { frames: 397 } });
    expect(result.meanError).toBeLessThan(0.05);
    expect(json('compare part.bvh walk.amc').meanError).toBeLessThan(0.001);
  });

  it.each([
    ['every frame', 1, 60],
    ['every second frame', 2, 30],
    ['every third frame', 3, 20],
  ])('follows the poses of an array that has %s of the start of a clip', (_, step, frameRate) => {
    const frames = jointPositions(WALK, SMPL).filter((_, index) => index < 150 && index % step === 0);
    save({ 'walk.bvh': WALK, 'part.npy': npyOf(frames) });
    expect(json('compare part.npy walk.bvh')).toMatchObject({
      meanError: expect.closeTo(0, 2),
      a: { frameRate },
    });
  });

  it('is not bent to flatter a prediction that holds the first pose', () => {
    const frames = jointPositions(WALK, SMPL);
    save({ 'walk.bvh': WALK, 'held.npy': npyOf(frames.map(() => frames[0])) });
    expect(json('compare walk.bvh held.npy')).toMatchObject({ b: { frameRate: 60 }, basis: { frames: 263 } });
  });
});

describe('mirror', () => {
  const lastPosition = (file: string, name: string) => {
    mocap(`convert ${file} out.json --force`);
    const { names, positions } = JSON.parse(read('out.json'));
    return positions.at(-1)[names.indexOf(name)];
  };

  it('trades the limbs below connecting bones that have no side', () => {
    copy('test/fixtures/cases/connectors.amc', 'test/fixtures/cases/connectors.asf');
    mocap('convert connectors.amc a.amc --mirror --skeleton connectors.asf');
    // The leg is 15 long, hangs from a height of 15, and is raised by 60°.
    const expected = [-2, 15 - 15 * Math.cos(Math.PI / 3), 15 * Math.sin(Math.PI / 3)];
    expect(lastPosition('a.amc', 'rightleg')).toEqual(expected.map((value) => expect.closeTo(value, 3)));
  });

  it('trades the limbs of a skeleton whose names say nothing', () => {
    const names = WALK.match(/(?<=(?:ROOT|JOINT) )\S+/g);
    save({ 'a.bvh': renamed((_, index) => `Bone${index}`) });
    mocap('convert a.bvh b.bvh --mirror');
    const lefts = ['LeftHand', 'LeftToeBase'];
    const rights = lefts.map((name) => `Bone${names.indexOf(name.replace('Left', 'Right'))}`);
    expect(jointPositions(read('b.bvh'), rights)[40]).toEqual(
      jointPositions(WALK, lefts)[40].map(([x, y, z]) => [-x, y, z].map((value) => expect.closeTo(value, 1))),
    );
  });

  it('refuses where one limb has a connecting bone that the other lacks', () => {
    copy('samples/walk.amc');
    const skeleton = readFileSync('samples/walk.asf', 'utf8');
    save({
      'walk.asf': skeleton
        .replace('lhipjoint rhipjoint', 'lhipjoint')
        .replace('lhipjoint lfemur', 'lhipjoint lfemur rhipjoint'),
    });
    expect(mocap('convert walk.amc a.amc --mirror')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('lfemur and rfemur cannot trade motions'),
    });
  });
});
