// Small FBX and glTF files that between them take each path of the readers.
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { type FbxNode, FbxScene, fields, node, properties, ticks } from '../support/fbxFiles';
import { armFile, turn } from '../support/gltfFiles';

const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const IDENTITY = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

function dressedArm(): Buffer {
  const file = armFile();
  const { json } = file;
  for (const { primitives } of json.meshes) {
    Object.assign(primitives[0], { material: 0, indices: file.accessor('SCALAR', Uint16Array.of(0, 1, 2)) });
    primitives[0].attributes.TEXCOORD_0 = file.accessor('VEC2', [0, 0, 1, 0, 0, 1]);
  }
  const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: { scale: [2, 2] } } };
  const indices = { bufferView: file.view(Uint8Array.of(1)), componentType: 5121 };
  json.accessors[1].sparse = {
    count: 1,
    indices,
    values: { bufferView: file.view(Float32Array.of(0, 5, 0)) },
  };
  json.nodes[5] = { name: 'ring', mesh: 1, matrix: [...IDENTITY] };
  Object.assign(json, {
    materials: [{ pbrMetallicRoughness: { baseColorTexture } }],
    textures: [{ source: 0 }],
    images: [{ bufferView: file.view(PNG), mimeType: 'image/png' }],
    extensions: { VRMC_vrm: { humanoid: { humanBones: { hips: { node: 2 }, head: { node: 0 } } } } },
  });
  const cubic = [0, 30].flatMap((degrees) => [0, 0, 1, 0, ...turn('x', degrees), 1, 0, 0, 0]);
  file.animate('', [1, 'rotation', [0, 0.3], cubic, 'CUBICSPLINE'], [3, 'scale', [0.1], [1, 2, 1], 'STEP']);
  json.animations.reverse();
  return file.glb();
}

export async function glbSeeds(): Promise<Uint8Array[]> {
  const plain = dressedArm();
  await MeshoptEncoder.ready;
  const extensions = [EXTMeshoptCompression, KHRDracoMeshCompression];
  const io = new NodeIO().registerExtensions(extensions).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const seeds: Uint8Array[] = [armFile().glb(), plain];
  for (const extension of extensions) {
    const document = await io.readBinary(new Uint8Array(plain));
    for (const accessor of document.getRoot().listAccessors()) accessor.setSparse(false);
    document.createExtension(extension).setRequired(true);
    seeds.push(await io.writeBinary(document));
  }
  return seeds;
}

const layerOf = (name: string, mapping: string, arrays: Parameters<typeof fields>[0]): FbxNode =>
  node(
    name,
    [0],
    fields({ MappingInformationType: mapping, ReferenceInformationType: 'IndexToDirect', ...arrays }),
  );

const SQUARE = [
  ...fields({
    Vertices: Float64Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
    PolygonVertexIndex: Int32Array.of(0, 1, 2, ~3, 0, 2, ~3),
  }),
  layerOf('LayerElementUV', 'ByPolygonVertex', {
    UV: Float64Array.of(0, 0, 1, 1),
    UVIndex: Int32Array.of(0, 1, 0, 1, 0, 1, 0),
  }),
  layerOf('LayerElementMaterial', 'ByPolygon', { Materials: Int32Array.of(0, 0) }),
];

function skinnedFbx(): FbxNode[] {
  const scene = new FbxScene({ UpAxis: 2 });
  const top = scene.model('top', 'Null', 0n, { 'Lcl Scaling': [1, 2, 1] });
  const pivots = { RotationActive: 1, RotationOrder: 4, PreRotation: [0, 90, 0], RotationPivot: [1, 0, 0] };
  const upper = scene.model('upper', 'LimbNode', top, pivots);
  const lower = scene.model('lower', 'LimbNode', upper, { InheritType: 2, 'Lcl Translation': [0, 30, 0] });
  const body = scene.model('body', 'Mesh', top, { GeometricTranslation: [0, 1, 0] });
  const skin = scene.add('Deformer', '', 'Skin', [], scene.add('Geometry', '', 'Mesh', SQUARE, body));
  for (const bone of [upper, lower]) {
    const weights = { Indexes: Int32Array.of(0, 1, 2, 3), Weights: Float64Array.of(0.5, 0.5, 0.5, 0.5) };
    const cluster = fields({ ...weights, Transform: IDENTITY, TransformLink: IDENTITY });
    scene.connect(bone, scene.add('Deformer', '', 'Cluster', cluster, skin));
  }
  const material = scene.add('Material', 'cloth', '', [properties({ DiffuseColor: [1, 0, 0] })], body);
  const texture = scene.add(
    'Texture',
    '',
    '',
    fields({ RelativeFilename: 'a.png' }),
    material,
    'DiffuseColor',
  );
  scene.add('Video', '', 'Clip', fields({ Content: PNG }), texture);

  const { stack, layer } = scene.take('Wave', 0, 1);
  const keys = { seconds: [0, 0.4, 1], values: [1, 40, 2] };
  const cubic = { ...keys, flags: [0x8, 0x1000408, 0x4108] };
  scene.animate(layer, upper, 'Lcl Rotation', { X: cubic, Y: 5, Z: { ...keys, flags: [0x2] } });
  scene.animate(layer, upper, 'Lcl Scaling', { X: keys, Y: 1, Z: 1 });
  scene.animate(scene.layer(stack, { Weight: 50 }), lower, 'Lcl Translation', { Y: keys });
  scene.take('Empty', 0, 1);
  return scene.nodes();
}

function markerFbx(): FbxNode[] {
  const scene = new FbxScene();
  const { layer } = scene.take('Take', 0, 0.5);
  for (const [index, name] of ['LHEE', 'RHEE', 'LTOE'].entries())
    scene.animate(layer, scene.model(name, 'Null'), 'Lcl Translation', {
      X: { seconds: [0, 0.5], values: [index, 9] },
    });
  return scene.nodes();
}

function oldFbx(): FbxNode[] {
  const letters = (text: string) => [...text].map((letter) => ({ letter }));
  const keys = [
    ticks(0),
    0,
    ...letters('L'),
    ticks(0.5),
    9,
    ...letters('Us'),
    1,
    2,
    ...letters('n'),
    ticks(1),
    3,
    ...letters('Cn'),
  ];
  const curve = [...fields({ Default: 0, KeyVer: 4005, KeyCount: 3 }), node('Key', keys)];
  const channel = (name: string, children: FbxNode[]) => node('Channel', [name], children);
  const take = [
    node('LocalTime', [ticks(0), ticks(1)]),
    node('Model', ['Model::upper'], [channel('Transform', [channel('R', [channel('X', curve)])])]),
  ];
  const model = (name: string, type: string, more: FbxNode[] = []) =>
    node('Model', [`Model::${name}`, type], [properties({ 'Lcl Translation': [0, 9, 0] }, 6100), ...more]);
  const links = [
    ['upper', 'Scene'],
    ['lower', 'upper'],
    ['body', 'lower'],
  ];
  return [
    node('FBXHeaderExtension', [], fields({ FBXVersion: 6100 })),
    node('Objects', [], [model('upper', 'Limb'), model('lower', 'Limb'), model('body', 'Mesh', SQUARE)]),
    node(
      'Connections',
      [],
      links.map((names) => node('Connect', ['OO', ...names.map((name) => `Model::${name}`)])),
    ),
    node('Takes', [], [node('Take', ['Take'], take)]),
  ];
}

export const FBX_TREES = [
  { nodes: skinnedFbx(), version: 7400 },
  { nodes: markerFbx(), version: 7500 },
  { nodes: oldFbx(), version: 6100 },
];
