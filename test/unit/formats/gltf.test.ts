import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, it } from 'vitest';
import { parseClip } from '../../../src/api';
import { findHumanoids } from '../../../src/core/model/humanoid/findHumanoids';
import { armFile, embeddedGltf, GltfFile, packGlb, turn } from '../../support/gltfFiles';
import { jointsAt, near, verticesAt } from '../../support/skinnedClip';

async function read(file: GltfFile | Uint8Array, options = {}, name = 'a.glb') {
  const bytes = file instanceof GltfFile ? file.glb() : file;
  const { clip, problems } = await parseClip(name, bytes, { withSkin: true, ...options });
  return { clip, problems, codes: problems.map(({ code }) => code) };
}

/** A node with a joint one unit along its X. */
const lever = (node = {}) =>
  new GltfFile({
    nodes: [
      { name: 'base', children: [1], ...node },
      { name: 'end', translation: [1, 0, 0] },
    ],
    skins: [{ joints: [0, 1] }],
  });

/** One rigid mesh. */
function meshFile(build: (file: GltfFile) => object, json = {}): GltfFile {
  const file = new GltfFile({ nodes: [{ name: 'thing', mesh: 0 }], ...json });
  file.json.meshes = [{ primitives: [build(file)] }];
  return file;
}
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

const BENT_JOINTS = { upper: [1, 0, 0], lower: [1, 1, 0], hand: [0, 1, 0] };
// prettier-ignore
const BENT_VERTICES = [[1, 0, 1], [0, 1, 0], [0.75, 1.25, 0], [0, 2, 0], [0, 3, 0], [0, 2, 1]];

describe('nodes', () => {
  it('folds a scaled armature into true lengths, and keeps channels for what moves', async () => {
    const { clip, codes } = await read(armFile());
    expect(jointsAt(clip, 30)).toEqual(near(BENT_JOINTS));
    expect(
      clip.skeleton.joints.map(({ offset, scale, channels }) => [offset, scale, channels.length]),
    ).toEqual([
      [[1, 0, 0], undefined, 7],
      [[0, 1, 0], undefined, 4],
      [[0, 1, 0], undefined, 0],
    ]);
    expect(codes).toEqual(['scene-scaled-bones']);
  });

  it('gives the same motion without the skin, and from a data URI', async () => {
    const { clip: whole } = await read(armFile());
    const { clip } = await read(embeddedGltf(armFile().glb()), { withSkin: false }, 'a.gltf');
    expect(clip).toEqual({ ...whole, format: 'gltf', skin: undefined });
    expect(clip.meshCount).toBe(2);
  });

  it('takes a matrix apart, and warns of its mirror', async () => {
    const matrix = [0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1];
    const { clip, problems } = await read(lever({ matrix }));
    expect(jointsAt(clip, 0)).toEqual(near({ base: [5, 6, 7], end: [5, 8, 7] }));
    expect(problems).toContainEqual(
      expect.objectContaining({ code: 'scene-mirrored-bones', severity: 'warning' }),
    );
  });

  it('shears below an unevenly scaled ancestor, which stays as a joint', async () => {
    const file = lever({ rotation: turn('z', 45) });
    file.json.nodes.push({ name: 'squash', scale: [2, 1, 1], children: [0] });
    expect(jointsAt((await read(file)).clip, 0).end).toEqual(near([Math.SQRT2, Math.SQRT1_2, 0]));
  });

  it('follows an animated ancestor and an animated scale', async () => {
    const file = lever({ scale: [2, 2, 2] });
    file.json.nodes.push({ name: 'cart', children: [0] });
    file.animate(
      '',
      [2, 'translation', [0, 1], [0, 0, 0, 0, 0, 3]],
      [0, 'scale', [0, 1], [2, 2, 2, 6, 2, 2]],
    );
    expect(jointsAt((await read(file)).clip, 15).end).toEqual(near([4, 0, 1.5]));
  });

  it('makes one figure of an armature with several root bones', async () => {
    const nodes = [{ name: 'Armature', children: [1, 2] }, { name: 'Hips' }, { name: 'FootTarget' }];
    const { clip } = await read(new GltfFile({ nodes, skins: [{ joints: [1, 2] }] }));
    expect(clip.skeleton.joints.map(({ parent }) => parent)).toEqual([-1, 0, 0]);
  });
});

