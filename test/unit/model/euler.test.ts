import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { angleBetween, setChannelRotation } from '../../../src/core/model/euler';
import { channelRotation } from '../../../src/core/model/kinematics';
import { EMPTY_SKELETON } from '../../../src/core/model/skeleton';

const SEEDED = { seed: 11, numRuns: 400 };
const ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
const DEGREE = Math.PI / 180;

/** A one-joint skeleton. Capitals are Euler channels; small letters are a rotation vector's. */
function rig(order, eulerConvention = 'intrinsic', angleUnit = 'degrees') {
  const channels = [...order].map((name) => ({
    name,
    kind: name === 'T' ? 'translation' : name < 'a' ? 'rotation' : 'rotationVector',
    axis: Math.max(0, 'XYZ'.indexOf(name.toUpperCase())),
  }));
  const joint = { name: 'j', parent: -1, offset: [0, 0, 0], channels, firstColumn: 0, tips: [] };
  const skeleton = { ...EMPTY_SKELETON, joints: [joint], eulerConvention, angleUnit };
  const read = (values) => channelRotation(skeleton, joint, values, 0, [0, 0, 0, 1]);
  const write = (rotation, reference = channels.map(() => 0)) => {
    const values = [...reference];
    return { missed: setChannelRotation(skeleton, joint, rotation, values, 0), values };
  };
  return { skeleton, joint, read, write };
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));
const degrees = fc.integer({ min: -20000, max: 20000 }).map((tenths) => tenths / 10);
const triple = fc.tuple(degrees, degrees, degrees);
const convention = fc.constantFrom('intrinsic', 'extrinsic');
const rotation = triple.map(rig('XYZ').read);

describe('setChannelRotation', () => {
  it('splits a third of a turn about the diagonal as worked by hand', () => {
    // X goes to Y, Y to Z and Z to X, which is Rz(90)·Rx(90).
    const third = [0.5, 0.5, 0.5, 0.5];
    expect(rig('ZYX').write(third).values).toEqual(closeTo([90, 0, 90]));
    expect(rig('XYZ', 'extrinsic').write(third).values).toEqual(closeTo([90, 0, 90]));
    expect(rig('ZX', 'intrinsic', 'radians').write(third).values).toEqual(
      closeTo([Math.PI / 2, Math.PI / 2]),
    );
    expect(rig('xyz').write(third).values).toEqual(closeTo(Array(3).fill((120 * DEGREE) / Math.sqrt(3))));
  });

  it('holds any rotation in three channels, whatever the reference and the quaternion’s scale', () => {
    const order = fc.constantFrom(...ORDERS, 'ZXZ', 'XZX', 'YXY', 'XYZX', 'XXYZ', 'xyz', 'zxy');
    const unit = fc.constantFrom('degrees', 'radians');
    const scale = fc.constantFrom(1, -1, 3);
    fc.assert(
      fc.property(order, convention, unit, rotation, triple, scale, (o, c, u, q, reference, s) => {
        const { read, write } = rig(o, c, u);
        const scaled = q.map((term) => term * s);
        const { values, missed } = write(scaled, [...reference, 7].slice(0, o.length));
        expect(angleBetween(read(values), q)).toBeLessThan(1e-9);
        expect(missed).toBeLessThan(1e-9);
      }),
      SEEDED,
    );
  });

  it('gives back the reference’s own angles, past whole turns and at gimbal lock', () => {
    const order = fc.constantFrom(...ORDERS, 'ZXZ', 'XY', 'XZ', 'ZY', 'X', 'Y');
    const middle = fc.oneof(degrees, fc.constantFrom(90, -90, 270, 450, 0, 180, 89.999));
    fc.assert(
      fc.property(order, convention, degrees, middle, degrees, (o, c, first, second, third) => {
        const { read, write } = rig(o, c);
        const angles = [first, second, third].slice(0, o.length);
        expect(write(read(angles), angles).values).toEqual(closeTo(angles));
      }),
      SEEDED,
    );
  });

  it('shares a change between the outer angles at gimbal lock', () => {
    const { read, write } = rig('XYZ');
    expect(write(read([50, 90, 0]), [10, 85, 20]).values).toEqual(closeTo([20, 90, 30]));
  });

  it.each([...ORDERS, 'xyz'])('follows a tumble of three turns in %s from the previous frame', (order) => {
    const { skeleton, joint, read } = rig(order);
    const perStep = order === 'xyz' ? [0.02, 0.04, -0.04].map((r) => r * Math.PI) : [3, 5, -7];
    const values = new Float32Array(3 * 217);
    for (let step = 1; step < 217; step++) {
      const angles = perStep.map((angle) => angle * step);
      setChannelRotation(skeleton, joint, read(angles), values, step * 3, values, step * 3 - 3);
    }
    expect([...values.slice(-3)]).toEqual(perStep.map((angle) => expect.closeTo(angle * 216, 3)));
  });

  it('reports what too few channels cannot hold', () => {
    const aboutZ = rig('Z').read([30]);
    expect(rig('X').write(aboutZ)).toEqual({ values: closeTo([0]), missed: expect.closeTo(30 * DEGREE, 9) });
    expect(rig('XY').write(aboutZ).missed).toBeCloseTo(30 * DEGREE, 9);
    expect(rig('').write(aboutZ).missed).toBeCloseTo(30 * DEGREE, 9);
  });

  it('gives one or two channels the nearest rotation that they hold', () => {
    const order = fc.constantFrom('X', 'Y', 'Z', 'XY', 'YX', 'XZ', 'ZX', 'YZ', 'ZY');
    fc.assert(
      fc.property(order, convention, rotation, triple, (o, c, q, other) => {
        const { read, write } = rig(o, c);
        const { values, missed } = write(q);
        for (const reach of [1, 0.001]) {
          const rival = values.map((value, i) => value + other[i] * reach);
          expect(angleBetween(read(rival), q)).toBeGreaterThan(missed - 1e-9);
        }
      }),
      SEEDED,
    );
  });

  it('leaves translations and other joints’ columns alone', () => {
    const { skeleton, joint } = rig('TZ');
    const values = [1, 2, 3, 4, 5, 6];
    setChannelRotation(skeleton, { ...joint, firstColumn: 1 }, [0, 0, 1, 1], values, 2);
    expect(values).toEqual(closeTo([1, 2, 3, 4, 90, 6]));
  });
});
