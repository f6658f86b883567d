// Rest poses, bone axes and characters, as three.js's loaders see what `save` writes.
import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { FBXLoader } from 'three/examples/jsm/loaders/FBXLoader.js';
import { describe, expect, it } from 'vitest';
import { save } from '../../../src/app/save';
import { readerFor } from '../../../src/core/formats';
import { withOverrides } from '../../../src/core/model/overrides';
import { namesOf, readPositions } from '../../../src/core/model/positions';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { armFile, GltfFile, turn, unpackGlb } from '../../support/gltfFiles';
import { readGlb, worldPosition } from '../../support/readGlb';

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

const valuesOf = (attribute) =>
  Array.from({ length: attribute.count * attribute.itemSize }, (_, i) =>
    attribute.getComponent(Math.floor(i / attribute.itemSize), i % attribute.itemSize),
  );

async function open(name: string, content: string | Uint8Array, { withSkin = true, overrides = {} } = {}) {
  const bytes = Buffer.from(content);
  const stream = async () => ({ byteCount: bytes.length, chunks: [bytes] });
  const codec = await readerFor(name).load();
  const { clip } = await codec.read({ name, bytes: async () => bytes, stream }, { withSkin });
  return { name, clip: withOverrides(clip, overrides), overrides };
}

async function convert(source, name: string, options = {}) {
  const { chunks, notes } = await save(source, name, options);
  const bytes = Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk)));
  return { bytes, notes: notes.map(({ message }) => message).join('\n') };
}

/** An FBX or a GLB in its rest pose. */
async function load(name: string, bytes: Buffer) {
  const glb = name.endsWith('.glb') ? await readGlb(bytes) : undefined;
  expect(glb?.faults ?? []).toEqual([]);
  const scene = glb?.scene ?? new FBXLoader().parse(new Uint8Array(bytes).buffer, '');
  const [animation] = (glb ?? scene).animations;
  scene.updateMatrixWorld(true);
  const metres = (point: number[]) => point.map((length) => length * (glb ? 1 : 0.01));
  const node = (nodeName: string) => scene.getObjectByName(nodeName);
  return {
    animation,
    placeOf: (nodeName: string) => metres(worldPosition(node(nodeName))),
    yAxisOf: (nodeName: string) =>
      new Vector3(0, 1, 0).transformDirection(node(nodeName).matrixWorld).toArray(),
    turnOf: (nodeName: string) => node(nodeName).getWorldQuaternion(new Quaternion()),
    verticesOf: (nodeName: string) =>
      [0, 1, 2].map((index) =>
        metres(node(nodeName).localToWorld(node(nodeName).getVertexPosition(index, new Vector3())).toArray()),
      ),
    poseAt(seconds: number): void {
      const mixer = new AnimationMixer(scene);
      mixer.clipAction(animation).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
      mixer.update(seconds);
      scene.updateMatrixWorld(true);
    },
  };
}