it('reads childless nodes that just slide as markers, which a scale of zero hides', async () => {
  const file = new GltfFile({ nodes: ['A', 'B', 'C'].map((name) => ({ name })) }).animate(
    '',
    ...[0, 1, 2].map((node) => [node, 'translation', [0, 0.1], [node, 0, 0, node, 5, 0]]),
    [1, 'scale', [0, 0.1], [1, 1, 1, 0, 0, 0], 'STEP'],
  );
  const { clip } = await read(file);
  expect([...clip.readPositions(1, 1)]).toEqual([0, 5, 0, NaN, NaN, NaN, 2, 5, 0]);
});

describe('keys', () => {
  const endsOf = async (file: GltfFile, frames: number[]) => {
    const { clip } = await read(file);
    return frames.map((frame) => jointsAt(clip, frame).end);
  };

  it('holds a step until its key, from the first key of any channel', async () => {
    const file = lever().animate(
      '',
      [1, 'translation', [1.5, 1.7], [1, 0, 0, 2, 0, 0], 'STEP'],
      [0, 'translation', [1, 2], [0, 0, 0, 0, 3, 0]],
    );
    expect((await read(file)).clip).toMatchObject({ frameCount: 31, startTime: 1 });
    expect(await endsOf(file, [0, 20, 21, 30])).toEqual(
      near([
        [1, 0, 0],
        [1, 2, 0],
        [2, 2.1, 0],
        [2, 3, 0],
      ]),
    );
  });

  it('turns by the short way, from quantised keys', async () => {
    const file = lever();
    const keys = file.accessor('VEC4', Int16Array.of(0, 0, 0, 32767, 0, 0, -23170, -23170), {
      normalized: true,
    });
    file.animate('', [0, 'rotation', [0, 1], keys]);
    expect(await endsOf(file, [10])).toEqual(near([[Math.sqrt(3) / 2, 0.5, 0]]));
  });

  it("scales a cubic key's tangents by the gap", async () => {
    // At u = 1/4 over 2 s: 0.84375 · 1 + 0.140625 · 2 · 4 + 0.15625 · 3 − 0.046875 · 2 · 8.
    const keys = [99, 1, 4, 8, 3, 99].flatMap((x) => [x, 0, 0]);
    const file = lever().animate('', [1, 'translation', [0, 2], keys, 'CUBICSPLINE']);
    expect(await endsOf(file, [15])).toEqual(near([[1.6875, 0, 0]]));
  });

  it.each([
    [24, Array.from({ length: 9 }, (_, key) => 100 + key / 24)],
    [29.97, Array.from({ length: 200 }, (_, key) => (key * 1001) / 30000)],
    [30, [0, 0.02, 0.1]],
    [30, [0, 0.2, 0.4]],
    [30, [5]],
  ])('gives %f fps', async (rate, times) => {
    const file = lever().animate('', [1, 'translation', times, times.flatMap((time) => [time, 0, 0])]);
    expect((await read(file)).clip.frameRate.value).toBeCloseTo(rate, Number.isInteger(rate) ? 9 : 3);
  });
});

describe('items', () => {
  it('lists names and lengths, without the animations that move no node', async () => {
    const file = armFile();
    file.json.animations.unshift({
      name: 'Smile',
      channels: [{ sampler: 0, target: { node: 4, path: 'weights' } }],
    });
    const { clip, codes } = await read(file, { item: 1 });
    expect(clip.item).toEqual({
      index: 1,
      count: 2,
      name: 'Lift',
      all: [
        { name: 'Armature|Bend', frameCount: 31, frameRate: 30 },
        { name: 'Lift', frameCount: 3, frameRate: 20 },
      ],
    });
    expect(codes).toContain('scene-empty-take');
    expect(jointsAt(clip, 2).hand).toEqual(near([1, 3, 0]));
  });

  it('chooses by name, in any case and without the armature, but not between namesakes', async () => {
    const chosen = async (file: GltfFile, item: string | number) => {
      const { clip, codes } = await read(file, { item });
      return codes.includes('scene-item') ? 'none' : clip.item.index;
    };
    const found = await Promise.all(
      ['Lift', 'LIFT', 'bend', 'Run', 2, -1].map((item) => chosen(armFile(), item)),
    );
    expect(found).toEqual([1, 1, 0, 'none', 'none', 'none']);
    const twins = armFile().animate('Lift', [2, 'translation', [0], [0, 0, 0]]);
    expect(await chosen(twins, 'Lift')).toBe('none');
  });
});

