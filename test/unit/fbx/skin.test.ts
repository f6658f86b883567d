import { describe, expect, it } from 'vitest';
import { parseClip, readClip, type SkeletonClip } from '../../../src/api';
import { useCli } from '../../support/cli';
import {
  asciiFbx,
  binaryFbx,
  type FbxNode,
  FbxScene,
  fields,
  node,
  properties,
} from '../../support/fbxFiles';
import { near, verticesAt } from '../../support/skinnedClip';

const cli = useCli();
const PNG = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 1, 2, 3);
const shift = (x: number) => Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1);
const polygons = (points: number[], corners: number[]) =>
  fields({ Vertices: Float64Array.from(points), PolygonVertexIndex: Int32Array.from(corners) });
/** A unit square, as two triangles that share the points 0 and 2. */
const SQUARE = polygons([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], [0, 1, ~2, 0, 2, ~3]);

function element(name: string, mapping: string, arrays: Parameters<typeof fields>[0]): FbxNode {
  const ReferenceInformationType = Object.keys(arrays).length > 1 ? 'IndexToDirect' : 'Direct';
  return node(
    `LayerElement${name}`,
    [0n],
    fields({ MappingInformationType: mapping, ReferenceInformationType, ...arrays }),
  );
}

function sceneWith(geometry: FbxNode[], own = {}) {
  const scene = new FbxScene();
  const model = scene.model('Body', 'Mesh', 0n, own);
  return { scene, model, geometry: scene.add('Geometry', '', 'Mesh', geometry, model) };
}

async function open(bytes: Uint8Array) {
  const { clip, problems } = await parseClip('a.fbx', bytes, { withSkin: true });
  return {
    clip: clip as SkeletonClip,
    ...(clip as SkeletonClip).skin,
    codes: problems.map(({ code }) => code),
  };
}

