import { describe, expect, it } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { summarize } from '../../../src/core/analysis/summary';
import { readPositions } from '../../../src/core/model/positions';
import { EMPTY_SKELETON } from '../../../src/core/model/skeleton';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { upAxisName } from '../../../src/core/model/upAxis';
import { turnClip, TURNS, turnVector } from './turnClip';

/** 170 cm tall, Y up, facing +Z, with the toes 95 cm below the hips. */
const BODY = [
  ['Hips', undefined, [0, 0, 0]],
  ['Chest', 'Hips', [0, 30, 0]],
  ['Neck', 'Chest', [0, 20, 0]],
  ['Head', 'Neck', [0, 25, 0]],
  ...[
    ['Left', 1],
    ['Right', -1],
  ].flatMap(([side, x]) => [
    [`${side}Shoulder`, 'Chest', [18 * x, 16, 0]],
    [`${side}Hand`, `${side}Shoulder`, [5 * x, -55, 0]],
    ['Thumb', `${side}Hand`, [0, -5, 3]],
    [`${side}UpLeg`, 'Hips', [9 * x, -5, 0]],
    [`${side}Leg`, `${side}UpLeg`, [0, -42, 0]],
    [`${side}Foot`, `${side}Leg`, [0, -41, 0]],
    [`${side}Toe`, `${side}Foot`, [0, -7, 15]],
  ]),
];
const CHANNELS = ['translation', 'rotation'].flatMap((kind) =>
  [0, 1, 2].map((axis) => ({ name: '', kind, axis })),
);

/** `hipsAt` gives the hips' position and XYZ angles as the clip runs from 0 to 1. */
function person(hipsAt, { frameCount = 50, above = [] } = {}) {
  const rows = [...above.map((name) => [name, undefined, [0, 0, 0]]), ...BODY];
  const joints = rows.map(([name, parent, offset], index) => ({
    name,
    parent: parent ? rows.findIndex(([other]) => other === parent) : index - 1,
    offset,
    channels: name === 'Hips' ? CHANNELS : [],
    firstColumn: 0,
    translation: 'replace',
    tips: [],
  }));
  return {
    kind: 'skeleton',
    format: 'bvh',
    frameCount,
    frameRate: { value: 120, source: 'assumed' },
    firstFrame: 1,
    skeleton: { ...EMPTY_SKELETON, joints, columnCount: 6 },
    values: Float32Array.from(Array.from({ length: frameCount }, (_, i) => hipsAt(i / frameCount)).flat()),
  };
}

function markersOn(clip, { named = true, ...rest } = {}) {
  return {
    ...clip,
    kind: 'markers',
    format: 'c3d',
    points: clip.skeleton.joints.map(({ name }, i) => ({ name: named ? name : `M${i}`, kind: 'marker' })),
    readPositions: (first, count) => readPositions(clip, first, count),
    subjects: [],
    analog: { channels: [] },
    events: [],
    forcePlates: [],
    ...rest,
  };
}

const stand = () => [0, 95, 0, 0, 0, 0];
const walk = (t) => [0, 95, 400 * t, 0, 0, 0];
const upOf = (clip) => upAxisName(placeClip(clip).up.value);
const near = (vector) => vector.map((value) => expect.closeTo(value, 3));
const Z_UP = [90, 0, 0];