describe('meshes', () => {
  it("skins without the mesh node's own transform, and carries a rigid part", async () => {
    const { clip } = await read(armFile());
    const sleeveFirst = {
      ...clip,
      skin: { meshes: clip.skin.meshes.toSorted((a, b) => b.name.localeCompare(a.name)) },
    };
    expect(verticesAt(sleeveFirst, 30)).toEqual(near(BENT_VERTICES));
  });

  it('takes a second set of influences, heaviest first', async () => {
    const file = armFile([1, 0, 0, 0, 1, 0, 0, 0, 0.1, 0.2, 0, 0]);
    Object.assign(file.json.meshes[0].primitives[0].attributes, {
      JOINTS_1: file.accessor('VEC4', Uint16Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0)),
      WEIGHTS_1: file.accessor('VEC4', [0, 0, 0, 0, 0, 0, 0, 0, 0, 0.7, 0, 0]),
    });
    const { clip, codes } = await read(file);
    const { perVertex, bones, weights } = clip.skin.meshes[0].influences;
    expect([perVertex, [...bones.slice(16, 19)], [...weights.slice(16, 19)]]).toEqual(
      near([8, [2, 1, 0], [0.7, 0.2, 0.1]]),
    );
    expect(codes).not.toContain('scene-weights');
  });

  it('warns of weights that do not sum to one, and scales them', async () => {
    const { clip, problems } = await read(armFile([1, 0, 0, 0, 0.5, 0, 0, 0, 1, 1, 0, 0]));
    expect(problems[0]).toMatchObject({
      code: 'scene-weights',
      message: expect.stringMatching(/2 vertices.*sleeve/),
    });
    expect(verticesAt(clip, 30).slice(0, 3)).toEqual(near(BENT_VERTICES.slice(0, 3)));
  });

  it('reads interleaved, sparse and normalised data', async () => {
    const file = meshFile((each) => {
      const interleaved = Int8Array.of(
        9,
        9,
        9,
        9,
        -128,
        0,
        0,
        9,
        9,
        9,
        9,
        9,
        127,
        0,
        0,
        9,
        9,
        9,
        9,
        9,
        0,
        0,
        0,
        9,
      );
      const bufferView = each.view(interleaved, { byteStride: 8 });
      const sparse = {
        count: 1,
        indices: { bufferView: each.view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: each.view(Int8Array.of(0, 127, 0)) },
      };
      const shared = { type: 'VEC3', componentType: 5120, normalized: true, count: 3, sparse };
      each.json.accessors.push({ ...shared, bufferView, byteOffset: 4 }, shared);
      return { attributes: { POSITION: 0, COLOR_0: 1 } };
    });
    const [mesh] = (await read(file)).clip.skin.meshes;
    expect([...mesh.positions]).toEqual([-1, 0, 0, 1, 0, 0, 0, 1, 0]);
    expect([...mesh.colors]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1]);
  });

  it.each([
    [5, [0, 1, 2, 1, 3, 2]],
    [6, [1, 2, 0, 2, 3, 0]],
  ])('makes triangles of mode %i, on the vertices that they use', async (mode, triangles) => {
    const file = meshFile((each) => ({
      mode,
      attributes: { POSITION: each.accessor('VEC3', [7, 7, 7, ...TRIANGLE, 1, 1, 0]) },
      indices: each.accessor('SCALAR', Uint8Array.of(1, 2, 3, 4)),
    }));
    const [mesh] = (await read(file)).clip.skin.meshes;
    expect([[...mesh.triangles], [...mesh.positions]]).toEqual([triangles, [...TRIANGLE, 1, 1, 0]]);
  });

  it('gives the meshes of a file with no skeleton or animation, and says so', async () => {
    const nodes = [{ mesh: 0, translation: [0, 0, 5] }, { mesh: 0 }];
    const file = meshFile((each) => ({ attributes: { POSITION: each.accessor('VEC3', TRIANGLE) } }), {
      nodes,
      scenes: [{ nodes: [0] }],
    });
    const { clip, problems } = await read(file);
    expect(verticesAt(clip, 0).flat()).toEqual([0, 0, 5, 1, 0, 5, 0, 1, 5]);
    expect(problems).toMatchObject([
      { severity: 'information', message: expect.stringMatching(/just meshes/) },
    ]);
  });

  it("reads a material, with its texture's set and transform, and notes an absent image", async () => {
    const transform = { offset: [0, 1], scale: [2, 2], rotation: Math.PI / 2, texCoord: 1 };
    const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: transform } };
    const file = meshFile(
      (each) => ({
        material: 0,
        attributes: {
          POSITION: each.accessor('VEC3', TRIANGLE),
          TEXCOORD_1: each.accessor('VEC2', [0, 0, 1, 0, 0, 1]),
        },
      }),
      {
        materials: [
          { alphaMode: 'MASK', pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], baseColorTexture } },
          { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 1 } },
        ],
        textures: [{ source: 0, sampler: 0 }, { source: 1 }],
        samplers: [{ wrapS: 33071 }],
        images: [{ uri: `data:image/jpeg;base64,${PNG.toString('base64')}` }, { uri: 'gone.png' }],
      },
    );
    const { clip, problems } = await read(file);
    expect([...clip.skin.meshes[0].uvs]).toEqual(near([0, 1, 0, -1, 2, 1]));
    expect(clip.skin.materials).toMatchObject([
      { color: [1, 0, 0, 1], alphaMode: 'mask', colorTexture: { image: 0, wrap: ['clamp', 'repeat'] } },
      { emissive: undefined, emissiveTexture: undefined },
    ]);
    expect(clip.skin.images).toMatchObject([{ mimeType: 'image/png', bytes: new Uint8Array(PNG) }]);
    expect(problems[0]).toMatchObject({
      severity: 'information',
      message: expect.stringContaining('gone.png'),
    });
  });
});

