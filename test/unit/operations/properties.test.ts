import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { angleBetween } from '../../../src/core/model/euler';
import { withStillRoots } from '../../../src/core/model/skeleton';
import { applyOperations } from '../../../src/core/operations';
import { ROTATION_ORDERS } from '../../../src/core/operations/rotationOrder';
import { OTHER_SIDE, people, SEEDED, underReference } from './rigs';
import { framesOf, gapBetween, minus, pointsOf, worldOf, worstGap } from './worldSpace';

/** In a person 170 tall. */
const EXACT = 1e-4;
const forAll = (...parts) => fc.assert(fc.property(...parts), SEEDED);
const repair = (clip, ...requests) => {
  const untouched = clip.values.slice();
  const repaired = applyOperations(clip, requests).clip;
  expect(clip.values).toEqual(untouched);
  return repaired;
};
const anyone = people();
const regular = people({ regular: true });

describe('repairs that keep world positions', () => {
  it('rotationOrder, which lists full sets of channels in the order asked for', () =>
    forAll(anyone, fc.constantFrom(...ROTATION_ORDERS), (clip, order) => {
      const out = repair(clip, { kind: 'rotationOrder', order });
      expect(worstGap(clip, out)).toBeLessThan(EXACT);
      for (const { channels } of out.skeleton.joints) {
        const letters = channels.filter(({ kind }) => kind === 'rotation').map(({ name }) => name[0]);
        if (letters.length === 3) expect(letters.join('')).toBe(order);
      }
    }));

  it('unwrap, after which no angle steps by over half a turn', () =>
    forAll(anyone, (clip) => {
      const out = repair(clip, { kind: 'unwrap' });
      expect(worstGap(clip, out)).toBeLessThan(EXACT);
      const { columnCount, angleUnit, joints } = out.skeleton;
      const kinds = joints.flatMap(({ channels }) => channels.map(({ kind }) => kind));
      const steps = out.values
        .subarray(columnCount)
        .map((value, at) => (kinds[at % columnCount] === 'rotation' ? Math.abs(value - out.values[at]) : 0));
      expect(Math.max(...steps)).toBeLessThan((angleUnit === 'degrees' ? 180 : Math.PI) + 1e-6);
    }));

  it('dropPositions', () =>
    forAll(anyone, (clip) => {
      const still = repair(clip, { kind: 'crop', lastFrame: 1 });
      const out = repair(still, { kind: 'dropPositions' });
      expect(worstGap(still, out)).toBeLessThan(EXACT);
      const kinds = out.skeleton.joints.flatMap(({ channels }) => channels.map(({ kind }) => kind));
      expect(kinds.filter((kind) => kind === 'translation')).toHaveLength(3);
      expect(worstGap(clip, repair(clip, { kind: 'dropPositions' }))).toBeLessThan(0.01);
    }));

  it('crop, and resampling up and back down, to the bit', () =>
    forAll(anyone, (clip) => {
      const { columnCount } = clip.skeleton;
      const cropped = repair(clip, { kind: 'crop', firstFrame: 2, lastFrame: 3 });
      expect(cropped.values).toEqual(clip.values.slice(columnCount, 3 * columnCount));
      const rates = [30, 10].map((frameRate) => ({ kind: 'resample', frameRate }));
      expect(repair(clip, ...rates).values).toEqual(clip.values);
    }));

  it('deleting a subtree, for the joints that are left', () =>
    forAll(anyone, (clip) => {
      const out = repair(clip, { kind: 'deleteJoint', joint: 'LeftUpLeg', subtree: true });
      for (const frame of framesOf(clip))
        expect(worldOf(out, frame).origins).toEqual(worldOf(clip, frame).origins.toSpliced(1, 2));
    }));

  it('deleting a reference root', () =>
    forAll(anyone, (person) => {
      const clip = underReference(person, 30);
      const out = repair(clip, { kind: 'deleteJoint', joint: 0 });
      for (const frame of framesOf(clip))
        expect(gapBetween(pointsOf(out, frame), pointsOf(clip, frame).slice(1))).toBeLessThan(EXACT);
    }));
});

