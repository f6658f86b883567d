import { describe, expect, it } from 'vitest';
import { compareClips } from '../../../src/core/analysis/compare/compareClips';
import { matchJoints } from '../../../src/core/analysis/compare/matchJoints';
import { matchNames } from '../../../src/core/analysis/compare/matchNames';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { LAYOUTS } from '../../../src/core/formats/arrays/positions/layouts';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { expmapFormat } from '../../../src/core/formats/expmap/expmapFormat';
import { readText } from '../../../src/core/formats/text/readText';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { parameterDifferences } from '../../../src/core/queries/parameterTree';
import { describeTrial } from '../../support/c3dTrial';
import { expmapText } from '../../support/expmapRows';
import { STICK_BVH } from '../../support/stickFiles';

const stated = (value) => ({ value, source: 'stated' });
const assumed = (value) => ({ value, source: 'assumed' });
const [Y, Z] = [1, 2].map((axis) => ({ axis, sign: 1 }));
const GAP = [NaN, NaN, NaN];
const BODY = [
  [0, 90, 0],
  [20, 0, 5],
  [-20, 0, 0],
  [0, 170, 10],
];
const NAMES = ['Hips', 'LeftFoot', 'RightFoot', 'Head'];

/** Points as [frame][name][axis], with the facts of their placement given outright. */
function points(names, frames, facts = {}, format = 'c3d') {
  const clip = {
    kind: 'markers',
    format,
    storedAs: format === 'c3d' ? undefined : 'an array',
    frameCount: frames.length,
    points: names.map((name) => ({ name, kind: name.endsWith('Angles') ? 'angle' : 'marker', subject: -1 })),
    subjects: [],
    readPositions: (first, count) => Float32Array.from(frames.slice(first, first + count).flat(2)),
  };
  const placement = {
    frameRate: stated(10),
    unit: stated(LENGTH_UNITS.cm),
    up: stated(Y),
    sides: names,
    ...facts,
  };
  return { clip, placement };
}
const body = (move, facts) => points(NAMES, [BODY.map(move)], facts);
const still = (point) => point;
const track = (xs, facts) =>
  points(
    ['P'],
    xs.map((x) => [[x, 0, 0]]),
    facts,
  );
function bvh(text) {
  const { clip } = readText(bvhFormat, text);
  return { clip, placement: placeClip(clip) };
}