describe('compression', () => {
  it.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])('decodes keys in %s', async (extension) => {
    await MeshoptEncoder.ready;
    const file = lever();
    const filtered = MeshoptEncoder.encodeFilterQuat(
      Float32Array.from([...turn('z', 0), ...turn('z', 90)]),
      2,
      8,
      16,
    );
    const packed =
      file.json.bufferViews[file.view(MeshoptEncoder.encodeGltfBuffer(filtered, 2, 8, 'ATTRIBUTES'))];
    const meshopt = { ...packed, count: 2, byteStride: 8, mode: 'ATTRIBUTES', filter: 'QUATERNION' };
    file.json.bufferViews[0] = { buffer: 1, byteLength: 16, extensions: { [extension]: meshopt } };
    file.json.buffers = [{ byteLength: 16 }];
    file.json.accessors.push({
      bufferView: 0,
      type: 'VEC4',
      componentType: 5122,
      normalized: true,
      count: 2,
    });
    file.animate('', [0, 'rotation', [0, 1], 0]);
    expect(jointsAt((await read(file)).clip, 30).end).toEqual(near([0, 1, 0], 3));
    file.binary.fill(7, 0, 8);
    expect((await read(file)).codes).toEqual(['scene-damaged']);
  });

  it('decodes a skinned Draco mesh, and keeps the motion if that is damaged', async () => {
    const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
    const file = armFile();
    const sleeve = file.json.meshes[0].primitives[0];
    sleeve.indices = file.accessor('SCALAR', Uint16Array.of(0, 1, 2));
    const weights = Uint8Array.of(255, 0, 0, 0, 255, 0, 0, 0, 128, 127, 0, 0);
    sleeve.attributes.WEIGHTS_0 = file.accessor('VEC4', weights, { normalized: true });
    delete file.json.nodes[5].mesh;
    file.json.meshes.pop();
    const document = await io.readBinary(new Uint8Array(file.glb()));
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const glb = Buffer.from(await io.writeBinary(document));
    const { clip, codes } = await read(glb);
    expect(verticesAt(clip, 30)).toEqual(expect.arrayContaining(near(BENT_VERTICES.slice(0, 3), 2)));
    expect(codes).not.toContain('scene-weights');

    glb.fill(0, glb.indexOf('DRACO') + 11, glb.indexOf('DRACO') + 40);
    const damaged = await read(glb);
    expect(damaged.codes).toContain('scene-damaged');
    expect(jointsAt(damaged.clip, 30)).toEqual(near(BENT_JOINTS));
  });
});

