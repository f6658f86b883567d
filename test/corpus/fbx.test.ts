// Covers the corpus folder fbx. The conformance script judges the joints; Blender judges the meshes here.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readClip } from '../../src/api';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { findQuality } from '../../src/core/analysis/quality/scanQuality';
import { findHumanoids } from '../../src/core/model/humanoid/findHumanoids';
import { LIMB_ROLES } from '../../src/core/model/humanoid/roles';
import { importInBlender } from '../support/blender';
import { corpusFiles } from '../support/corpusFiles';
import { verticesAt } from '../support/skinnedClip';

const pathOf = (name: string) => join(process.env.MOCAP_CORPUS, name);
const read = (name: string) => readClip(pathOf(name), { withSkin: true });

/** The furthest that some of `points` lie from the nearest of `others`. */
function furthest(points: number[][], others: number[][]): number {
  const step = Math.ceil(points.length / 300);
  const misses = points
    .filter((_, index) => index % step === 0)
    .map(([x, y, z]) =>
      others.reduce(
        (least, to) => Math.min(least, (to[0] - x) ** 2 + (to[1] - y) ** 2 + (to[2] - z) ** 2),
        Infinity,
      ),
    );
  return Math.sqrt(Math.max(...misses));
}

// Blender reads neither ASCII nor 6100.
it('has each vertex where Blender has it', async () => {
  const names = [
    'max-biped-avatar',
    'maya-kenney-character',
    'motionbuilder-skinned-rig',
    'motionbuilder-sparse-robot',
  ];
  const files = names.map((name) => join('fbx', `${name}.fbx`));
  const clips = await Promise.all(files.map(async (file) => (await read(file)).clip));
  // Blender takes all keys as linear, and the robot's are sparse and cubic.
  const frames = clips.map(({ frameCount }, i) => (names[i].endsWith('robot') ? 0 : frameCount >> 1));
  const answers = importInBlender(
    clips.map(({ startTime, frameRate }, i) => ({
      path: pathOf(files[i]),
      seconds: [startTime + frames[i] / frameRate.value],
      withVertices: true,
    })),
  );
  clips.forEach((clip, i) => {
    const ours = verticesAt(clip, frames[i]).map((vertex) =>
      vertex.map((each) => each * clip.unit.value.metres),
    );
    const theirs = Object.values(answers[i].poses[0].vertices).flat();
    const reach = theirs.flat().reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    expect
      .soft(Math.max(furthest(ours, theirs), furthest(theirs, ours)) / reach, names[i])
      .toBeLessThan(1e-4);
  });
});

it.each(corpusFiles('fbx').filter((name) => name.endsWith('.fbx')))('%s raises no alarm', async (name) => {
  const { clip, problems } = await read(name);
  expect(problems.filter(({ severity }) => severity !== 'information')).toEqual([]);
  expect(findQuality(clip, placeClip(clip)).filter(({ severity }) => severity !== 'information')).toEqual([]);
});

it.each([
  ['blender-cmu-walk', 'LeftLeg'],
  ['max-biped-avatar', 'Bip01 L Calf'],
  ['max-biped-idle', 'Bip01 L Calf'],
  ['maya-humanik-no-clip', 'Character1_LeftLeg'],
  ['maya-kenney-character', 'LeftLeg'],
  ['motionbuilder-cmu-between-keys', 'Neo_LeftLeg'],
  ['motionbuilder-skinned-rig', 'LeftLeg'],
])('%s has all limbs of a person, and its left knee is %s', async (name, knee) => {
  const { clip } = await read(join('fbx', `${name}.fbx`));
  const [{ roles }] = findHumanoids(clip);
  expect(LIMB_ROLES.filter((role) => !roles.has(role))).toEqual([]);
  expect(clip.skeleton.joints[roles.get('leftLowerLeg').index].name).toBe(knee);
});
