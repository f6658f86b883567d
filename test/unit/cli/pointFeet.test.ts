import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { useCli } from '../../support/cli';
import { npy } from '../../support/npyBytes';
import { trcText } from '../../support/trcText';

const { mocap, json, save, read, copy } = useCli();

describe('gait from video', () => {
  const [RATE, STRIDE_SECONDS, STRIDE_METRES] = [60, 1.1, 1.4];
  const CADENCE = 120 / STRIDE_SECONDS;

  /** A heel that lands at each whole `cycle`, and rests for 60% of it. */
  function heelAt(cycle: number): [number, number] {
    const swing = Math.max(0, ((cycle % 1) - 0.6) / 0.4);
    const way = Math.floor(cycle) + (1 - Math.cos(Math.PI * swing)) / 2;
    return [STRIDE_METRES * way, 0.03 + 0.1 * Math.sin(Math.PI * swing)];
  }

  /** `stray` moves the left foot forwards and up, and `slope` tilts the whole scene. */
  function gaitOf({ slope = 0, stray = (_seconds: number) => [0, 0] }) {
    const frames = Array.from({ length: 5 * RATE }, (_, frame) => {
      const cycle = 0.35 + frame / RATE / STRIDE_SECONDS;
      const [forwards, up] = stray(frame / RATE);
      const [left, right] = [heelAt(cycle), heelAt(cycle + 0.5)];
      const heels = [
        [left[0] + forwards, left[1] + up, -0.1],
        [right[0] - STRIDE_METRES / 2, right[1], 0.1],
      ];
      const trunk = [0.95, 1.6].map((height) => [STRIDE_METRES * (cycle - 0.3), height, 0]);
      return [...heels.flatMap(([x, y, z]) => [0, 0.2].map((ahead) => [x + ahead, y, z])), ...trunk].map(
        ([x, y, z]) => [x, y + slope * x, z],
      );
    });
    const names = ['LHeel', 'LBigToe', 'RHeel', 'RBigToe', 'Hip', 'Head'];
    save({ 'walk.trc': trcText(names, frames, { rate: RATE, unit: 'm' }) });
    return json('gait walk.trc').subjects[0];
  }

  /** Out and back within the span. */
  const bump = (seconds: number, from: number, to: number) =>
    seconds > from && seconds < to ? Math.sin((Math.PI * (seconds - from)) / (to - from)) : 0;

  // The left heel lands at 0.715 s and every 1.1 s after, and the right at 0.165 s: 3 and 4 whole strides.
  test.each([0, 0.04, -0.08])('finds every stride on a floor that slopes by %f', (slope) => {
    const { cadence, strideCount } = gaitOf({ slope });
    expect(strideCount).toBe(7);
    expect(cadence).toBeCloseTo(CADENCE, 0);
  });

  test('takes no step from a planted foot that the tracker throws up by 7 cm', () => {
    const { cadence } = gaitOf({ stray: (at) => [0.2, 0.07].map((size) => size * bump(at, 2.05, 2.25)) });
    expect(cadence).toBeCloseTo(CADENCE, 0);
  });

  test('takes no strike from a wobble in the first frames', () => {
    const { cadence } = gaitOf({ stray: (at) => [0.08 * bump(at, -0.06, 0.06), 0] });
    expect(cadence).toBeCloseTo(CADENCE, 0);
  });
});

describe('the joints of the sample walk under other names', () => {
  const TRUNK = ['pelvis', 'spine_01', 'spine_02', 'spine_03', 'neck_01', 'head'];
  const named = (arm: string, leg: string) => [
    ...TRUNK,
    ...[arm, leg].flatMap((limb) => ['L', 'R'].flatMap((side) => limb.replaceAll('*', side).split(' '))),
  ];
  const UNREAL = named('clavicle_* upperarm_* lowerarm_* hand_*', 'thigh_* calf_* foot_* ball_*');

  /** Each further list of names is another person, 2 m to the side. */
  function saveWalk(...people: string[][]) {
    copy('samples/walk.bvh');
    mocap('convert walk.bvh walk.trc --units m');
    mocap('convert walk.trc walk.json');
    const { positions }: { positions: number[][][] } = JSON.parse(read('walk.json'));
    const frames = positions.map((pose) =>
      people.flatMap((_, at) => pose.map(([x, y, z]) => [x + 2 * at, y, z])),
    );
    save({ 'named.trc': trcText(people.flat(), frames, { rate: 60, unit: 'm' }) });
  }

  const feetOf = () =>
    json('gait named.trc').subjects.map(({ left }: { left: Record<string, { name: string }> }) => [
      left.heel.name,
      left.toe.name,
    ]);

  test.each([
    [UNREAL, ['foot_L', 'ball_L']],
    [named('clavicle_* humerus_* ulna_* hand_*', 'femur_* tibia_* talus_* toes_*'), ['talus_L', 'toes_L']],
    [named('*CLAV *SJC *EJC *WJC', '*HJC *KJC *AJC *TOE'), ['LAJC', 'LTOE']],
  ])('have their roles in gait and compare: %#', (names, foot) => {
    saveWalk(names);
    expect(feetOf()).toEqual([foot]);
    expect(mocap('compare named.trc walk.bvh').stdout).toMatch(/Mean error +0\.0000.*22 of 22 joints/);
  });

  test('give each of two people their own feet', () => {
    saveWalk(...['P1_', 'P2_'].map((prefix) => UNREAL.map((name) => prefix + name)));
    expect(feetOf()).toEqual([
      ['P1_foot_L', 'P1_ball_L'],
      ['P2_foot_L', 'P2_ball_L'],
    ]);
  });
});

test.each([
  ['segment_names', 'sample_freq'],
  ['skeleton_joint_names', 'capture_fps'],
  ['joint_names_list', 'target_fps'],
])('an npz names its points by %s, and gives its rate by %s', (namesKey, rateKey) => {
  save({
    'in.npz': zipSync({
      'positions.npy': npy([1, 2, 3], [0, 1, 0, 0, 2, 0]),
      [`${namesKey}.npy`]: npy([2], ['pelvis', 'head']),
      [`${rateKey}.npy`]: npy([1], [90]),
    }),
  });
  mocap('convert in.npz out.json');
  expect(JSON.parse(read('out.json'))).toMatchObject({ names: ['pelvis', 'head'], frameRate: 90 });
});