describe('VRM', () => {
  const nodes = ['a', 'b', 'c', 'd', 'e', 'gaze'].map((name, index) => ({
    name,
    children: index < 4 ? [index + 1] : [],
  }));
  const listed = ['hips', 'spine', 'head', 'leftThumbProximal', 'leftThumbIntermediate'];
  const mapped = ['hips', 'spine', 'head', 'leftThumbMetacarpal', 'leftThumbProximal'];
  const humanoid = { humanBones: Object.fromEntries(mapped.map((bone, node) => [bone, { node }])) };

  it.each([
    ['a.vrm', { VRM: { humanoid: { humanBones: listed.map((bone, node) => ({ bone, node })) } } }],
    ['a.vrm', { VRMC_vrm: { humanoid } }],
    ['a.vrma', { VRMC_vrm_animation: { humanoid } }],
  ])("takes the joints and roles of %s from the file's map", async (name, extensions) => {
    const file = new GltfFile({ nodes, extensions }).animate('', [
      5,
      'translation',
      [0, 1],
      [0, 0, 0, 1, 0, 0],
    ]);
    const { clip } = await read(file, {}, name);
    const [{ roles, spine }] = findHumanoids(clip);
    expect(clip.skeleton.joints).toHaveLength(5);
    expect([...roles].map(([role, { index }]) => [role, index])).toEqual(
      mapped.map((role, index) => [role, index]),
    );
    expect(spine).toEqual([{ index: 1, isTip: false }]);
  });
});

describe('damage', () => {
  const changed = (change: (json) => unknown) => {
    const file = armFile();
    change(file.json);
    return file.glb();
  };
  const keysOf = (json) => json.accessors[json.animations[0].samplers[0].output];
  const bomb = { buffer: 0, byteLength: 4, byteStride: 256, count: 2 ** 31, mode: 'ATTRIBUTES' };

  it.each([
    ['scene-header', Buffer.from('version https://git-lfs.github.com/spec/v1\n')],
    ['scene-header', Buffer.from('{"name": "package"}')],
    ['scene-unsupported', packGlb({ asset: { version: '1.0' } })],
    ['scene-truncated', armFile().glb().subarray(0, 100)],
    ['scene-truncated', embeddedGltf(armFile().glb()).subarray(0, 99)],
    ['scene-truncated', changed((json) => (json.bufferViews[keysOf(json).bufferView].byteOffset = 2 ** 40))],
    ['scene-damaged', changed((json) => (keysOf(json).count = 2 ** 40))],
    ['scene-damaged', changed((json) => (keysOf(json).count = 1))],
    ['scene-damaged', changed((json) => (json.nodes[0].children = [3]))],
    ['scene-damaged', changed((json) => (json.nodes[0].children = [1]))],
    ['scene-damaged', changed((json) => (json.nodes[0].children = [99]))],
    ['scene-damaged', changed((json) => (json.nodes[0].children = [5, -1]))],
    ['scene-damaged', changed((json) => (json.nodes[0].translation = 'up'))],
    [
      'scene-damaged',
      lever()
        .animate('', [1, 'translation', [0, 1], [0, 0, 0, NaN, 0, 0]])
        .glb(),
    ],
    [
      'scene-too-large',
      lever()
        .animate('', [1, 'translation', [0, 1e9], [0, 0, 0, 1, 0, 0]])
        .glb(),
    ],
    [
      'scene-too-large',
      changed((json) => Object.assign(keysOf(json), { bufferView: undefined, count: 2 ** 31 })),
    ],
    [
      'scene-too-large',
      changed(
        (json) => (json.bufferViews[keysOf(json).bufferView].extensions = { EXT_meshopt_compression: bomb }),
      ),
    ],
    ['scene-too-large', changed((json) => (json.nodes = Array(700_000).fill({})))],
  ])('gives %s and no clip (%#)', async (code, bytes) => {
    const { clip, problems } = await read(bytes);
    expect(problems).toMatchObject([{ code, severity: 'error' }]);
    expect(clip).toBeUndefined();
  });

  it('reads the animations before a cut, and reports the cut once', async () => {
    const { clip, problems } = await read(armFile().glb().subarray(0, -44));
    expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([
      { code: 'scene-truncated' },
    ]);
    expect(jointsAt(clip, 30)).toEqual(near(BENT_JOINTS));
  });
});