const ROTATIONS = 'Zrotation Xrotation Yrotation';
const joint = (name: string, offset: string, inner: string) =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 3 ${ROTATIONS}\n${inner}}\n`;
const end = (offset: string) => `End Site\n{\nOFFSET ${offset}\n}\n`;
const root = (offset: string, inner: string, rows: string[]) =>
  `HIERARCHY\nROOT Hips\n{\nOFFSET ${offset}\nCHANNELS 6 Xposition Yposition Zposition ${ROTATIONS}\n${inner}}\n` +
  `MOTION\nFrames: ${rows.length}\nFrame Time: 0.04\n${rows.join('\n')}\n`;
const CM_Y_UP = { unit: LENGTH_UNITS.cm, up: { axis: 1, sign: 1 } };

/** Its leg ends 90 cm below the hips. In the second frame it has moved, and holds the leg out along +X. */
const oneLegged = (rootOffset: string) =>
  root(
    rootOffset,
    joint('Thigh', '10 0 0', joint('Shin', '0 -50 0', end('0 -40 0'))) +
      joint('Spine', '0 20 0', joint('Head', '0 40 0', end('0 20 0'))),
    [`0 90 0${' 0'.repeat(15)}`, `5 80 30 0 0 0 90${' 0'.repeat(11)}`],
  );

describe.each(['a.glb', 'a.fbx'])('a capture as %s', (name) => {
  const written = async (text: string, overrides = CM_Y_UP) =>
    convert(await open('a.bvh', text, { overrides }), name);

  it('rests on the floor, points +Y at each child, and moves as it did', async () => {
    const { placeOf, yAxisOf, poseAt } = await load(name, (await written(oneLegged('0 0 0'))).bytes);
    expect(['Hips', 'Shin_end'].map(placeOf)).toEqual([near([0, 0.9, 0]), near([0.1, 0, 0])]);
    expect(['Hips', 'Thigh', 'Shin', 'Head'].map(yAxisOf)).toEqual(
      [1, -1, -1, 1].map((y) => near([0, y, 0])),
    );
    poseAt(0.04);
    expect(['Hips', 'Shin_end'].map(placeOf)).toEqual([near([0.05, 0.8, 0.3]), near([1.05, 0.8, 0.3])]);
    expect(yAxisOf('Shin')).toEqual(near([1, 0, 0]));
  });

  it('rests in its first frame where zero angles fold it up', async () => {
    const chain = (...names: string[]) =>
      names.reduceRight((inner, each) => joint(each, '40 0 0', inner), end('10 0 0'));
    const legs = ['Left', 'Right'].map((side, i) =>
      joint(`${side}UpLeg`, `0 0 ${10 - 20 * i}`, chain(`${side}Leg`, `${side}Foot`)),
    );
    const leg = `180${' 0'.repeat(8)}`;
    const text = root('0 0 0', legs.join('') + chain('Spine', 'Head'), [
      `0 95 0 90 0 0 ${leg} ${leg}${' 0'.repeat(6)}`,
    ]);
    const { bytes, notes } = await written(text);
    const { placeOf } = await load(name, bytes);
    expect(['LeftFoot_end', 'Hips', 'Head'].map((each) => placeOf(each)[1])).toEqual(near([0, 0.9, 1.7]));
    expect(notes).toContain("the rest pose is the first frame's");
  });

  it('turns the short way between keys, through every heading', async () => {
    const rows = Array.from({ length: 19 }, (_, i) => `0 0 0 0 0 ${((i * 40 + 180) % 360) - 180}`);
    const { turnOf, poseAt } = await load(name, (await written(root('0 0 0', end('0 50 0'), rows))).bytes);
    for (let i = 0.5; i < 18; i++) {
      poseAt(i * 0.04);
      expect(turnOf('Hips').angleTo(new Quaternion(...turn('y', i * 40)))).toBeLessThan(0.01);
    }
  });
});

describe('a fresh BVH', () => {
  it.each([
    ['0 0 0', '0 90 0'],
    ['1 93 -2', '1 93 -2'],
  ])('with a root at %s has the OFFSET %s, which its positions replace', async (given, offset) => {
    const { bytes, notes } = await convert(await open('a.bvh', oneLegged(given)), 'b.bvh');
    expect(bytes.toString()).toContain(`ROOT Hips\n{\n\tOFFSET ${offset}\n`);
    expect([...readPositions((await open('b.bvh', bytes)).clip, 1, 1)].slice(0, 9)).toEqual(
      near([5, 80, 30, 15, 80, 30, 65, 80, 30]),
    );
    // As the note says, three.js adds the two.
    const { values } = new BVHLoader().parse(bytes.toString()).clip.tracks[0];
    expect([...values.slice(3)]).toEqual(
      offset.split(' ').map((length, axis) => Number(length) + [5, 80, 30][axis]),
    );
    expect(notes).toContain('three.js');
  });

  it('has the joints of a scaled, turned rig with two roots in place, and rests in its stored pose', async () => {
    const file = new GltfFile({
      nodes: [
        { name: 'a', rotation: turn('z', 90), scale: [2, 1, 1], children: [1] },
        { name: 'b', translation: [1, 0, 0], rotation: turn('z', -45), children: [2] },
        { name: 'c', translation: [Math.SQRT2, 0, 0] },
        { name: 'other', translation: [0, 0, 3] },
      ],
      skins: [{ joints: [0, 1, 2, 3] }],
    }).animate('Grow', [0, 'scale', [0, 0.1], [2, 1, 1, 3, 2, 1]]);
    const { bytes } = await convert(await open('a.glb', file.glb()), 'a.bvh');
    const { clip } = await open('a.bvh', bytes);
    expect(namesOf(clip)).toEqual(['Root', 'a', 'b', 'c', 'other']);
    expect([...readPositions(clip, 1, 1)].slice(6)).toEqual(near([0, 3, 0, 2, 6, 0, 0, 0, 3]));
    expect(clip.skeleton.joints.slice(2, 4).map(({ offset }) => offset)).toEqual([
      near([0, 2, 0]),
      near([1, 2, 0]),
    ]);
  });
});

describe('a character', () => {
  async function through(content: Buffer, ...names: string[]) {
    let [name, bytes] = ['arm.glb', content];
    for (const next of names) [name, { bytes }] = [next, await convert(await open(name, bytes), next)];
    return bytes;
  }

  it.each([[['a.glb']], [['a.fbx']], [['a.fbx', 'b.glb']], [['a.fbx', 'b.glb', 'c.fbx']]])(
    'keeps its skin, its rigid part and the name of its take through %j',
    async (names) => {
      const { animation, poseAt, verticesOf } = await load(
        names.at(-1),
        await through(armFile().glb(), ...names),
      );
      expect(animation.name).toBe('Armature|Bend');
      poseAt(1);
      expect(verticesOf('sleeve')).toEqual([near([1, 0, 1]), near([0, 1, 0]), near([0.75, 1.25, 0])]);
      expect(verticesOf('ring')).toEqual([near([0, 2, 0]), near([0, 3, 0]), near([0, 2, 1])]);
    },
  );

  it.each(['a.glb', 'a.fbx'])("keeps its joints' axes and scale as %s", async (name) => {
    const file = armFile();
    file.json.animations.length = 0;
    Object.assign(file.json.nodes[1], { translation: [2, 0, 0], rotation: turn('x', 30) });
    file.animate('Swell', [1, 'scale', [0, 0.1], [1, 1, 1, 1, 3, 1]]);
    const { turnOf, placeOf, poseAt } = await load(name, await through(file.glb(), name));
    expect([turnOf('upper').toArray(), turnOf('lower').toArray()]).toEqual([
      near([0, 0, 0, 1]),
      near(turn('x', 30)),
    ]);
    poseAt(0.1);
    expect(placeOf('hand')).toEqual(near([2, 3 * Math.cos(Math.PI / 6), 1.5]));
  });

  it('keeps colours, coordinates and an embedded image through FBX', async () => {
    const file = armFile();
    const png = readFileSync('media/icon.png');
    const [sleeve, ring] = file.json.meshes.map(({ primitives }) => primitives[0]);
    const [uvs, colors] = [
      [0, 0, 1, 0.25, 0.5, 1],
      [1, 0, 0, 1, 0, 0.5, 0, 1, 0, 0, 0.25, 1],
    ];
    Object.assign(sleeve, { material: 0 }).attributes.TEXCOORD_0 = file.accessor('VEC2', uvs);
    Object.assign(ring, { material: 1 }).attributes.COLOR_0 = file.accessor('VEC4', colors);
    Object.assign(file.json, {
      images: [{ name: '../cloth.png', mimeType: 'image/png', bufferView: file.view(png) }],
      textures: [{ source: 0 }],
      materials: [
        { name: 'Cloth', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
        {
          name: 'Glass',
          alphaMode: 'BLEND',
          pbrMetallicRoughness: { baseColorFactor: [0.1, 0.2, 0.3, 0.4], roughnessFactor: 0.25 },
        },
      ],
    });
    const fbx = await through(file.glb(), 'a.fbx');
    expect([fbx.includes('cloth.png'), fbx.includes('../')]).toEqual([true, false]);
    const glb = await through(file.glb(), 'a.fbx', 'b.glb');
    const { nodes, faults } = await readGlb(glb);
    expect([faults, glb.includes(png)]).toEqual([[], true]);
    expect(valuesOf(nodes.get('sleeve').geometry.attributes.uv)).toEqual(near(uvs));
    expect(valuesOf(nodes.get('ring').geometry.attributes.color)).toEqual(near(colors));
    expect(unpackGlb(glb).json.materials.sort((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: 'Cloth', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
      {
        name: 'Glass',
        alphaMode: 'BLEND',
        pbrMetallicRoughness: { baseColorFactor: near([0.1, 0.2, 0.3, 0.4]), roughnessFactor: 0.25 },
      },
    ]);
  });

  it('gains no animation if it had none', async () => {
    const file = armFile();
    file.json.animations.length = 0;
    expect(unpackGlb(await through(file.glb(), 'a.fbx', 'b.glb')).json.animations).toBeUndefined();
  });

  it.each(['a.bvh', 'a.npz', 'a.csv', 'a.c3d', 'a.trc', 'a.json'])(
    'is said to lose its meshes as %s',
    async (name) => {
      const { notes } = await convert(await open('arm.glb', armFile().glb(), { withSkin: false }), name);
      expect(notes).toContain('The meshes are left out');
    },
  );
});

it('states the unit that was chosen for an FBX', async () => {
  const source = await open('a.bvh', oneLegged('0 0 0'), { overrides: CM_Y_UP });
  const { bytes } = await convert(source, 'a.fbx', {
    operations: [{ kind: 'units', from: LENGTH_UNITS.cm, to: LENGTH_UNITS.m }],
  });
  const scene = new FBXLoader().parse(new Uint8Array(bytes).buffer, '');
  expect([scene.userData.unitScaleFactor, scene.getObjectByName('Hips').position.y]).toEqual(
    near([100, 0.9]),
  );
});
