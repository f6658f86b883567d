import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readText } from '../../src/core/formats/text/readText';
import { findHumanoids } from '../../src/core/model/humanoid/findHumanoids';
import { LIMB_ROLES } from '../../src/core/model/humanoid/roles';
import { useCli } from '../support/cli';
import { corpusFiles } from '../support/corpusFiles';
import { jointPositions, npyOf, smplOrder } from '../support/jointPositions';

const { copy, json, mocap, read, save } = useCli();
const inCorpus = (path: string) => join(process.env.MOCAP_CORPUS, path);
const NO_WHOLE_PERSON = /blender-style-channels-0|missing-closing-brace|rotation-before-position|chicken/;

it.each(corpusFiles('bvh').filter((path) => path.endsWith('.bvh')))('finds the limbs that %s has', (path) => {
  const { clip } = readText(bvhFormat, readFileSync(inCorpus(path), 'latin1').replace(/^\xef\xbb\xbf/, ''));
  const [figure] = findHumanoids(clip);
  const isPerson = LIMB_ROLES.every((role) => figure?.roles.has(role)) && !figure.isAnimal;
  expect(isPerson).toBe(!NO_WHOLE_PERSON.test(path));
});

it('compares an AMC with a cropped copy at another rate', () => {
  copy(inCorpus('acclaim/cmu-08-walk/08_04.amc'), inCorpus('acclaim/cmu-08-walk/08.asf'));
  mocap('convert 08_04.amc part.bvh --frames 0:400 --fps 30');
  // Straight lines between the copy's frames leave up to 2 mm.
  expect(json('compare 08_04.amc part.bvh').meanError).toBeLessThan(0.035);
  expect(json('compare part.bvh 08_04.amc').meanError).toBeCloseTo(0, 3);
});

it('compares a BVH with its own joints in SMPL order', () => {
  copy(inCorpus('bvh/momask-template.bvh'));
  // three.js adds the root's offset to its position channels, which replace it.
  const text = read('momask-template.bvh').replace(/OFFSET.*/, 'OFFSET 0 0 0');
  save({ 'joints.npy': npyOf(jointPositions(text, smplOrder('Toe'))) });
  expect(json('compare momask-template.bvh joints.npy')).toMatchObject({
    meanError: expect.closeTo(0, 4),
    basis: { joints: 22 },
  });
});

it('gives no figure for a person against a chicken', () => {
  copy(inCorpus('bvh/momask-template.bvh'), inCorpus('bvh/truebones-chicken-walk.bvh'));
  expect(mocap('compare momask-template.bvh truebones-chicken-walk.bvh')).toMatchObject({
    status: 1,
    stdout: '',
  });
});

it('mirrors the limbs below the connecting bones of a BioVision skeleton', () => {
  copy(inCorpus('acclaim/biovision-walk/walk.amc'), inCorpus('acclaim/biovision-walk/walk.asf'));
  mocap('convert walk.amc mirrored.amc --mirror');
  const heights = (file: string, name: string) => {
    mocap(`convert ${file} ${file}.json --skeleton walk.asf`);
    const { names, positions } = JSON.parse(read(`${file}.json`));
    return positions.map((frame) => frame[names.indexOf(name)][1]);
  };
  const left = heights('walk.amc', 'leftlowleg');
  // The two legs differ in length by half a unit.
  const misses = heights('mirrored.amc', 'rightlowleg').map((height, frame) =>
    Math.abs(height - left[frame]),
  );
  expect(Math.max(...misses)).toBeLessThan(1.3);
});
