import { describe, expect, it } from 'vitest';
import { withOverrides } from '../../../src/core/model/overrides';
import { Refusal } from '../../../src/core/model/refusal';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { applyOperations } from '../../../src/core/operations';
import { rig } from './rigs';
import { pointsOf, worstGap } from './worldSpace';

const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));
const one = (channels, frames, rest) => rig([{ channels, tips: [[0, 1, 0]] }], frames, rest);
const counting = (length, rest) =>
  one(
    'x',
    Array.from({ length }, (_, i) => [i]),
    rest,
  );
const valuesAfter = (clip, ...requests) => [...applyOperations(clip, requests).clip.values];

describe('interpolation, through resample', () => {
  const halfway = (channels, from, to, rest) =>
    valuesAfter(one(channels, [from, to], rest), { kind: 'resample', frameRate: 20 }).slice(
      from.length,
      -from.length,
    );

  it('takes a hinge the short way round, and a position straight', () => {
    expect(halfway('xZ', [170, 170], [-170, -170])).toEqual(closeTo([0, 180]));
    expect(halfway('Z', [3], [-3], { skeleton: { angleUnit: 'radians' } })).toEqual(closeTo([Math.PI]));
  });

  it('follows the shortest arc, not the angles', () => {
    // X 90 then Y 90 is 120° about (1, 1, 1), and half of that takes Y to (−1, 2, 2) / 3.
    const clip = one('XYZ', [halfway('XYZ', [0, 0, 0], [90, 90, 0])]);
    expect(pointsOf(clip, 0)[1]).toEqual(closeTo([-1 / 3, 2 / 3, 2 / 3]));
  });

  it('stays still between two spellings of one rotation', () => {
    const clip = one('ZXY', [halfway('ZXY', [10, 80, 20], [190, 100, 200])]);
    expect(worstGap(one('ZXY', [[10, 80, 20]]), clip)).toBeLessThan(1e-6);
  });

  it('keeps whole turns', () => {
    expect(halfway('ZXY', [720, 0, 0], [740, 0, 0])).toEqual(closeTo([730, 0, 0]));
  });
});

describe('frames', () => {
  it('resamples at the times of the new rate', () => {
    expect(valuesAfter(counting(6), { kind: 'resample', frameRate: 4 })).toEqual([0, 2.5, 5]);
  });

  it('takes a rounded frame time for the rate that it stands for', () => {
    const clip = counting(9, { frameRate: { value: 1 / 0.008333, source: 'stated' } });
    expect(valuesAfter(clip, { kind: 'resample', frameRate: 30 })).toEqual([0, 4, 8]);
  });

  it("uses the user's rate until a repair sets another", () => {
    const requests = [20, 10].map((frameRate) => ({ kind: 'resample', frameRate }));
    expect([...applyOperations(withOverrides(counting(9), { frameRate: 40 }), requests).clip.values]).toEqual(
      [0, 4, 8],
    );
  });

  it('crops an AMC by its own numbers, and keeps them', () => {
    const clip = counting(4, { format: 'amc', firstFrame: 5, frameNumbers: [5, 6, 9, 10] });
    const out = applyOperations(clip, [{ kind: 'crop', firstFrame: 7 }]).clip;
    expect([out.firstFrame, [...out.frameNumbers], [...out.values]]).toEqual([9, [9, 10], [2, 3]]);
  });

  it('stops holding a value whose stand-in is cropped away', () => {
    const clip = one('x', [[7], [7], [7]], { held: Uint8Array.of(0, 1, 1) });
    expect([...applyOperations(clip, [{ kind: 'crop', firstFrame: 2 }]).clip.held]).toEqual([0, 1]);
  });

  it('traces frames and joints through several repairs', () => {
    const clip = rig([{ channels: 'x' }, {}, {}, {}], [[0], [1], [2], [3], [4]]);
    const { frameSources, jointSources } = applyOperations(clip, [
      { kind: 'crop', firstFrame: 3 },
      { kind: 'deleteJoint', joint: 1 },
      { kind: 'resample', frameRate: 5 },
      { kind: 'deleteJoint', joint: 'J2' },
    ]);
    expect([[...frameSources], jointSources]).toEqual([
      [2, 4],
      [0, 3],
    ]);
  });

  it('eases a small drift out of a loop', () => {
    const clip = rig(
      [{ channels: 'xZ', tips: [[0, 100, 0]] }],
      [
        [0, 0],
        [0, 5],
        [1, 10],
        [2, 368],
      ],
    );
    expect(valuesAfter(clip, { kind: 'loop', blendSeconds: 0.2 })).toEqual(
      closeTo([0, 0, 0, 5, 0, 6, 0, 360]),
    );
  });
});

describe('angles', () => {
  it('unwraps whole turns and a flip at gimbal lock', () => {
    expect(valuesAfter(one('Z', [[170], [-175], [-160]]), { kind: 'unwrap' })).toEqual([170, 185, 200]);
    const flipped = one('ZXY', [
      [0, 85, 0],
      [180, 85, 180],
    ]);
    expect(valuesAfter(flipped, { kind: 'unwrap' })).toEqual(closeTo([0, 85, 0, 0, 95, 0]));
  });

  it('keeps a spin continuous in an order that has it in the middle', () => {
    const angles = Array.from({ length: 20 }, (_, i) => i * 40);
    const clip = one(
      'YXZ',
      angles.map((angle) => [angle, 0, 0]),
    );
    const expected = angles.flatMap((angle) => [0, angle, 0]);
    expect(valuesAfter(clip, { kind: 'rotationOrder', order: 'ZYX' })).toEqual(closeTo(expected));
  });
});