describe('errors', () => {
  it('measures a shift and a bent limb of a skeleton', () => {
    // Frame 0 moves by (3, 0, 4). In frame 1 the left leg hangs, so its foot is 90√2 away.
    const moved = STICK_BVH.replace('5.00 100.00 20.00', '8.00 100.00 24.00').replace(
      ' -90.00 0.00 0.00',
      ' 0.00 0.00 0.00',
    );
    const [a, b] = [bvh(STICK_BVH), bvh(moved)];
    const result = compareClips(a, b);
    const foot = 90 * Math.SQRT2;
    expect(result.meanError).toBeCloseTo((6 * 5 + foot) / 30);
    expect(result.rootAlignedMeanError).toBeCloseTo(foot / 30);
    expect(result.worstFrame).toEqual({ frameIndex: 1, error: expect.closeTo(foot / 6) });
    expect(result.joints[2]).toMatchObject({
      name: 'LeftFoot',
      meanError: expect.closeTo((5 + foot) / 5),
      maxError: expect.closeTo(foot),
      worstFrameIndex: 1,
    });
  });

  it('fits away a turn, a scale and a shift', () => {
    const result = compareClips(
      body(still),
      body(([x, y, z]) => [2 * z + 7, 2 * y, -2 * x]),
    );
    expect(result.procrustesMeanError).toBeCloseTo(0, 6);
    expect(result.rootAlignedMeanError).toBeGreaterThan(50);
  });

  // From SciPy's Rotation.align_vectors on the centred points, then the least-squares scale in NumPy.
  const CORNER = [
    [0, 0, 0],
    [10, 0, 0],
    [0, 20, 0],
    [0, 0, 30],
    [5, 5, 5],
  ];
  it.each([
    [
      'a noisy copy',
      [
        [1, 2, 3],
        [2, 14, 2],
        [-22, 1, 5],
        [3, 0, 35],
        [-4, 9, 7],
      ],
      [1.02397628, 1.0634543, 1.51823468, 1.05309754, 1.68291355],
      1.26833527,
    ],
    [
      'a mirror image',
      CORNER.map(([x, y, z]) => [-x, y, z]),
      [10.75431632, 7.19398765, 1.65328785, 2.14662819, 2.85915433],
      4.92147487,
    ],
  ])('agrees with SciPy on %s', (_, other, distances, mean) => {
    const result = compareClips(points([...'abcde'], [CORNER]), points([...'abcde'], [other]));
    expect(result.joints.map((joint) => joint.procrustesMeanError)).toEqual(
      distances.map((d) => expect.closeTo(d, 6)),
    );
    expect(result.procrustesMeanError).toBeCloseTo(mean, 6);
  });

  it('skips and counts gaps', () => {
    const a = points(
      ['root', 'P'],
      [
        [
          [0, 0, 0],
          [1, 0, 0],
        ],
        [GAP, [1, 0, 0]],
      ],
    );
    const b = points(
      ['root', 'P'],
      [
        [
          [0, 1, 0],
          [1, 3, 0],
        ],
        [
          [0, 0, 0],
          [1, 8, 0],
        ],
      ],
    );
    expect(compareClips(a, b)).toMatchObject({
      meanError: 4,
      rootAlignedMeanError: 1,
      procrustesMeanError: NaN,
      comparedSamples: 3,
      skippedSamples: 1,
    });
  });

  it('measures bones at their near ends against a skeleton that names origins', () => {
    const a = bvh(STICK_BVH);
    const joints = a.clip.skeleton.joints.map((joint) => ({ ...joint, tips: [[0, 7, 0]] }));
    const tipped = { ...a, clip: { ...a.clip, skeleton: { ...a.clip.skeleton, joints, namedPoint: 'tip' } } };
    expect(compareClips(tipped, a).meanError).toBe(0);
  });

  it('reports its progress in a long clip, and reads across blocks', () => {
    const a = track(Array.from({ length: 9000 }, (_, i) => i));
    const b = track(Array.from({ length: 9001 }, (_, i) => i + 0.5));
    const shares: number[] = [];
    compareClips(a, b, {}, (share) => shares.push(share));
    expect(shares.length).toBeGreaterThan(10);
    expect(compareClips(a, b, { offsetSeconds: -0.05 }).meanError).toBeCloseTo(1, 6);
  });

  it('refuses what cannot be measured', () => {
    expect(() => compareClips(track([0]), body(still))).toThrow(
      'No joints match by name or by role: A has 1 (P) and B has 4',
    );
    expect(() => compareClips(track([0]), track([]))).toThrow('B has no frames');
    expect(() => compareClips(track([0]), track([NaN]))).toThrow('No matched point');
    expect(() => compareClips(track([0, 1]), track([0, 1]), { offsetSeconds: 1 })).toThrow('No frame of A');
  });
});

describe('reconciling', () => {
  it("samples B at A's times, over the overlap", () => {
    const result = compareClips(track([0, 0, 0, 0, 0]), track([2, 6], { frameRate: stated(5) }), {
      offsetSeconds: 0.1,
    });
    expect([...result.frameErrors]).toEqual([NaN, 2, 4, 6, NaN]);
    expect(result).toMatchObject({ firstIndex: 1, frameCount: 3, meanError: 4, skippedSamples: 0 });
  });

  it('does not interpolate across a gap', () => {
    const result = compareClips(track([0, 0, 0, 0, 0]), track([2, NaN, 6], { frameRate: stated(5) }));
    expect([...result.frameErrors]).toEqual([2, NaN, NaN, NaN, 6]);
  });

  it('uses an assumed rate only where the durations bear it out', () => {
    const a = track([0, 1, 2, 3, 4, 5]);
    expect(compareClips(a, track([0, 1, 2, 3, 4, 5], { frameRate: assumed(120) }))).toMatchObject({
      meanError: 0,
      frameCount: 6,
    });
    expect(compareClips(a, track([0, 2, 4], { frameRate: assumed(5) }))).toMatchObject({
      meanError: 0,
      frameCount: 5,
    });
  });

  it('converts stated units and axes', () => {
    const b = body(([x, y, z]) => [10 * x + 30, -10 * z, 10 * y], {
      unit: stated(LENGTH_UNITS.mm),
      up: stated(Z),
    });
    expect(compareClips(body(still), b).meanError).toBeCloseTo(3);
  });

  it('sets aside guesses that the data does not bear out', () => {
    const a = body(still, { unit: assumed(LENGTH_UNITS.cm), up: assumed(Y) });
    const result = compareClips(
      a,
      body(([x, y, z]) => [x + 3, y, z + 4], { unit: assumed(LENGTH_UNITS.in), up: assumed(Z) }),
    );
    expect(result.meanError).toBe(5);
    expect(result.notes).toEqual([
      expect.stringContaining('as they are'),
      expect.stringContaining('not turned'),
    ]);
  });

  it('finds the unit from the sizes where the guess is wrong, unless given a scale', () => {
    const a = body(still, { unit: assumed(LENGTH_UNITS.in) });
    const b = body(([x, y, z]) => [x / 100, -z / 100, y / 100], {
      unit: assumed(LENGTH_UNITS.m),
      up: assumed(Z),
    });
    expect(compareClips(a, b)).toMatchObject({ meanError: expect.closeTo(0, 4), alignment: { scale: 100 } });
    expect(compareClips(a, b, { scale: 1 }).alignment.scale).toBe(1);
  });
});

