import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { BALL_SOLE, HEEL, TOE_SOLE } from '../../../scripts/samples/body';
import { DEGREE, rotate, toWorld } from '../../../scripts/samples/geometry';
import { createWalk } from '../../../scripts/samples/walk';
import { angleBetween } from '../../../src/core/model/euler';

const POSES_PER_STRIDE = 200;

/** Two strides, from a strike of the left heel. */
function strides(walk) {
  return Array.from({ length: 2 * POSES_PER_STRIDE + 1 }, (_, i) =>
    walk.poseAt(walk.strikeTime(0) + (i / POSES_PER_STRIDE) * walk.gait.strideSeconds),
  );
}

const sole = (pose, side) => [
  toWorld(pose[`${side}Foot`], HEEL),
  toWorld(pose[`${side}ToeBase`], BALL_SOLE),
  toWorld(pose[`${side}ToeBase`], TOE_SOLE),
];
const span = (values) => Math.max(...values) - Math.min(...values);

const WALKS = [0.6, 0.9, 1.25, 1.5, 1.8].flatMap((speed, i) =>
  [-0.7, 0, 0.7].map((turnRate, j) => ({ speed, turnRate, seed: 3 * i + j })),
);

describe.each(WALKS)('a walk at $speed m/s turning $turnRate rad/s', (options) => {
  const walk = createWalk(options);
  const poses = strides(walk);

  it('has a foot on the floor at all times, which neither slides nor sinks', () => {
    const soles = poses.map((pose) => [...sole(pose, 'Left'), ...sole(pose, 'Right')]);
    for (let i = 1; i < soles.length; i++) {
      expect(Math.abs(Math.min(...soles[i].map(([, height]) => height)))).toBeLessThan(1e-6);
      const slides = soles[i].map((point, k) =>
        Math.max(point[1], soles[i - 1][k][1]) < 1e-7 ? vec3.distance(point, soles[i - 1][k]) : 0,
      );
      expect(Math.max(...slides)).toBeLessThan(1e-5);
    }
  });

  it('turns no joint with a jerk', () => {
    const jerks = Object.keys(poses[0]).flatMap((name) => {
      const turns = poses.slice(1).map((pose, i) => angleBetween(poses[i][name].rotation, pose[name].rotation));
      return turns.slice(1).map((turn, i) => Math.abs(turn - turns[i]) / DEGREE);
    });
    expect(Math.max(...jerks)).toBeLessThan(2);
  });

  it('holds its speed and its turn', () => {
    const { speed, turnRate } = options;
    const seconds = walk.gait.strideSeconds;
    const [from, to] = [poses[0].Hips, poses[POSES_PER_STRIDE].Hips];
    const chord = turnRate ? ((2 * speed) / turnRate) * Math.sin((turnRate * seconds) / 2) : speed * seconds;
    expect(vec3.distance(from.origin, to.origin) / chord).toBeCloseTo(1, 1);
    const heading = ({ rotation }) => Math.atan2(rotate(rotation, [0, 0, 1])[0], rotate(rotation, [0, 0, 1])[2]);
    expect((heading(to) - heading(from)) / seconds).toBeCloseTo(turnRate, 3);
  });
});

describe('the usual walk', () => {
  const walk = createWalk();
  const poses = strides(walk).slice(0, POSES_PER_STRIDE);
  const within = (low, high) => expect.toSatisfy((value) => value >= low && value <= high);

  it('is within the ranges of normal adult gait', () => {
    const knee = poses.map((pose) => angleBetween(pose.LeftUpLeg.rotation, pose.LeftLeg.rotation) / DEGREE);
    const percent = (from, to) => knee.slice(from * 2, to * 2);
    expect({
      stepsPerMinute: 120 / walk.gait.strideSeconds,
      kneeAtStrike: knee[0],
      kneeInLoading: Math.max(...percent(0, 25)),
      kneeInLateStance: Math.min(...percent(25, 50)),
      kneeInSwing: Math.max(...percent(65, 80)),
      bob: span(poses.map((pose) => pose.Hips.origin[1])),
      sway: span(poses.map((pose) => pose.Hips.origin[0])),
    }).toEqual({
      stepsPerMinute: within(100, 120),
      kneeAtStrike: within(0, 10),
      kneeInLoading: within(12, 24),
      kneeInLateStance: within(0, 10),
      kneeInSwing: within(55, 68),
      bob: within(0.02, 0.05),
      sway: within(0.025, 0.06),
    });
  });

  it('leads with the right arm and shoulder as the left heel lands', () => {
    const leftLead = (joint) => poses[0][`Left${joint}`].origin[2] - poses[0][`Right${joint}`].origin[2];
    expect(['Foot', 'UpLeg', 'Arm', 'Hand'].map(leftLead).map(Math.sign)).toEqual([1, 1, -1, -1]);
  });

  it('is the same for a seed, and differs between seeds', () => {
    expect(createWalk({ seed: 5 }).poseAt(2)).toEqual(createWalk({ seed: 5 }).poseAt(2));
    expect(createWalk({ seed: 5 }).poseAt(2)).not.toEqual(createWalk({ seed: 6 }).poseAt(2));
  });

  it('refuses what is no walk', () => {
    expect(() => createWalk({ speed: 3 })).toThrow('expected 0.6 to 1.8 m/s');
    expect(() => createWalk({ turnRate: NaN })).toThrow('turn rate');
  });
});
