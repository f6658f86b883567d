import { describe, expect, it } from 'vitest';
import { namesOf, parseClip, type ParseOptions, positionsOf } from '../../../src/api';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import {
  asciiFbx,
  binaryFbx,
  FbxScene,
  fields,
  type Keys,
  node,
  properties,
  ticks,
} from '../../support/fbxFiles';
import { near } from '../../support/skinnedClip';

const [T, R, S] = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'];
const letters = (text: string) => [...text].map((letter) => ({ letter }));

async function open(bytes: Uint8Array, options?: ParseOptions) {
  const { clip, problems } = await parseClip('a.fbx', bytes, options);
  const at = (name: string, frame = 0) => {
    const start = 3 * namesOf(clip).indexOf(name);
    return [...positionsOf(clip, frame, 1).subarray(start, start + 3)];
  };
  const xs = (name: string) => Array.from({ length: clip.frameCount }, (_, frame) => at(name, frame)[0]);
  return { clip, problems, at, xs };
}

describe.each([
  ['binary 7400', (scene: FbxScene) => binaryFbx(scene.nodes())],
  ['binary 7700', (scene: FbxScene) => binaryFbx(scene.nodes(7700), 7700)],
  ['ASCII 7100', (scene: FbxScene) => Buffer.from(asciiFbx(scene.nodes(7100)))],
])('%s', (_, encode) => {
  /** Where a child at (1, 2, 3) is, below a bone with these properties. */
  async function childOf(own: Parameters<FbxScene['model']>[3]) {
    const scene = new FbxScene();
    scene.model('Child', 'LimbNode', scene.model('Bone', 'LimbNode', 0n, own), { [T]: [1, 2, 3] });
    return (await open(encode(scene))).at('Child');
  }

  it.each([
    [0, [3, 2, -1]],
    [1, [2, 1, -3]],
    [2, [-2, 1, 3]],
    [3, [-1, 3, 2]],
    [4, [1, -3, 2]],
    [5, [3, -2, 1]],
  ])('turns in rotation order %d', async (RotationOrder, expected) => {
    expect(await childOf({ RotationActive: 1, RotationOrder, [R]: [90, 90, 90] })).toEqual(near(expected));
  });

  it('applies Pre and the inverse of Post just where rotation is active', async () => {
    const own = { PreRotation: [0, 0, 90], [R]: [90, 0, 0], PostRotation: [0, -90, 0] };
    expect(await childOf({ ...own, RotationActive: 1 })).toEqual(near([-1, 3, 2]));
    expect(await childOf({ ...own, RotationActive: 0 })).toEqual(near([1, -3, 2]));
  });

  it('turns and scales about pivots', async () => {
    const pivots = {
      RotationOffset: [0, 0, 1],
      RotationPivot: [1, 0, 0],
      ScalingOffset: [0, 2, 0],
      ScalingPivot: [1, 0, 0],
    };
    expect(await childOf({ ...pivots, [T]: [10, 0, 0], [R]: [0, 0, 90], [S]: [3, 3, 3] })).toEqual(
      near([3, 0, 10]),
    );
  });

  it.each([
    [0, [2, 2, 0]],
    [1, [2, 3, 0]],
    [2, [2, 1, 0]],
  ])('inherits an uneven scale by the type %d of the template', async (InheritType, expected) => {
    const scene = new FbxScene();
    const template = node('PropertyTemplate', ['FbxNode'], [properties({ InheritType })]);
    scene.sections.push(node('Definitions', [], [node('ObjectType', ['Model'], [template])]));
    const root = scene.model('A', 'LimbNode');
    const middle = scene.model('B', 'LimbNode', root, { [T]: [1, 0, 0], [R]: [0, 0, 90] });
    scene.model('C', 'LimbNode', middle, { [T]: [1, 0, 0], InheritType: 1 });
    const growth = (to: number) => ({ seconds: [0, 0.1], values: [1, to] });
    scene.animate(scene.take('Grow', 0, 0.1).layer, root, S, { X: growth(2), Y: growth(3), Z: 1 });
    const { at } = await open(encode(scene));
    expect([at('C', 0), at('B', 1), at('C', 1)]).toEqual([near([1, 1, 0]), near([2, 0, 0]), near(expected)]);
  });

  const RISE = { seconds: [0, 0.4], values: [0, 8] };
  const PEAK = { seconds: [0, 0.2, 0.4], values: [0, 4, 0] };
  const beyond = (letter: string): Keys => ({
    seconds: [0, 0.3],
    values: [0, 3],
    more: [node('Post-Extrapolation', [], fields({ Type: { letter }, Repetition: -1 }))],
  });
  const any = expect.any(Number);

  it.each<[string, Keys, number[]]>([
    ['linear', RISE, [0, 2, 4, 6, 8]],
    ['stepped', { ...RISE, flags: [0x2] }, [0, 0, 0, 0, 8]],
    ['stepped to the next', { ...RISE, flags: [0x102] }, [0, 8, 8, 8, 8]],
    ['flat cubic', { ...RISE, flags: [0x408] }, [0, 1.25, 4, 6.75, 8]],
    ['sloped cubic', { ...RISE, flags: [0x408], data: [60, 0, 0, 0] }, [0, 4.625, 7, 7.875, 8]],
    // With a right handle as long as the gap, the Bézier's middle lies at three quarters of the time.
    ['weighted', { ...RISE, flags: [0x1000408], data: [0, 0, 10_000 * 2 ** -149, 0] }, [0, any, any, 4, 8]],
    // The middle of a gap lies above the line by gap × (first slope − second slope) / 8.
    ['automatic', { ...PEAK, flags: [0x2108] }, [0, 2.5, 4, 2.5, 0]],
    ['clamped', { ...PEAK, flags: [0x6108] }, [0, 2, 4, 2, 0]],
    [
      'uneven automatic',
      { seconds: [0, 0.2, 0.6], values: [0, 4, 4], flags: [0x108] },
      [0, 2.25, 4, any, 4.5],
    ],
    ['TCB', { ...PEAK, flags: [0x208], data: [0.5, 0, 0, 0] }, [0, 2.25, 4, 2.25, 0]],
    ['held', { seconds: [0.1, 0.2], values: [1, 2] }, [1, 1, 2, 2, 2]],
    ['repeated', beyond('R'), [0, 1, 2, 3, 1]],
    ['mirrored', beyond('M'), [0, 1, 2, 3, 2]],
    ['accumulated', beyond('A'), [0, 1, 2, 3, 4]],
    ['continued', beyond('K'), [0, 1, 2, 3, 4]],
  ])('samples %s keys', async (_, keys, expected) => {
    const scene = new FbxScene();
    scene.animate(scene.take('Take', 0, 0.4).layer, scene.model('Bone', 'LimbNode'), T, { X: keys, Y: 7 });
    const { xs, at } = await open(encode(scene));
    expect(xs('Bone')).toEqual(expected.map((each) => (each === any ? any : expect.closeTo(each, 4))));
    expect(at('Bone')[1]).toBe(7);
  });

  it.each([
    [{ Weight: 50 }, [5, 13]],
    [{ BlendMode: 1 }, [10, 10]],
    [{ BlendMode: 2, Weight: 50 }, [5, 9]],
    [{ Mute: 1 }, [0, 8]],
  ])('mixes a layer with %o', async (own, expected) => {
    const scene = new FbxScene();
    const [bone, { stack, layer }] = [scene.model('Bone', 'LimbNode'), scene.take('Take', 0, 0.1)];
    scene.animate(layer, bone, T, { X: { seconds: [0, 0.1], values: [0, 8] } });
    scene.animate(scene.layer(stack, own), bone, T, { X: 10 });
    expect((await open(encode(scene))).xs('Bone')).toEqual(near(expected));
  });

  it("composes a layer's rotation, by its animated weight", async () => {
    const scene = new FbxScene();
    const [bone, { stack, layer }] = [scene.model('Bone', 'LimbNode'), scene.take('Take', 0, 0.1)];
    scene.model('Child', 'LimbNode', bone, { [T]: [1, 2, 3] });
    const upper = scene.layer(stack);
    scene.animate(layer, bone, R, { X: { seconds: [0], values: [90] } });
    scene.animate(upper, bone, R, { Z: 90 });
    scene.animate(upper, upper, 'Weight', { Weight: { seconds: [0, 0.1], values: [0, 100] } });
    const { at } = await open(encode(scene));
    expect([at('Child', 0), at('Child', 1)]).toEqual([near([1, -3, 2]), near([-2, -3, 1])]);
  });

  it('lists the takes that have keys, over their stated spans', async () => {
    const scene = new FbxScene({ UnitScaleFactor: 2.54, UpAxis: 2 });
    const bone = scene.model('Bone', 'LimbNode');
    scene.take('Empty', 0, 1);
    scene.animate(scene.take('Walk', 0, 1).layer, bone, T, { X: RISE });
    scene.animate(scene.take('跑 "fast"', 0.2, 0.3).layer, bone, T, { X: RISE });
    const { clip, xs, problems } = await open(encode(scene), { item: '跑 "fast"' });
    expect(clip.item.all).toEqual([
      { name: 'Walk', frameCount: 11, frameRate: 10 },
      { name: '跑 "fast"', frameCount: 2, frameRate: 10 },
    ]);
    expect([clip.startTime, ...xs('Bone')]).toEqual(near([0.2, 4, 6]));
    expect([clip.unit.value.name, clip.up.value]).toEqual(['in', { axis: 2, sign: 1 }]);
    expect(problems).toMatchObject([{ code: 'scene-empty-take', severity: 'information' }]);
  });

  it('reads markers as points, with gaps where they are occluded, unkeyed or at zero', async () => {
    const scene = new FbxScene();
    const [group, { layer }] = [
      scene.model('Actor', 'Null', 0n, { [T]: [0, 0, 0] }),
      scene.take('Take', 0, 0.5),
    ];
    const seconds = [0, 0.1, 0.2, 0.3, 0.4, 0.5];
    const [occluded, unkeyed, zeroed] = ['A', 'B', 'C'].map((name) =>
      scene.model(name, 'OpticalMarker', group),
    );
    scene.animate(layer, occluded, T, { X: { seconds, values: [1, 2, 3, 4, 5, 6] } });
    scene.animate(layer, occluded, 'Occlusion', { Occlusion: { seconds, values: [0, 1, 0, 0, 0, 0] } });
    scene.animate(layer, unkeyed, T, { X: { seconds: [0, 0.1, 0.3, 0.4, 0.5], values: [1, 2, 4, 5, 6] } });
    scene.animate(layer, zeroed, T, { X: { seconds, values: [1, 2, 3, 0, 5, 6] } });
    const { clip, xs } = await open(encode(scene));
    expect([clip.kind, ...namesOf(clip)]).toEqual(['markers', 'A', 'B', 'C']);
    expect(['A', 'B', 'C'].map(xs)).toEqual([
      [1, NaN, 3, 4, 5, 6],
      [1, 2, NaN, 4, 5, 6],
      [1, 2, 3, NaN, 5, 6],
    ]);
  });

  it('reads nulls that turn one below the other as a skeleton', async () => {
    const scene = new FbxScene();
    const [upper, { layer }] = [scene.model('Upper', 'Null'), scene.take('Take', 0, 0.1)];
    for (const model of [upper, scene.model('Lower', 'Null', upper, { [T]: [1, 0, 0] })])
      scene.animate(layer, model, R, { Z: { seconds: [0, 0.1], values: [0, 90] } });
    const { clip, at } = await open(encode(scene));
    expect([clip.kind, at('Lower', 1)]).toEqual(['skeleton', near([0, 1, 0])]);
  });
});