describe('up and forward', () => {
  it.each(TURNS)('follow a clip that is turned to $name', ({ name, degrees }) => {
    const walking = person(walk);
    for (const clip of [walking, person(stand), markersOn(walking), markersOn(walking, { named: false })]) {
      const placement = placeClip(turnClip(clip, degrees));
      expect(upAxisName(placement.up.value)).toBe(name);
      expect(placement.forward).toEqual(near(turnVector([0, 0, 1], degrees)));
      expect(placement.floor).toBe(0);
    }
  });

  it.each([
    ['lying on the back', () => [0, 10, 0, -90, 0, 0]],
    ['lying on the front', () => [0, 16, 0, 90, 0, 0]],
    ['lying on one side', () => [0, 24, 0, 0, 0, 90]],
    ['on their head', () => [0, 75, 0, 180, 0, 0]],
    ['cartwheeling', (t) => [-300 * t, 95, 0, 0, 0, 360 * t]],
    ['climbing a ladder', (t) => [0, 95 + 400 * t, 0, 0, 0, 0]],
  ])('do not stand someone %s on end', (_, hipsAt) => {
    expect(upOf(person(hipsAt))).toBe('+Y');
    expect(upOf(turnClip(markersOn(person(hipsAt)), Z_UP))).toBe('+Z');
  });

  it('faces the way that the body does, not the way that it travels', () => {
    expect(placeClip(person((t) => [0, 95, 400 * t, 0, 90, 0])).forward).toEqual(near([1, 0, 0]));
  });

  it('is not turned round by forefeet that have no toes', () => {
    const { skeleton, ...rest } = person(() => [0, 95, 0, 0, 0, 0]);
    const joints = skeleton.joints.map((joint) =>
      joint.name.endsWith('Hand')
        ? { ...joint, name: joint.name.replace('Hand', 'FrontFoot'), offset: [0, -130, 120] }
        : joint,
    );
    expect(
      placeClip({ ...rest, skeleton: { ...skeleton, joints } }, { up: { axis: 1, sign: 1 } }).forward,
    ).toEqual(near([0, 0, 1]));
  });

  it('overrules a wrong stated axis, and credits a right one', () => {
    const stated = (axis) =>
      placeClip(markersOn(person(walk), { up: { value: { axis, sign: 1 }, source: 'stated' } }));
    expect(stated(2).up).toEqual({ value: { axis: 1, sign: 1 }, source: 'assumed' });
    expect(stated(1).up).toEqual({ value: { axis: 1, sign: 1 }, source: 'stated' });
  });

  it('takes the floor and the up axis from force plates', () => {
    const corners = [
      [30, 500, 20],
      [-30, 500, 20],
      [-30, 500, -20],
      [30, 500, -20],
    ];
    const lying = person(() => [0, 510, 0, -90, 0, 0]);
    const placement = placeClip(markersOn(lying, { named: false, forcePlates: [{ corners }] }));
    expect([upAxisName(placement.up.value), placement.floor]).toEqual(['+Y', 500]);
  });

  it('stands the rest pose by itself', () => {
    const placement = placeClip(person(() => [0, 0, 95, ...Z_UP]));
    expect(upAxisName(placement.up.value)).toBe('+Z');
    expect(placement.rest).toEqual({ up: { axis: 1, sign: 1 }, floor: -95, forward: near([0, 0, 1]) });
  });
});

describe('size', () => {
  it.each([
    ['cm', 1],
    ['mm', 10],
    ['m', 0.01],
    ['in', 1 / 2.54],
    ['CMU units', 0.45 / 2.54],
  ])('gives the unit %s', (name, scale) => {
    const placement = placeClip(turnClip(person(walk), [0, 0, 0], scale));
    expect(placement.unit).toMatchObject({ value: { name }, source: 'assumed' });
    expect(placement.size / scale).toBeCloseTo(170, 1);
  });

  it('keeps a stated unit, and drops an assumed one that fits no person', () => {
    const unitOf = (source) =>
      placeClip({ ...person(walk), unit: { value: LENGTH_UNITS.m, source } }).unit.value.name;
    expect([unitOf('stated'), unitOf('assumed')]).toEqual(['m', 'cm']);
  });

  it('keeps the floor that a figure starts on when it goes downstairs', () => {
    expect(placeClip(person((t) => [0, 95 - 400 * Math.max(0, t - 0.2), 400 * t, 0, 0, 0])).floor).toBe(0);
  });

  it('puts the floor under the feet of a figure centred on its hips', () => {
    expect(placeClip(person(() => [0, 0, 0, 0, 0, 0])).floor).toBe(-95);
  });
});