describe.each([
  ['binary', (scene: FbxScene) => binaryFbx(scene.nodes())],
  ['ASCII', (scene: FbxScene) => Buffer.from(asciiFbx(scene.nodes()))],
])('%s', (_, encode) => {
  it('skins by inverse binds and the geometric transform, and leaves unweighted points with their model', async () => {
    const { scene, geometry } = sceneWith(SQUARE, {
      GeometricTranslation: [0, 0, 5],
      'Lcl Translation': [100, 0, 0],
    });
    const root = scene.model('Root', 'LimbNode');
    // A null counts as a bone once a cluster links it.
    const tip = scene.model('Tip', 'Null', root, { 'Lcl Translation': [1, 0, 0] });
    const skin = scene.add('Deformer', '', 'Skin', [], geometry);
    const cluster = (bone: bigint, children: FbxNode[]) =>
      scene.connect(bone, scene.add('Deformer', '', 'Cluster', children, skin));
    cluster(scene.model('Unused', 'LimbNode', root), []);
    cluster(
      root,
      fields({ Indexes: Int32Array.of(0, 2), Weights: Float64Array.of(1, 0.5), Transform: shift(0) }),
    );
    cluster(
      tip,
      fields({ Indexes: Int32Array.of(1, 2), Weights: Float64Array.of(1, 0.5), Transform: shift(-1) }),
    );
    scene.animate(scene.take('Bend', 0, 0.1).layer, tip, 'Lcl Rotation', {
      Z: { seconds: [0, 0.1], values: [0, 90] },
    });
    const { clip, codes } = await open(encode(scene));
    expect(verticesAt(clip, 1)).toEqual(
      [
        [0, 0, 5],
        [1, 0, 5],
        [0.5, 0.5, 5],
        [100, 1, 5],
      ].map((each) => near(each)),
    );
    expect(codes).toContain('scene-weights');
  });

  it('gives the meshes of a file without a skeleton, and says so', async () => {
    const { clip, codes } = await open(encode(sceneWith(SQUARE, { 'Lcl Scaling': [2, 3, 1] }).scene));
    expect(verticesAt(clip, 0)).toEqual(
      [
        [0, 0, 0],
        [2, 0, 0],
        [2, 3, 0],
        [0, 3, 0],
      ].map((each) => near(each)),
    );
    expect(codes).toEqual(['scene-still']);
  });

  it('leaves out hidden meshes, unless all are hidden', async () => {
    const { scene, geometry } = sceneWith(SQUARE, { Show: 0 });
    const names = async () => (await open(encode(scene))).meshes.map(({ name }) => name);
    expect(await names()).toEqual(['Body']);
    const [coat, proxy] = ['Coat', 'Proxy'].map((name) => scene.model(name, 'Mesh'));
    for (const model of [coat, proxy]) scene.connect(geometry, model);
    scene.connect(proxy, scene.add('CollectionExclusive', '', 'DisplayLayer', [properties({ Show: 0 })]));
    expect(await names()).toEqual(['Coat']);
  });

  it('keeps the meshes of a scene in which just a camera moves', async () => {
    const { scene } = sceneWith(SQUARE);
    const keys = { X: { seconds: [0, 0.1], values: [0, 1] } };
    scene.animate(scene.take('Pan', 0, 0.1).layer, scene.model('Camera', 'Camera'), 'Lcl Translation', keys);
    expect((await open(encode(scene))).meshes).toHaveLength(1);
  });

  it.each([
    ['ByPolygonVertex', [1, 2, 3, 4, 5, 6], undefined, [1, 2, 3, 4, 5, 6]],
    ['ByPolygonVertex', [7, 8], [0, 1, 1, 0, 0, 1], [7, 8, 8, 7, 7, 8]],
    ['ByVertice', [1, 2, 3, 4], undefined, [1, 2, 3, 1, 3, 4]],
    ['ByControlPoint', [7, 8], [1, 0, 0, 1], [8, 7, 7, 8, 7, 8]],
    ['ByPolygon', [7, 8], undefined, [7, 7, 7, 8, 8, 8]],
    ['AllSame', [7], undefined, [7, 7, 7, 7, 7, 7]],
  ])('maps %s the values %j through %j', async (mapping, us, indices, expected) => {
    const UV = Float64Array.from(us.flatMap((u) => [u, 0.25]));
    const uvs = element('UV', mapping, { UV, ...(indices && { UVIndex: Int32Array.from(indices) }) });
    const [mesh] = (await open(encode(sceneWith([...SQUARE, uvs]).scene))).meshes;
    const atCorners = Array.from(mesh.triangles, (vertex) => [
      ...mesh.uvs.subarray(2 * vertex, 2 * vertex + 2),
    ]);
    expect(atCorners).toEqual(expected.map((u) => [u, 0.75]));
  });

  it.each([
    ['an arrowhead', [0, 0, 2, 1, 4, 0, 2, 3], 4],
    ['a clockwise L', [2, 1, 2, 0, 0, 0, 0, 2, 1, 2, 1, 1], -3],
  ])('cuts %s into triangles that stay inside it', async (_, flat, area) => {
    const count = flat.length / 2;
    const points = flat.flatMap((value, i) => (i % 2 ? [value, 0] : [value]));
    const corners = Array.from({ length: count }, (_, i) => (i < count - 1 ? i : ~i));
    const [{ triangles, positions }] = (await open(encode(sceneWith(polygons(points, corners)).scene)))
      .meshes;
    const areas = Array.from({ length: triangles.length / 3 }, (_, i) => {
      const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * triangles[3 * i + corner]));
      return ((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2;
    });
    expect(areas.reduce((sum, each) => sum + each)).toBe(area);
    expect(areas.filter((each) => each * area < 0)).toEqual([]);
  });

  it('splits a mesh by material, with colours, normals and an embedded image', async () => {
    const { scene, model } = sceneWith([
      ...SQUARE,
      element('Material', 'ByPolygon', { Materials: Int32Array.of(0, 1) }),
      element('Normal', 'AllSame', { Normals: Float64Array.of(0, 0, 2) }),
      element('Color', 'AllSame', { Colors: Float64Array.of(1, 0.5, 0, 1) }),
    ]);
    scene.add(
      'Material',
      'Glass',
      '',
      [properties({ DiffuseColor: [1, 1, 1], DiffuseFactor: 0.5, Opacity: 0.25 })],
      model,
    );
    const texture = scene.add(
      'Texture',
      '',
      '',
      [],
      scene.add('Material', 'Skin', '', [], model),
      'DiffuseColor',
    );
    scene.add('Video', '', 'Clip', fields({ RelativeFilename: 'maps\\skin.png', Content: PNG }), texture);
    const { meshes, materials, images } = await open(encode(scene));
    expect(meshes.map(({ material }) => materials[material])).toMatchObject([
      { name: 'Glass', color: [0.5, 0.5, 0.5, 0.25], alphaMode: 'blend' },
      { name: 'Skin', color: [1, 1, 1, 1], colorTexture: { image: 0 } },
    ]);
    expect([...meshes[0].normals.subarray(0, 3), ...meshes[0].colors.subarray(0, 4)]).toEqual(
      near([0, 0, 1, 1, 0.214, 0, 1], 3),
    );
    expect(meshes[1].colors).toBeUndefined();
    expect(images).toEqual([{ name: 'skin.png', mimeType: 'image/png', bytes: PNG }]);
  });

  it('leaves out a polygon that names a missing point, and says so', async () => {
    const geometry = polygons([0, 0, 0, 1, 0, 0, 1, 1, 0], [0, 1, ~2, 0, 2, ~3]);
    const { meshes, codes } = await open(encode(sceneWith(geometry).scene));
    expect([...meshes[0].triangles]).toEqual([0, 1, 2]);
    expect(codes).toContain('scene-mesh');
  });
});

