// Operations on a rig with a skin: its joints and its vertices must end up where the operation's meaning puts them.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { operations, parseClip, saveClip } from '../../../src/api';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { armFile, GltfFile, turn } from '../../support/gltfFiles';
import { jointsAt, near, verticesAt } from '../../support/skinnedClip';

const clipOf = async (file: GltfFile) => (await parseClip('a.glb', file.glb(), { withSkin: true })).clip;

/**
 * Hips at a height of 1 on an armature that lies on its back, as a Z-up one does, and arms whose axes are unrelated: the
 * left one runs along its Y and the right along its Z. Each hand carries a triangle, and one more lies on the floor.
 * In a second the hips travel by (2, 0, 1), and the left arm rises from level to upright.
 */
function figureFile(leftAtRest = turn('z', -90)): GltfFile {
  const file = new GltfFile({
    nodes: [
      { name: 'Armature', rotation: turn('x', 90), children: [1] },
      { name: 'Hips', translation: [0, 0, -1], rotation: turn('x', -90), children: [2, 4] },
      { name: 'LeftArm', translation: [1, 1, 0], rotation: leftAtRest, children: [3] },
      { name: 'LeftHand', translation: [0, 1, 0], mesh: 0 },
      { name: 'RightArm', translation: [-1, 1, 0], rotation: turn('y', -90), children: [5] },
      { name: 'RightHand', translation: [0, 0, 1], mesh: 0 },
      { name: 'Mat', translation: [3, 0, 0], mesh: 0 },
    ],
    scenes: [{ nodes: [0, 6] }],
    skins: [{ joints: [1, 2, 3, 4, 5] }],
  });
  file.json.meshes = [
    { primitives: [{ attributes: { POSITION: file.accessor('VEC3', [1, 0, 0, 0, 1, 0, 0, 0, 1]) } }] },
  ];
  return file.animate(
    'Wave',
    [1, 'translation', [0, 1], [0, 0, -1, 2, 1, -1]],
    [2, 'rotation', [0, 1], [...turn('z', -90), ...turn('z', 0)]],
  );
}

const figure = await clipOf(figureFile());
const LAST = 30;
const JOINTS = {
  Hips: [2, 1, 1],
  LeftArm: [3, 2, 1],
  LeftHand: [3, 3, 1],
  RightArm: [1, 2, 1],
  RightHand: [0, 2, 1],
};
// prettier-ignore
const VERTICES = [
  [4, 0, 0], [3, 1, 0], [3, 0, 1],
  [4, 3, 1], [3, 4, 1], [3, 3, 2],
  [0, 2, 2], [0, 3, 1], [-1, 2, 1],
];
type Move = (point: number[]) => number[];
const moved = (move: Move) =>
  Object.fromEntries(Object.entries(JOINTS).map(([name, point]) => [name, move(point)]));

it.each<[string, object, Move]>([
  ['crop', {}, (point) => point],
  ['units', { to: LENGTH_UNITS.dm }, (point) => point.map((length) => length * 10)],
  ['scale', { factor: 0.5 }, (point) => point.map((length) => length / 2)],
  ['upAxis', { to: 'Z' }, ([x, y, z]) => [x, -z, y]],
  ['floor', {}, ([x, y, z]) => [x, y - 1, z]],
  ['dropPositions', {}, (point) => point],
])('%s moves the joints, the skin and the scenery alike', (id, params, move) => {
  const { clip } = operations[id](figure, params);
  expect(jointsAt(clip, LAST)).toEqual(near(moved(move)));
  expect(verticesAt(clip, LAST)).toEqual(near(VERTICES.map(move)));
});

it.each(['inPlace', 'zeroRoot'])('%s leaves the figure upright, and the scenery where it is', (id) => {
  const move: Move = ([x, y, z]) => [x - 2, id === 'zeroRoot' ? y - 1 : y, z - 1];
  const { clip } = operations[id](figure);
  expect(verticesAt(clip, LAST)).toEqual(near([...VERTICES.slice(0, 3), ...VERTICES.slice(3).map(move)]));
});

it('keeps the skin through a crop and a change of rate', () => {
  const { clip } = operations.resample(operations.crop(figure, { firstFrame: 16 }).clip, { frameRate: 10 });
  expect(verticesAt(clip, 5)).toEqual(near(VERTICES));
});

const MIRRORED = {
  Hips: [-2, 1, 1],
  LeftArm: [-1, 2, 1],
  LeftHand: [0, 2, 1],
  RightArm: [-3, 2, 1],
  RightHand: [-3, 3, 1],
};

it.each([
  ['a symmetric rest pose', turn('z', -90)],
  ['another stored pose', turn('z', -20)],
])('mirrors every joint and vertex exactly, from %s', async (_, leftAtRest) => {
  const { clip } = operations.mirror(await clipOf(figureFile(leftAtRest)));
  expect(jointsAt(clip, LAST)).toEqual(near(MIRRORED));
  expect(verticesAt(clip, LAST)).toEqual(near(VERTICES.map(([x, y, z]) => [-x, y, z])));
});