it("draws no bones to Unreal's root and IK targets, even where the figure lies beside them", async () => {
  const scene = new FbxScene();
  const bone = (name: string, parent: bigint, offset: number[]) =>
    scene.model(name, 'LimbNode', parent, { [T]: offset });
  const root = bone('root', 0n, [0, 0, 0]);
  const pelvis = bone('pelvis', root, [0, 10, 0]);
  bone('head', pelvis, [0, 0, 70]);
  bone('foot_l', pelvis, [10, 0, -90]);
  bone('ik_hand_gun', bone('ik_hand_root', root, [0, 0, 0]), [-50, 110, 0]);
  const { clip } = await open(binaryFbx(scene.nodes()));
  const names = placeClip(clip).referenceJoints.map((joint) => namesOf(clip)[joint]);
  expect(names).toEqual(['root', 'ik_hand_root', 'ik_hand_gun']);
});

describe('version 6100', () => {
  const keys = [
    ...[ticks(0), 0, ...letters('L')],
    ...[ticks(0.2), 2, ...letters('Cn')],
    ...[ticks(0.4), 4, ...letters('Us'), 40, 0, ...letters('n')],
    ...[ticks(0.6), 4, ...letters('Uan')],
  ];
  const x = node('Channel', ['X'], [...fields({ Default: 0, KeyCount: 4 }), node('Key', keys)]);
  const channels = node('Channel', ['Transform'], [node('Channel', ['T'], [x])]);
  const nodes = [
    node('FBXHeaderExtension', [], fields({ FBXVersion: 6100 })),
    node(
      'Objects',
      [],
      [
        node('Model', ['Model::rig:Hips', 'Limb'], [properties({}, 6100)]),
        node('Model', ['Model::Spine', 'Limb'], [properties({ [T]: [10, 0, 0] }, 6100)]),
      ],
    ),
    node(
      'Connections',
      [],
      [
        node('Connect', ['OO', 'Model::rig:Hips', 'Model::Scene']),
        node('Connect', ['OO', 'Model::Spine', 'Model::rig:Hips']),
      ],
    ),
    node(
      'Takes',
      [],
      [
        node(
          'Take',
          ['Walk'],
          [node('LocalTime', [0n, ticks(0.6)]), node('Model', ['Model::rig:Hips'], [channels])],
        ),
      ],
    ),
    node('Version5', [], [node('Settings', [], fields({ FrameRate: '10' }))]),
  ];
  const text = `; FBX 6.1.0 project file: {\n${asciiFbx(nodes)}`;

  it.each([
    ['binary', binaryFbx(nodes, 6100)],
    ['ASCII', Buffer.from(text)],
    [
      'ASCII with wrapped lines, CRLF and a byte-order mark',
      Buffer.from(`\ufeff${text.replace(/, L/, '\n,L').replaceAll('\n', '\r\n')}`),
    ],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('reads a take in %s', async (_, bytes) => {
    const { clip, xs, problems } = await open(bytes);
    expect([clip.takeName, ...namesOf(clip)]).toEqual(['Walk', 'rig:Hips', 'Spine']);
    expect(xs('Spine')).toEqual(near([10, 11, 12, 14, 14, 15, 14]));
    expect(problems).toEqual([]);
  });
});

it("goes by a take's keys where its stated end is not finite", async () => {
  const scene = new FbxScene();
  const stack = scene.add('AnimationStack', 'Walk', '', [properties({ LocalStop: 7777 })]);
  const keys = { seconds: [0, 0.3], values: [0, 3] };
  scene.animate(scene.layer(stack), scene.model('Bone', 'LimbNode'), T, { X: keys });
  const text = asciiFbx(scene.nodes()).replace('7777', '1e999');
  expect((await open(Buffer.from(text))).xs('Bone')).toEqual(near([0, 1, 2, 3]));
});