describe('repairs that move world positions in a known way', () => {
  it('scale', () =>
    forAll(anyone, fc.constantFrom(0.01, 2.54), (clip, factor) => {
      const out = repair(clip, { kind: 'scale', factor });
      expect(worstGap(clip, out, (point) => point.map((value) => value * factor))).toBeLessThan(EXACT);
    }));

  it.each([
    ['+Z', 2, 1, ([x, y, z]) => [x, -z, y]],
    ['-Z', 2, -1, ([x, y, z]) => [x, z, -y]],
    ['+X', 0, 1, ([x, y, z]) => [y, -x, z]],
    ['-Y', 1, -1, ([x, y, z]) => [x, -y, -z]],
  ])('upAxis, to %s', (_, axis, sign, turned) =>
    forAll(anyone, fc.constantFrom('bvh', 'amc'), (person, format) => {
      const clip = { ...person, format };
      const out = repair(clip, { kind: 'upAxis', to: { axis, sign } });
      expect(worstGap(clip, out, turned)).toBeLessThan(EXACT);
      expect(out.skeleton === clip.skeleton).toBe(format === 'amc');
      expect(out.skeleton.joints[0].channels).toEqual(clip.skeleton.joints[0].channels);
    }),
  );

  it('floor, centre and inPlace, each by one shift of the whole figure', () =>
    forAll(anyone, (clip) => {
      const hips = (frame) => pointsOf(clip, frame)[0];
      const level = ([x, , z]) => [x, 0, z];
      const lows = framesOf(clip).map((frame) => Math.min(...pointsOf(clip, frame).map(([, y]) => y)));
      const drop = hips(0)[1] - pointsOf(repair(clip, { kind: 'floor' }), 0)[0][1];
      expect(Math.min(...lows.map((low) => Math.abs(low - drop)))).toBeLessThan(0.01);
      const shifts = {
        floor: () => [0, drop, 0],
        centre: () => level(hips(0)),
        inPlace: (frame) => level(minus(hips(frame), hips(0))),
      };
      for (const [kind, shift] of Object.entries(shifts)) {
        const out = repair(clip, { kind });
        expect(worstGap(clip, out, (point, frame) => minus(point, shift(frame)))).toBeLessThan(0.01);
      }
    }));

  it('centre and inPlace move the hips, and leave a reference root at the origin', () =>
    forAll(regular, fc.constantFrom(0, 90), (person, degrees) => {
      const clip = underReference(person, degrees);
      const out = repair(clip, { kind: 'inPlace' }, { kind: 'centre' });
      for (const frame of framesOf(clip)) {
        const expected = [
          [0, 0, 0],
          [0, pointsOf(clip, frame)[1][1], 0],
        ];
        expect(gapBetween(pointsOf(out, frame).slice(0, 2), expected)).toBeLessThan(EXACT);
      }
    }));

  it('zeroRoot', () =>
    forAll(anyone, (clip) => {
      const still = { ...clip, skeleton: withStillRoots(clip.skeleton) };
      expect(worstGap(still, repair(clip, { kind: 'zeroRoot' }))).toBeLessThan(EXACT);
    }));

  it('deleting one joint leaves the others pointing the same way', () =>
    forAll(anyone, (clip) => {
      const out = repair(clip, { kind: 'deleteJoint', joint: 'Spine' });
      for (const frame of framesOf(clip))
        expect(
          angleBetween(worldOf(out, frame).rotations[5], worldOf(clip, frame).rotations[6]),
        ).toBeLessThan(1e-6);
    }));
});

describe('mirror', () => {
  const expectMirrored = (clip, out) => {
    for (const frame of framesOf(clip)) {
      const points = pointsOf(clip, frame);
      // The tips are the left foot's, the right foot's and the head's.
      const expected = [...OTHER_SIDE, 8, 7, 9].map((i) => [-points[i][0], points[i][1], points[i][2]]);
      expect(gapBetween(pointsOf(out, frame), expected)).toBeLessThan(EXACT);
    }
  };

  it('puts each joint at the image of its counterpart, however the sides differ', () =>
    forAll(anyone, (clip) => expectMirrored(clip, repair(clip, { kind: 'mirror' }))));

  it('does the same on a symmetric skeleton that stays', () =>
    forAll(regular, (clip) => {
      const out = repair(clip, { kind: 'mirror', keepSkeleton: true });
      expect(out.skeleton).toEqual(clip.skeleton);
      expectMirrored(clip, out);
    }));

  it('undoes itself', () =>
    forAll(anyone, (clip) => {
      expect(worstGap(clip, repair(clip, { kind: 'mirror' }, { kind: 'mirror' }))).toBeLessThan(EXACT);
    }));
});

describe('loop', () => {
  it('ends in the first pose at the first height, and keeps what comes before the blend', () =>
    forAll(anyone, (clip) => {
      const out = repair(clip, { kind: 'loop', blendSeconds: 0.2 });
      const [first, last] = [pointsOf(clip, 0), pointsOf(out, clip.frameCount - 1)];
      const [x, , z] = minus(last[0], first[0]);
      expect(
        gapBetween(
          first,
          last.map((point) => minus(point, [x, 0, z])),
        ),
      ).toBeLessThan(EXACT);
      const kept = (clip.frameCount - 2) * clip.skeleton.columnCount;
      expect(out.values.slice(0, kept)).toEqual(clip.values.slice(0, kept));
    }));

  it('meets its first frame once in place', () =>
    forAll(anyone, (clip) => {
      const out = repair(clip, { kind: 'inPlace' }, { kind: 'loop' });
      expect(gapBetween(pointsOf(out, 0), pointsOf(out, out.frameCount - 1))).toBeLessThan(EXACT);
    }));
});
