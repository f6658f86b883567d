// Blender imports what we write from every skeleton of the corpus.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vec3 } from 'gl-matrix';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Opener } from '../../src/app/open';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { writerFor } from '../../src/core/formats';
import { writeClip } from '../../src/core/formats/writing/writeClip';
import { createPose, solvePose } from '../../src/core/model/kinematics';
import { skinnedPositions } from '../support/skinnedClip';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { type BlenderImport, type BlenderJob, importInBlender } from '../support/blender';
import { answeredFiles, openAnswered } from '../support/corpusAnswers';

const CAPTURES = answeredFiles('acclaim', 'bvh', 'expmap');
const SCENES = answeredFiles('fbx', 'gltf');
/** Each is written in the first format, read back, and written in the second. */
const ROUND_TRIPS = [
  ['fbx/maya-kenney-character.fbx', '.glb', '.fbx'],
  ['fbx/motionbuilder-skinned-rig.fbx', '.glb', '.fbx'],
  ['fbx/max-z-up-6100.fbx', '.fbx', '.glb'],
  ['gltf/blender-scaled-cubic.glb', '.glb', '.fbx'],
  ['gltf/gltfpack-meshopt.glb', '.glb', '.fbx'],
  ['gltf/khronos-fox/fox.gltf', '.fbx', '.glb'],
  ['gltf/khronos-fox/fox.gltf', '.glb', '.fbx'],
  ['gltf/quaternius-robot.glb', '.glb', '.fbx'],
];
/** One of each way in which a root's OFFSET comes about. */
const AS_BVH = ['acclaim/cmu-11/11_01.amc', 'bvh/rokoko-dance.bvh', 'fbx/max-biped-idle.fbx'];

const scratch = mkdtempSync(join(tmpdir(), 'mocap-rigs-'));
afterAll(() => rmSync(scratch, { recursive: true }));

let fileCount = 0;
async function written(source, extension: string): Promise<string> {
  const path = join(scratch, `${fileCount++}${extension}`);
  const { chunks } = await writeClip(writerFor(extension), source);
  writeFileSync(path, Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))));
  return path;
}

const cases = new Map<
  string,
  { answered: Awaited<ReturnType<typeof openAnswered>>; imported: BlenderImport }
>();

beforeAll(async () => {
  const jobs: (BlenderJob & { key: string; answered })[] = [];
  function add(key: string, answered, path: string, withVertices = false): void {
    const { clip, placement } = answered.source;
    const seconds = Array.from({ length: clip.frameCount }, (_, index) => index / placement.frameRate.value);
    jobs.push({ key, answered, path, seconds, withVertices });
  }
  for (const file of [...CAPTURES, ...SCENES]) {
    const answered = await openAnswered(file);
    const extensions = [
      '.fbx',
      ...(CAPTURES.includes(file) ? ['.glb'] : []),
      ...(AS_BVH.includes(file) ? ['.bvh'] : []),
    ];
    for (const extension of extensions)
      add(file + extension, answered, await written(answered.source, extension));
  }
  for (const [file, first, second] of ROUND_TRIPS) {
    const answered = await openAnswered(file, { withSkin: true });
    const { clip } = await new Opener(nodeFiles, { withSkin: true }).open(
      await written(answered.source, first),
    );
    add(
      file + first + second,
      answered,
      await written({ clip, placement: placeClip(clip), name: 'clip' }, second),
      true,
    );
  }
  const imports = importInBlender(jobs.map(({ key, answered, ...job }) => job));
  jobs.forEach(({ key, answered }, index) => cases.set(key, { answered, imported: imports[index] }));
}, 1_200_000);

function expectPoses(key: string, convert = cases.get(key).answered.upright): void {
  const { answered, imported } = cases.get(key);
  const placesOf = (frame: number) => (index: number) => {
    const name = answered.writtenName(index);
    const { joints } = imported.poses[frame];
    // An ASF names a bone's far end.
    if (answered.source.clip.format !== 'amc' || index === 0)
      return [joints[name] ?? joints[name.replaceAll(' ', '_')]];
    const { bones } = imported;
    return Object.keys(bones).flatMap((child) => (bones[child].parent === name ? [joints[child]] : []));
  };
  // Blender holds a bone as two points in single precision, so one of no length gets axes that are a little off.
  answered.compare(key, placesOf, convert, 1e-3);
}