describe('matching', () => {
  const match = (a, b, format) => matchJoints(points(a, [], {}, format).clip, points(b, [], {}, format).clip);
  it.each([
    [
      'case and prefixes',
      ['mixamorig:Hips', 'rig|Head'],
      ['HEAD', 'hips'],
      [
        [0, 1],
        [1, 0],
      ],
    ],
    [
      'duplicates in order',
      ['M', 'M', 'M'],
      ['m', 'm'],
      [
        [0, 0],
        [1, 1],
      ],
    ],
    [
      'subjects by name',
      ['Al:X', 'Bo:X'],
      ['Bo:X', 'Al:X'],
      [
        [0, 1],
        [1, 0],
      ],
    ],
    [
      'renamed subjects in order',
      ['Al:X', 'Bo:X'],
      ['S1:X', 'S2:X'],
      [
        [0, 0],
        [1, 1],
      ],
    ],
    [
      'one subject with just one other',
      ['X', 'Y', 'Z'],
      ['Al:X', 'Al:Y', 'Bo:X', 'Bo:Z'],
      [
        [0, 0],
        [1, 1],
      ],
    ],
    [
      'a subject and a prop',
      ['Al:X', 'Box:Top'],
      ['top', 'x'],
      [
        [0, 1],
        [1, 0],
      ],
    ],
    [
      'nameless points by index',
      ['', ''],
      ['X', 'Y'],
      [
        [0, 0],
        [1, 1],
      ],
    ],
    ['no model outputs', ['KneeAngles', 'X'], ['KneeAngles', 'X'], [[1, 1]]],
  ])('pairs %s', (_, a, b, pairs) => {
    expect(match(a, b).matches.map((pair) => [pair.a, pair.b])).toEqual(pairs);
  });

  it('says who is left', () => {
    expect(match(['X', 'Y', ''], ['x', 'Z'])).toMatchObject({ unmatchedA: ['Y', '#2'], unmatchedB: ['Z'] });
  });

  it('goes by the names that arrays store, and not by layouts guessed differently', () => {
    expect(match(['X', 'Y'], ['Y', 'Z'], 'npz').matches).toMatchObject([{ a: 1, b: 0 }]);
    const [first, second] = LAYOUTS.filter(({ names }) => names.length === 17);
    expect(match(first.names, second.names, 'npy').matchedBy).toBe('index');
  });

  it("pairs a skeleton with a layout's names by index just where their orders agree", () => {
    const arrayOf = (count) =>
      points(LAYOUTS.find(({ names }) => names.length === count).names, [], {}, 'npy').clip;
    const human36m = readText(expmapFormat, expmapText(99, [{}, {}])).clip;
    expect(matchJoints(human36m, arrayOf(32)).matchedBy).toBe('index');
    expect(matchJoints(arrayOf(32), human36m).matches).toHaveLength(32);
    // A BVH lists limb after limb, and SMPL level after level.
    const parents = [-1, 0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 12, 11, 14, 15, 16, 11, 18, 19, 20];
    const joints = parents.map((parent, index) => ({ parent, name: index === 13 ? 'Head' : `Bone${index}` }));
    const byLimb = { ...human36m, format: 'bvh', skeleton: { ...human36m.skeleton, joints } };
    expect(matchNames(byLimb, arrayOf(22)).isByIndex).toBe(false);
  });

  it('pairs arrays by index only at equal sizes', () => {
    expect(match(['0', '1'], ['0', '1'], 'npy').matchedBy).toBe('index');
    expect(() => match(['0', '1'], ['0', '1', '2'], 'npy')).toThrow('No joints match');
  });
});

it('lists the C3D parameters that differ, whatever the byte order', () => {
  const file = (changes) => readC3d(writeC3d({ ...describeTrial(2, 3), ...changes })).file;
  expect(parameterDifferences(file({}), file({ processor: 'mips', unit: 'm' }))).toEqual([
    { name: 'POINT:UNITS', a: ['mm'], b: ['m'] },
  ]);
  expect(parameterDifferences(file({}), file({ events: [] }))).toContainEqual({
    name: 'EVENT:LABELS',
    a: ['Foot Strike'],
    b: null,
  });
});
