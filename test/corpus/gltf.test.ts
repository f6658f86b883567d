// Covers the corpus folder gltf. The conformance script judges the joints; three.js judges the meshes here.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { AnimationMixer, Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { operations, readClip } from '../../src/api';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { findQuality } from '../../src/core/analysis/quality/scanQuality';
import { findHumanoids } from '../../src/core/model/humanoid/findHumanoids';
import { LIMB_ROLES } from '../../src/core/model/humanoid/roles';
import { corpusFiles } from '../support/corpusFiles';
import { packGlb, unpackGlb } from '../support/gltfFiles';
import { near, verticesAt } from '../support/skinnedClip';

const FILES = corpusFiles('gltf').filter((name) => /\.(glb|gltf|vrma?)$/.test(name));
const WITH_MESHES = FILES.filter((name) => !name.endsWith('.vrma'));
const pathOf = (name: string) => join(process.env.MOCAP_CORPUS, name);
const read = (name: string) => readClip(pathOf(name), { withSkin: true });

/** As a GLB without materials, whose images three.js cannot decode in Node. */
function bareGlb(name: string): ArrayBuffer {
  const bytes = readFileSync(pathOf(name));
  const stored = name.endsWith('.gltf')
    ? { json: JSON.parse(bytes.toString()), binary: undefined }
    : unpackGlb(bytes);
  const { json, binary = readFileSync(join(dirname(pathOf(name)), json.buffers[0].uri)) } = stored;
  delete json.buffers[0].uri;
  for (const primitive of json.meshes.flatMap(({ primitives }) => primitives)) delete primitive.material;
  return new Uint8Array(packGlb(json, binary)).buffer;
}

const boundsOf = (box: Box3) => [...box.min, ...box.max];
const boxOf = (vertices: number[][]) =>
  new Box3().setFromPoints(vertices.map((vertex) => new Vector3(...vertex)));

it.each(WITH_MESHES)('%s has its meshes where three.js has them', async (name) => {
  const { clip } = await read(name);
  const frame = clip.frameCount >> 1;
  const { scene, animations } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .parseAsync(bareGlb(name), '');
  const mixer = new AnimationMixer(scene);
  if (animations.length > 0) mixer.clipAction(animations[0]).play();
  mixer.setTime((clip.startTime ?? 0) + frame / clip.frameRate.value);
  scene.updateMatrixWorld(true);
  const expected = boundsOf(new Box3().setFromObject(scene, true));
  const inShares = (bounds: number[]) => bounds.map((each) => each / Math.max(...expected.map(Math.abs)));
  expect(inShares(boundsOf(boxOf(verticesAt(clip, frame))))).toEqual(near(inShares(expected), 3));
});

it.each(WITH_MESHES)('%s mirrors with its meshes', async (name) => {
  const { clip } = await read(name);
  const frame = clip.frameCount >> 1;
  const [before, after] = [clip, operations.mirror(clip).clip].map((each) => verticesAt(each, frame));
  const size = boxOf(before).getSize(new Vector3()).length();
  const missAlong = (axis: number) =>
    before.reduce((most, vertex, at) => {
      const image = new Vector3(...vertex.with(axis, -vertex[axis]));
      return Math.max(most, image.distanceTo(new Vector3(...after[at])));
    }, 0);
  expect(Math.min(missAlong(0), missAlong(2))).toBeLessThan(1e-4 * size);
});

/** Its quaternion keys change sign, and the specification's curve between them swings the legs round. */
const HAS_POPS = join('gltf', 'blender-scaled-cubic.glb');

it.each(FILES)('%s raises no alarm', async (name) => {
  const { clip, problems } = await read(name);
  expect(problems.filter(({ severity }) => severity !== 'information')).toEqual([]);
  const findings = findQuality(clip, placeClip(clip)).filter(({ code }) => code !== 'not-scanned');
  expect(findings.map(({ code }) => code)).toEqual(name === HAS_POPS ? ['sudden-pop'] : []);
});

it.each([
  ['godette.vrm', 'shin.l_Armature'],
  ['three-vrm-test.vrma', 'leftLowerLeg'],
  ['mesh2motion-mannequin.glb', 'calf_l'],
  ['blender-scaled-cubic.glb', 'LeftLeg'],
])('%s has all limbs of a person, and its left knee is %s', async (name, knee) => {
  const { clip } = await read(join('gltf', name));
  const [{ roles }] = findHumanoids(clip);
  expect(LIMB_ROLES.filter((role) => !roles.has(role))).toEqual([]);
  expect(clip.skeleton.joints[roles.get('leftLowerLeg').index].name).toBe(knee);
});
