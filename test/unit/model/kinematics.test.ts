import { describe, expect, it } from 'vitest';
import { channelFactor, mapJoint, turnBetween } from '../../../src/core/model/axisMap';
import { setChannelRotation } from '../../../src/core/model/euler';
import { interpolateJoint } from '../../../src/core/model/interpolate';
import { createPose, solvePose, tipPosition } from '../../../src/core/model/kinematics';
import { EMPTY_SKELETON, restValues } from '../../../src/core/model/skeleton';

const HALF = Math.SQRT1_2;
const three = (kind) => [0, 1, 2].map((axis) => ({ name: 'xyz'[axis], kind, axis }));
const QUATERNION = [...three('quaternion'), { name: 'w', kind: 'quaternionW', axis: 0 }];

/** Each joint is one along X from the last, which has a tip one further. */
function chain(...parts) {
  let columnCount = 0;
  const joints = parts.map((part, index) => {
    const firstColumn = columnCount;
    columnCount += part.channels?.length ?? 0;
    const offset = [index > 0 ? 1 : 0, 0, 0];
    const tips = [[1, 0, 0]];
    return {
      name: '',
      parent: index - 1,
      offset,
      channels: [],
      firstColumn,
      translation: 'add',
      tips,
      ...part,
    };
  });
  return { ...EMPTY_SKELETON, joints, columnCount };
}

function endOf(skeleton, values) {
  const pose = solvePose(skeleton, values, 0, createPose(skeleton));
  return tipPosition(skeleton, pose, skeleton.joints.length - 1, 0, [0, 0, 0]);
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 9));

it('turns a rotation vector by plus its length', () => {
  expect(endOf(chain({ channels: three('rotationVector') }), [0, 0, Math.PI / 2])).toEqual(
    closeTo([0, 1, 0]),
  );
});

describe('quaternion channels', () => {
  const skeleton = chain({ channels: QUATERNION }, { channels: QUATERNION });
  const [root] = skeleton.joints;

  it('turn by twice their angle, whatever their length and sign', () => {
    // The root's Rz(90) takes X to Y. The child's Ry(90) takes X to −Z, which Rz leaves alone.
    expect(endOf(skeleton, [0, 0, HALF, HALF, 0, HALF, 0, HALF])).toEqual(closeTo([0, 1, -1]));
    expect(endOf(skeleton, [0, 0, 3, 3, 0, -2, 0, -2])).toEqual(closeTo([0, 1, -1]));
  });

  it('may come in any order', () => {
    const wFirst = chain({ channels: [QUATERNION[3], ...three('quaternion')] });
    // cos 30° and sin 30° about Z make 60°.
    expect(endOf(wFirst, [Math.sqrt(3) / 2, 0, 0, 0.5])).toEqual(closeTo([0.5, Math.sqrt(3) / 2, 0]));
  });

  it('rest at no turn, as four zeros do', () => {
    expect([...restValues(skeleton)]).toEqual([0, 0, 0, 1, 0, 0, 0, 1]);
    expect(endOf(skeleton, Array(8).fill(0))).toEqual(closeTo([2, 0, 0]));
  });

  it('are written on the side of the values in place', () => {
    const values = [0, 0, 0, -1];
    expect(setChannelRotation(skeleton, root, [0, 0, HALF, HALF], values, 0)).toBeCloseTo(0, 9);
    expect(values).toEqual(closeTo([0, 0, -HALF, -HALF]));
  });

  it('are interpolated along the shorter arc', () => {
    const out = new Float64Array(4);
    const values = [0, 0, 0, 1, 0, 0, -HALF, -HALF];
    interpolateJoint(skeleton, root, { values, fromStart: 0, toStart: 4, fraction: 1 / 3 }, out, 0);
    // A third of 90°.
    expect(endOf(chain({ channels: QUATERNION }), out)).toEqual(closeTo([Math.sqrt(3) / 2, 0.5, 0]));
  });
});

describe('scale', () => {
  const turning = { channels: [{ name: 'rz', kind: 'rotation', axis: 2 }] };

  it('is applied before the rotation, to all that is below the joint', () => {
    const skeleton = chain({ channels: [...three('scale'), ...turning.channels] }, { scale: [5, 1, 1] });
    // The child is 2 along, and its tip 2·5 further; then X turns to Y.
    expect(endOf(skeleton, [2, 1, 1, 90])).toEqual(closeTo([0, 12, 0]));
  });

  it("stays along the scaled joint's axes when a child turns", () => {
    const skeleton = chain({ scale: [2, 3, 1] }, turning);
    expect(endOf(skeleton, [90])).toEqual(closeTo([2, 3, 0]));
    expect(endOf(skeleton, [45])).toEqual(closeTo([2 + 2 * HALF, 3 * HALF, 0]));
  });

  it("rests at the joint's own, and a channel replaces just its part", () => {
    const skeleton = chain({ scale: [2, 3, 4], channels: [three('scale')[1]], tips: [[1, 1, 1]] });
    expect([...restValues(skeleton)]).toEqual([3]);
    expect(endOf(skeleton, [-7])).toEqual(closeTo([2, -7, 4]));
  });
});

it('turns quaternions and scale with the up axis', () => {
  const skeleton = chain({ scale: [2, 3, 5], channels: [three('scale')[1]] }, { channels: QUATERNION });
  const values = [7, 0, 0, HALF, HALF];
  expect(endOf(skeleton, values)).toEqual(closeTo([2, 7, 0]));
  const map = turnBetween({ axis: 1, sign: 1 }, { axis: 2, sign: 1 });
  const turned = { ...skeleton, joints: skeleton.joints.map((joint) => mapJoint(map, joint)) };
  const factors = skeleton.joints.flatMap(({ channels }) => channels.map((each) => channelFactor(map, each)));
  expect(
    endOf(
      turned,
      values.map((value, at) => value * factors[at]),
    ),
  ).toEqual(closeTo([2, 0, 7]));
});