it('reads a 6100 model that holds its own polygons, with a texture for each polygon', async () => {
  const textures = element('Texture', 'ByPolygon', { TextureId: Int32Array.of(-1, 0) });
  const objects = [
    node(
      'Model',
      ['Model::Body', 'Mesh'],
      [node('Vertices', [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]), SQUARE[1], textures],
    ),
    node('Texture', ['Texture::Skin', ''], fields({ FileName: 'skin.png' })),
    node('Video', ['Video::Skin', 'Clip'], fields({ Filename: 'skin.png', Content: PNG })),
  ];
  const nodes = [
    node('Objects', [], objects),
    node('Connections', [], [node('Connect', ['OO', 'Texture::Skin', 'Model::Body'])]),
  ];
  const { meshes, materials } = await open(binaryFbx(nodes, 6100));
  expect(meshes.map(({ material }) => materials[material].colorTexture)).toEqual([undefined, { image: 0 }]);
});

it.each([
  ['maps\\wood\\a.png', 'model/maps/wood/a.png', true],
  ['C:\\Users\\me\\a.png', 'model/a.png', true],
  ['C:\\Users\\me\\a.png', 'model/hero.fbm/a.png', true],
  ['..\\..\\images\\a.png', 'model/Textures/a.png', true],
  ['/home/me/maps/a.png', 'model/maps/a.png', true],
  ['..\\a.png', 'a.png', false],
  ['ABSOLUTE', 'a.png', false],
])('looks for the image %s at %s: %s', async (path, place, isFound) => {
  const { scene, model } = sceneWith(SQUARE);
  const RelativeFilename = path.replace('ABSOLUTE', cli.at(place));
  scene.add(
    'Texture',
    '',
    '',
    fields({ RelativeFilename }),
    scene.add('Material', '', '', [], model),
    'DiffuseColor',
  );
  cli.save({ 'model/hero.fbx': binaryFbx(scene.nodes()), [place]: PNG });
  const { clip, problems } = await readClip(cli.at('model/hero.fbx'), { withSkin: true });
  expect((clip as SkeletonClip).skin.images.map(({ bytes }) => bytes)).toEqual(isFound ? [PNG] : []);
  expect(problems.some(({ code }) => code === 'scene-image')).toBe(!isFound);
});
