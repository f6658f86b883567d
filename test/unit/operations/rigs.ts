import fc from 'fast-check';
import { quat } from 'gl-matrix';
import { EMPTY_SKELETON } from '../../../src/core/model/skeleton';
import { ROTATION_ORDERS } from '../../../src/core/operations/rotationOrder';

export const SEEDED = { seed: 3, numRuns: 25 };
export const Y_UP = { axis: 1, sign: 1 };

/** A clip from joints whose channels are letters: capitals turn, and small letters slide. */
export function rig(specs, frames, { skeleton = {}, ...rest } = {}) {
  let columnCount = 0;
  const joints = specs.map(({ channels = '', ...spec }, index) => ({
    name: `j${index}`,
    parent: index - 1,
    offset: [0, 0, 0],
    tips: [],
    translation: 'replace',
    ...spec,
    firstColumn: (columnCount += channels.length) - channels.length,
    channels: [...channels].map((letter) => ({
      name: letter.toUpperCase() + (letter < 'a' ? 'rotation' : 'position'),
      kind: letter < 'a' ? 'rotation' : 'translation',
      axis: 'XYZ'.indexOf(letter.toUpperCase()),
    })),
  }));
  return {
    kind: 'skeleton',
    format: 'bvh',
    frameCount: frames.length,
    frameRate: { value: 10, source: 'stated' },
    firstFrame: 1,
    up: { value: Y_UP, source: 'user' },
    skeleton: { ...EMPTY_SKELETON, joints, columnCount, ...skeleton },
    values: Float64Array.from(frames.flat()),
    ...rest,
  };
}

const BODY = [
  ['Hips', -1, [0, 0, 0]],
  ['LeftUpLeg', 0, [10, -5, 0]],
  ['LeftFoot', 1, [0, -80, 2]],
  ['RightUpLeg', 0, [-10, -5, 0]],
  ['RightFoot', 3, [0, -80, 2]],
  ['Spine', 0, [0, 30, 0]],
  ['Head', 5, [0, 35, 3]],
];
/** Per joint of a person: the same joint on the other side. */
export const OTHER_SIDE = [0, 3, 4, 1, 2, 5, 6];

const tenths = (most) => fc.integer({ min: -most * 10, max: most * 10 }).map((value) => value / 10);
const triple = (most) => fc.tuple(tenths(most), tenths(most), tenths(most));
const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const order = fc.constantFrom(...ROTATION_ORDERS);
const anyChannels = fc.oneof(
  order,
  order.map((each) => `xyz${each}`),
  fc.constantFrom('', 'X', 'Z', 'XZ', 'YX', 'yZXY', 'ZYXzxy'),
);

/** People in any pose. `regular` ones are symmetric, and every joint turns freely in an order of its own. */
export function people({ regular = false } = {}) {
  return fc
    .record({
      root: order,
      channels: exactly(regular ? order : anyChannels, BODY.length),
      errors: exactly(triple(regular ? 0 : 2), BODY.length),
      axes: fc.option(exactly(triple(180), BODY.length)),
      angleUnit: fc.constantFrom('degrees', 'radians'),
      numbers: fc.array(exactly(tenths(400), BODY.length * 6), { minLength: 4, maxLength: 7 }),
    })
    .map(({ root, channels, errors, axes, angleUnit, numbers }) => {
      // With axes, joints are like an ASF's bones.
      const specs = BODY.map(([name, parent, offset], i) => {
        const before = axes && i > 0 ? quat.fromEuler([0, 0, 0, 1], ...axes[i]) : undefined;
        return {
          name,
          parent,
          offset: offset.map((value, axis) => value + errors[i][axis]),
          channels: i === 0 ? `xyz${root}` : channels[i],
          tips: /Foot|Head/.test(name) ? [[0, 0, 10]] : [],
          before,
          after: before && quat.conjugate([0, 0, 0, 1], before),
          translation: axes ? 'addAlongAxes' : 'replace',
        };
      });
      const columns = specs.flatMap((spec) => [...spec.channels].map((letter) => ({ letter, spec })));
      const frames = numbers.map((row) =>
        columns.map(({ letter, spec }, i) => {
          if (letter < 'a') return angleUnit === 'degrees' ? row[i] : row[i] / 57;
          return spec.parent < 0 ? row[i] : row[i] / 200 + (axes ? 0 : spec.offset['xyz'.indexOf(letter)]);
        }),
      );
      return rig(specs, frames, {
        skeleton: { angleUnit, eulerConvention: axes ? 'extrinsic' : 'intrinsic' },
      });
    });
}

/** The same person under a root that stays at the origin, turned by some degrees about X. */
export function underReference(clip, degrees = 0) {
  const { joints, columnCount, angleUnit } = clip.skeleton;
  const [reference] = rig([{ name: 'Reference', channels: 'xyzXYZ' }], []).skeleton.joints;
  const moved = joints.map((joint) => ({
    ...joint,
    parent: joint.parent + 1,
    firstColumn: joint.firstColumn + 6,
  }));
  const angle = angleUnit === 'degrees' ? degrees : (degrees * Math.PI) / 180;
  const rows = Array.from({ length: clip.frameCount }, (_, frame) => {
    const [x, ...others] = clip.values.subarray(frame * columnCount, (frame + 1) * columnCount);
    return [0, 0, 0, angle, 0, 0, x + 2000, ...others];
  });
  return {
    ...clip,
    skeleton: { ...clip.skeleton, joints: [reference, ...moved], columnCount: columnCount + 6 },
    values: Float64Array.from(rows.flat()),
  };
}