it('mirrors a mesh on a joint that the other side lacks', async () => {
  const file = figureFile();
  file.json.nodes[3] = { name: 'LeftHand', translation: [0, 1, 0], children: [7] };
  file.json.nodes.push({ name: 'Sword', mesh: 0 });
  file.json.skins[0].joints.push(7);
  const { clip } = operations.mirror(await clipOf(file));
  expect(verticesAt(clip, LAST)).toEqual(
    expect.arrayContaining(near(VERTICES.map(([x, y, z]) => [-x, y, z]))),
  );
});

it("mirrors the motion alone in each joint's own axes, on the same character", () => {
  const { clip, notes } = operations.mirror(figure, { keepSkeleton: true });
  expect(jointsAt(clip, LAST)).toEqual(near(MIRRORED));
  // The left hand is at rest, and the right one has made a quarter turn about −Z.
  // prettier-ignore
  expect(verticesAt(clip, LAST)).toEqual(near([
    ...VERTICES.slice(0, 3),
    [0, 1, 1], [1, 2, 1], [0, 2, 2],
    [-3, 3, 2], [-2, 3, 1], [-3, 4, 1],
  ]));
  expect(notes).toEqual([]);
});

it('keeps the children of a deleted joint in their places, at rest too', () => {
  const { clip } = operations.deleteJoint(figure, { joint: 'LeftArm' });
  expect(verticesAt(clip, LAST)).toEqual(near(VERTICES));
  expect(clip.skeleton.joints[1]).toMatchObject({
    name: 'LeftHand',
    ...near({ offset: [2, 1, 0], before: turn('z', -90) }),
  });
});

it("gives a deleted joint's vertices to its parent, as they are at rest", async () => {
  const { clip, notes } = operations.deleteJoint(await clipOf(armFile()), { joint: 'lower', subtree: true });
  // prettier-ignore
  expect(verticesAt(clip, LAST)).toEqual(near([[1, 0, 1], [1, 2, 0], [1, 1.5, 0], [2, 2, 0], [3, 2, 0], [2, 2, 1]]));
  expect(notes).toEqual(['What lower moved of the meshes follows upper.']);
});

it('refuses to take a scale from the joints below it', async () => {
  const file = figureFile();
  file.json.nodes[2].scale = [1, 2, 1];
  const clip = await clipOf(file);
  expect(() => operations.deleteJoint(clip, { joint: 'LeftArm' })).toThrow('LeftArm has a scale');
});

/** In a second the hips go from (0, 1, 0) to (4, 1, 0) and make a quarter turn about Y. The hat is a root too. */
function looseHatFile(): GltfFile {
  const file = new GltfFile({
    nodes: [
      { name: 'Hat', translation: [0, 2, 1], mesh: 0 },
      { name: 'Hips', translation: [0, 1, 0], children: [2] },
      { name: 'Head', translation: [0, 1, 0] },
    ],
    skins: [{ joints: [0, 1, 2] }],
  });
  const POSITION = file.accessor('VEC3', [0, 0, 0, 0, 1, 0, 0, 0, 1]);
  file.json.meshes = [{ primitives: [{ attributes: { POSITION } }] }];
  const quarter = [...turn('y', 0), ...turn('y', 90)];
  return file.animate(
    'Turn',
    [0, 'translation', [0, 1], [0, 2, 1, 5, 2, 0]],
    [0, 'rotation', [0, 1], quarter],
    [1, 'translation', [0, 1], [0, 1, 0, 4, 1, 0]],
    [1, 'rotation', [0, 1], quarter],
  );
}

// prettier-ignore
it.each([
  ['zeroRoot', [0, 0, 0], [[0, 1, 1], [0, 2, 1], [0, 1, 2]]],
  ['inPlace', [0, 1, 0], [[1, 2, 0], [1, 3, 0], [2, 2, 0]]],
  ['centre', [4, 1, 0], [[5, 2, 0], [5, 3, 0], [6, 2, 0]]],
])("%s takes a rig's other roots along with its body", async (id, hips, hat) => {
  const { clip } = operations[id](await clipOf(looseHatFile()));
  expect(jointsAt(clip, LAST).Hips).toEqual(near(hips));
  expect(verticesAt(clip, LAST)).toEqual(near(hat));
});

it('zeroes each of two people in one file', async () => {
  const leg = (side: string, x: number) => ({ name: `${side}UpLeg`, translation: [x, 0, 0] });
  const person = (x: number, children: number[]) => [
    { name: 'Hips', translation: [x, 1, 0], children },
    leg('Left', 0.1),
    leg('Right', -0.1),
  ];
  const nodes = [...person(2, [1, 2]), ...person(5, [4, 5])];
  const { clip } = operations.zeroRoot(
    await clipOf(new GltfFile({ nodes, skins: [{ joints: [...nodes.keys()] }] })),
  );
  expect(jointsAt(clip, 0).Hips).toEqual(near([0, 0, 0]));
});

it.each([0.5, 100])(
  'writes a character at %s times its size, and guesses no other unit for it',
  async (factor) => {
    const source = await parseClip('a.glb', readFileSync('samples/character.glb'));
    for (const name of ['b.glb', 'b.fbx']) {
      const { pieces } = await saveClip(source, name, { operations: [{ kind: 'scale', factor }] });
      const { clip } = await parseClip(name, Buffer.concat([...pieces]));
      const metres = jointsAt(clip, 0).Head[1] * clip.unit.value.metres;
      expect(metres / jointsAt(source.clip, 0).Head[1] / factor).toBeCloseTo(1, 4);
    }
  },
);