describe('space', () => {
  it('converts units', () => {
    const request = { kind: 'units', from: LENGTH_UNITS.in, to: LENGTH_UNITS.cm };
    expect(valuesAfter(one('xZ', [[10, 10]]), request)).toEqual(closeTo([25.4, 10]));
  });

  it('moves the offset of a root without position channels', () => {
    const clip = rig([{ channels: 'Z', offset: [3, 5, 0], tips: [[0, -2, 0]] }], [[0]]);
    const out = applyOperations(clip, [{ kind: 'floor' }, { kind: 'centre' }]).clip;
    expect(out.skeleton.joints[0].offset).toEqual([0, 2, 0]);
  });

  it('leaves an inserted pose under the floor, and says so', () => {
    const clip = one('y', [[-9], ...Array.from({ length: 30 }, () => [4])]);
    const { clip: out, notes } = applyOperations(clip, [{ kind: 'floor' }]);
    expect([out.values[0], out.values[1], notes]).toEqual([-13, 0, [expect.stringMatching(/^1 frame is/)]]);
  });

  it('centres several roots as one, and holds each in its own place', () => {
    const root = { parent: -1, channels: 'xyz', tips: [[0, 1, 0]] };
    const clip = rig(
      [root, root],
      [
        [2, 0, 0, 6, 0, 0],
        [3, 1, 0, 9, 2, 0],
      ],
    );
    expect(valuesAfter(clip, { kind: 'centre' }, { kind: 'inPlace' })).toEqual([
      -2, 0, 0, 2, 0, 0, -2, 1, 0, 2, 2, 0,
    ]);
  });
});

describe('skeletons', () => {
  const arms = (left, right, more = []) => [
    { name: 'Chest' },
    { name: 'LeftArm', parent: 0, offset: [2, 0, 0], tips: [[5, 0, 0]], channels: left },
    { name: 'RightArm', parent: 0, offset: [-2, 0, 0], tips: [[-5, 0, 0]], channels: right },
    ...more,
  ];

  it('mirrors a symmetric skeleton by swapping values and signs', () => {
    const clip = rig(arms('ZXY', 'ZXY'), [[10, 20, 30, 1, 2, 0]]);
    const { clip: out, notes } = applyOperations(clip, [{ kind: 'mirror' }]);
    expect([[...out.values], out.skeleton, notes]).toEqual([[-1, 2, 0, -10, 20, -30], clip.skeleton, []]);
  });

  it("keeps an AMC's skeleton, and names a bone that cannot hold its rotation", () => {
    const clip = rig(arms('Z', 'Y'), [[40, 0]], { format: 'amc' });
    const { clip: out, notes } = applyOperations(clip, [{ kind: 'mirror' }]);
    expect([out.skeleton, notes]).toEqual([clip.skeleton, [expect.stringMatching(/RightArm.* 40°/)]]);
  });

  it('names a joint that the other side lacks', () => {
    const clip = rig(arms('Z', 'Z', [{ name: 'Sword', channels: 'Z' }]), [[1, 2, 3]]);
    const { clip: out, notes } = applyOperations(clip, [{ kind: 'mirror' }]);
    expect([[...out.values], notes]).toEqual([[-2, -1, 3], [expect.stringContaining('Sword')]]);
  });

  const chain = rig([{}, { offset: [1, 0, 0], channels: 'Z' }, { offset: [2, 0, 0] }], [[0], [60]]);

  it('ends a limb where its deleted joint was', () => {
    const { joints } = applyOperations(chain, [{ kind: 'deleteJoint', joint: 2 }]).clip.skeleton;
    expect(joints[1].tips).toEqual([[2, 0, 0]]);
  });

  it("says how far a deleted joint's child strays", () => {
    const { clip, notes } = applyOperations(chain, [{ kind: 'deleteJoint', joint: 1 }]);
    expect([clip.skeleton.joints[1].offset, notes]).toEqual([
      [3, 0, 0],
      [expect.stringContaining('up to 2 units')],
    ]);
  });
});

describe('refusals', () => {
  const fork = rig([{ name: 'Hips' }, { name: 'Leg' }, { name: 'Leg', parent: 0 }], [[]]);
  it.each([
    [counting(3), { kind: 'crop', firstFrame: 4 }, /run from 1 to 3/],
    [counting(3), { kind: 'crop', firstFrame: 3, lastFrame: 2 }, /ends before/],
    [counting(3), { kind: 'resample', frameRate: 1e12 }, /limit/],
    [counting(3), { kind: 'setRate', frameRate: NaN }, /above zero/],
    [counting(3), { kind: 'scale', factor: -1 }, /above zero/],
    [counting(3), { kind: 'scale', factor: 1e308 }, /too large/],
    [counting(2), { kind: 'loop' }, /3 frames/],
    [counting(5), { kind: 'loop', blendSeconds: 9 }, /lasts 0.4 s/],
    [counting(0), { kind: 'floor' }, /no frames/],
    [counting(3, { hasRootSteps: true }), { kind: 'floor' }, /steps/],
    [rig([], []), { kind: 'mirror' }, /no skeleton/],
    [fork, { kind: 'deleteJoint', joint: 'Arm' }, /No joint is named "Arm"/],
    [fork, { kind: 'deleteJoint', joint: 'Leg' }, /2 joints/],
    [fork, { kind: 'deleteJoint', joint: 3 }, /no joint 3/],
    [fork, { kind: 'deleteJoint', joint: 'Hips' }, /2 branches/],
    [fork, { kind: 'deleteJoint', joint: 'Hips', subtree: true }, /leave no joint/],
  ])('%#: gives a reason', (clip, request, reason) => {
    expect(() => applyOperations(clip, [request])).toThrow(Refusal);
    expect(() => applyOperations(clip, [request])).toThrow(reason);
  });
});
