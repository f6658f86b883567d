import { readdirSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { upAxisName } from '../../src/core/model/upAxis';
import { ClipLoader, isClipName } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { turnClip, TURNS, turnVector } from '../unit/placement/turnClip';

const corpus = process.env.MOCAP_CORPUS;
const filesIn = (folder) =>
  readdirSync(join(corpus, folder), { recursive: true })
    .filter(isClipName)
    .map((name) => join(folder, name));
const stemOf = (file) => basename(file, extname(file));
const load = async (file) => (await new ClipLoader(nodeFiles).load(join(corpus, file))).clip;

/** Model-labelled from front and side drawings. Every other skeleton is Y up, and every other trial Z up. */
const UNUSUAL_UP = {
  'z-up-dab': '+Z',
  'makehuman-displacement-pose': '+Z',
  'bts-type1': '+Y',
  'shadow-922-analogs': '+Y',
  'phoenix-bad-data-start': '+X',
};
/** Nothing in these shows which end is up. */
const UNCLEAR = ['optotrak-truncated'];
/** By their expected answers, these have one joint, no points or only gaps. */
const NO_FIGURE = ['missing-closing-brace', 'kistler-analog-only', 'mega-emg-latin1', 'unsigned-undeclared'];

describe('every corpus file', () => {
  it.each(['bvh', 'acclaim', 'c3d', 'locomotion'].flatMap(filesIn))('%s stands upright', async (file) => {
    const clip = await load(file);
    const { noFigure, up, size, floor, forward } = placeClip(clip);
    expect(noFigure !== undefined).toBe(NO_FIGURE.includes(stemOf(file)));
    expect([size > 0, Number.isFinite(floor), forward[up.value.axis]]).toEqual([true, true, 0]);
    expect(vec3.length(forward)).toBeCloseTo(1);
    if (noFigure || UNCLEAR.includes(stemOf(file))) return;
    expect(upAxisName(up.value)).toBe(UNUSUAL_UP[stemOf(file)] ?? (clip.kind === 'markers' ? '+Z' : '+Y'));
  });
});

describe('real motion in other axes and units', () => {
  it.each([
    ['bvh/cmu-cgspeed-walk.bvh', 'CMU units'],
    ['bvh/rokoko-dance.bvh', 'cm'],
    ['bvh/momask-template.bvh', 'm'],
    ['bvh/bandai-namco-run.bvh', 'cm'],
    ['acclaim/cmu-08-walk/08_04.amc', 'CMU units'],
    ['acclaim/endorphin/walking.amc', 'm'],
    ['locomotion/a01-stand.bvh', 'cm'],
    ['locomotion/c03-run.bvh', 'cm'],
    ['c3d/qualisys-gait.c3d', 'mm'],
    ['c3d/cmu-01-01.c3d', 'mm'],
    ['c3d/eb015-intel-int.c3d', 'mm'],
    ['c3d/nan-gaps-metres.c3d', 'm'],
  ])('%s, in %s', async (file, unit) => {
    const clip = await load(file);
    const plain = placeClip(clip);
    expect(plain.unit.value.name).toBe(unit);
    for (const [i, { degrees }] of TURNS.entries()) {
      const [name, metres] = i % 2 ? ['m', 1] : ['mm', 0.001];
      const scale = plain.unit.value.metres / metres;
      const placement = placeClip(turnClip(clip, degrees, scale));
      const up = turnVector(clip.kind === 'markers' ? [0, 0, 1] : [0, 1, 0], degrees);
      expect(up[placement.up.value.axis]).toBeCloseTo(placement.up.value.sign);
      expect(placement.unit.value.name).toBe(name);
      expect(placement.floor / scale / plain.size).toBeCloseTo(plain.floor / plain.size);
      expect(vec3.dot(placement.forward, turnVector(plain.forward, degrees))).toBeCloseTo(1);
    }
  });
});