it.each([...CAPTURES, ...SCENES])('%s as FBX has the right poses, size and rate', (file) => {
  const { answered, imported } = cases.get(`${file}.fbx`);
  expectPoses(`${file}.fbx`);
  const rate = answered.expected.frameRate ?? answered.source.placement.frameRate.value;
  expect(imported.rate / rate).toBeCloseTo(1, 3);
});

describe.each(['.fbx', '.glb'])('the rig of a capture as %s', (extension) => {
  it.each(CAPTURES)('%s rests on the floor, with bones that point at their children', (file) => {
    const { answered, imported } = cases.get(file + extension);
    if (extension === '.glb') expectPoses(file + extension);
    const { clip, placement } = answered.source;
    const size = placement.size * placement.unit.value.metres;
    const references = placement.referenceJoints.map(answered.writtenName);
    const bones = Object.entries(imported.bones);
    const lowest = Math.min(
      ...bones.filter(([name]) => !references.includes(name)).map(([, { head }]) => head[1]),
    );
    expect(lowest / size).toBeGreaterThan(-0.011);
    expect(lowest / size).toBeLessThan(0.061);

    for (const [name, { head, tail }] of bones) {
      const children = bones.filter(([, { parent }]) => parent === name);
      const links = children.map(([, child]) => vec3.subtract([], child.head, head));
      if (links.length === 0 || links.some((link) => vec3.length(link) < size / 500)) continue;
      const angles = links.map((link) => vec3.angle(link, vec3.subtract([], tail, head)));
      expect.soft(Math.min(...angles), `${name} of ${clip.format}`).toBeLessThan(0.01);
    }
  });
});

it.each(AS_BVH)('%s as BVH has the right poses', (file) => {
  const { answered, imported } = cases.get(`${file}.bvh`);
  if (answered.source.clip.format !== 'amc') return expectPoses(`${file}.bvh`, (point) => point);
  // Blender makes no bone of an End Site, so it has no far end for a leaf. CMU's hips stand a metre, or 17 units, high.
  expect(imported.bones.root.head[1]).toBeGreaterThan(15);
  const roots = Object.values(answered.expected.positions).map(([root]) =>
    root.map((value) => expect.closeTo(value, 3)),
  );
  expect(imported.poses.map(({ joints }) => joints.root)).toEqual(roots);
});

it.each(ROUND_TRIPS)('%s keeps its character through %s and %s', (file, first, second) => {
  const { answered, imported } = cases.get(file + first + second);
  const { skeleton, skin, values, takeName } = answered.source.clip;
  expectPoses(file + first + second);
  imported.poses.forEach(({ vertices }, frame) => {
    const pose = solvePose(skeleton, values, frame * skeleton.columnCount, createPose(skeleton));
    const ours = skin.meshes.flatMap((mesh) => {
      const positions = skinnedPositions(mesh, pose);
      const sampled = mesh.triangles.filter((_, corner) => corner % 47 === 0);
      return Array.from(sampled, (vertex) =>
        answered.upright([...positions.subarray(vertex * 3, vertex * 3 + 3)]),
      );
    });
    const theirs = Object.values(vertices).flat();
    const reach = Math.max(...ours.flat().map(Math.abs));
    const misses = ours.map((point) =>
      theirs.reduce((least, other) => Math.min(least, vec3.distance(point, other)), Infinity),
    );
    expect.soft(Math.max(...misses) / reach, `pose ${frame}`).toBeLessThan(2e-4);
  });
  expect(imported.materials).toEqual(
    expect.arrayContaining(skin.materials.map(({ name }) => name).filter(Boolean)),
  );
  expect(imported.imageSizes.filter(([width]) => width > 0)).toHaveLength(skin.images.length);
  if (takeName) expect(imported.actions.join()).toContain(takeName.slice(0, 40));
});