describe('the figure', () => {
  it('leaves out roots that stay behind', () => {
    const placement = placeClip(person(walk, { above: ['Armature', 'Reference'] }));
    expect(placement.referenceJoints).toEqual([0, 1]);
    expect(placement.size).toBeCloseTo(170);
    expect(placeClip(person(stand, { above: ['Root'] })).referenceJoints).toEqual([0]);
    expect(placeClip(person(walk)).referenceJoints).toEqual([]);
  });

  it('gives an unsided joint the side of its parent', () => {
    const { sides } = placeClip(person(stand));
    expect(sides.filter((_, i) => BODY[i][0] === 'Thumb')).toEqual(['left', 'right']);
  });

  it('calls a joint that carries both arms central, and its unsided children too', () => {
    const clip = person(stand);
    clip.skeleton.joints[1].name = 'LeftCollar';
    expect(placeClip(clip).sides.slice(0, 5)).toEqual(['centre', 'centre', 'centre', 'centre', 'left']);
  });

  it('keeps the side of a limb with one name that reads as the other side', () => {
    const clip = person(stand);
    clip.skeleton.joints[6].name = 'Prop_R';
    expect(placeClip(clip).sides.slice(4, 6)).toEqual(['left', 'left']);
  });

  it('opens when the markers arrive, reading few frames', () => {
    const clip = person(walk, { frameCount: 20_000 });
    let framesRead = 0;
    const late = (first, count) => {
      framesRead += count;
      return readPositions(clip, first, count).fill(NaN, first < 1234 ? 6 : Infinity);
    };
    expect(placeClip(markersOn(clip, { readPositions: late })).openingFrameIndex).toBe(1234);
    expect(framesRead).toBeLessThan(100);
  });

  it('ignores a stray marker', () => {
    const clip = person(stand);
    const stray = (first, count) => readPositions(clip, first, count).fill(-5000, 3, 6);
    expect(placeClip(markersOn(clip, { readPositions: stray }))).toMatchObject({ size: 170, floor: 0 });
  });

  it('says why there is none', () => {
    const clip = person(stand);
    const gaps = () => new Float32Array(BODY.length * 3).fill(NaN);
    const placements = [
      { ...clip, skeleton: EMPTY_SKELETON },
      markersOn(clip, { readPositions: gaps }),
      markersOn(clip, { points: [], analog: { channels: [{}] } }),
    ].map((each) => placeClip(each));
    expect(placements.map(({ noFigure }) => noFigure)).toEqual(
      [/no joint/, /has a position/, /analog/].map((text) => expect.stringMatching(text)),
    );
    for (const { size } of placements) expect(size).toBeGreaterThan(0);
    expect(placeClip(person(stand, { frameCount: 0 })).noFigure).toBeUndefined();
  });
});

describe('the summary', () => {
  const rowsOf = (clip, overrides) =>
    Object.fromEntries(summarize(clip, placeClip(clip, overrides)).map(({ label, value }) => [label, value]));

  it('shows guesses as guesses', () => {
    expect(rowsOf(person(walk, { frameCount: 60 }))).toEqual({
      Format: 'BVH',
      Frames: '60',
      'Frame rate': '120 fps, assumed',
      Duration: '0.50 s at the assumed rate',
      Joints: '18',
      Channels: '6',
      Unit: 'cm, assumed',
      'Up axis': '+Y, assumed',
    });
  });

  it('shows what the user has set', () => {
    expect(
      rowsOf(person(walk), { frameRate: 25, unit: LENGTH_UNITS.in, up: { axis: 2, sign: -1 } }),
    ).toMatchObject({
      'Frame rate': '25 fps, set by you',
      Duration: '2.00 s',
      Unit: 'in, set by you',
      'Up axis': '-Z, set by you',
    });
  });
});
