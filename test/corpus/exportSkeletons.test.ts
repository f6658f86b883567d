import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Object3D } from 'three';
import { afterAll, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { exportAmc } from '../../src/core/formats/acclaim/exportAmc';
import { exportBvh } from '../../src/core/formats/bvh/exportBvh';
import { exportExpmap } from '../../src/core/formats/expmap/exportExpmap';
import { exportGlb } from '../../src/core/formats/gltf/write/exportGlb';
import { amcFormat } from '../../src/core/formats/acclaim/amcHeader';
import { asfFormat } from '../../src/core/formats/acclaim/asfFormat';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { expmapFormat } from '../../src/core/formats/expmap/expmapFormat';
import { readText } from '../../src/core/formats/text/readText';
import { readPositions } from '../../src/core/model/positions';
import { readGlb, worldPosition } from '../support/readGlb';
import { answeredFiles, openAnswered } from '../support/corpusAnswers';

const corpus = process.env.MOCAP_CORPUS;
const files = answeredFiles('acclaim', 'bvh', 'c3d', 'expmap', 'fbx', 'gltf', 'locomotion');
const scratch = mkdtempSync(join(tmpdir(), 'mocap-export-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const textOf = (exporter, source) => [...exporter(source, {}).chunks].join('');
const sourceOf = (clip) => ({ clip, placement: placeClip(clip), name: 'clip' });

function readWithAssimp(text: string) {
  const [input, output] = ['clip.bvh', 'clip.json'].map((name) => join(scratch, name));
  writeFileSync(input, text);
  execFileSync('assimp', ['export', input, output, '-fassjson']);
  const { rootnode, animations } = JSON.parse(readFileSync(output, 'utf8'));
  const nodes = new Map();
  const build = ({ name, transformation, children = [] }) => {
    const node = new Object3D();
    node.position.set(transformation[3], transformation[7], transformation[11]);
    nodes.set(name, node);
    for (const child of children) node.add(build(child));
    return node;
  };
  const root = build(rootnode);
  const poseAt = (frame) => {
    for (const { name, positionkeys, rotationkeys } of animations[0].channels) {
      const [w, x, y, z] = rotationkeys[frame][1];
      nodes.get(name).quaternion.set(x, y, z, w).normalize();
      nodes.get(name).position.fromArray((positionkeys[frame] ?? positionkeys[0])[1]);
    }
    root.updateMatrixWorld(true);
  };
  return { nodes, poseAt };
}

it.each(files)('%s reads back from each target', async (file) => {
  const { source, keptCount, writtenName, upright, compare } = await openAnswered(file, { withSkin: true });
  const { clip, placement } = source;
  if (keptCount === 0) return expect(exportGlb(source, {})).rejects.toThrow('has none');

  const fromNodes =
    ({ nodes, poseAt }, secondsPerFrame = 1) =>
    (frame) => {
      poseAt(frame * secondsPerFrame);
      return (index) => {
        const node = nodes.get(writtenName(index)) ?? nodes.get(writtenName(index).replaceAll(' ', '_'));
        if (clip.kind === 'markers' && node.scale.x === 0) return [];
        return (clip.format === 'amc' && index > 0 ? node.children : [node]).map(worldPosition);
      };
    };
  const fromClip = (read) => (frame) => {
    const positions = readPositions(read, frame, 1);
    return (index) => [positions.subarray(index * 3, index * 3 + 3)];
  };

  const glb = await readGlb([...(await exportGlb(source, {})).chunks][0]);
  // Images are copied as they are.
  expect(glb.faults.filter(({ code }) => code !== 'IMAGE_FEATURES_UNSUPPORTED')).toEqual([]);
  compare('glTF', fromNodes(glb, 1 / placement.frameRate.value), upright);
  if (clip.kind === 'markers') return;

  const bvh = textOf(exportBvh, source);
  const { clip: bvhClip } = readText(bvhFormat, bvh);
  expect(bvhClip.frameCount).toBe(clip.frameCount);
  if (clip.frameCount > 0) compare('BVH', fromNodes(readWithAssimp(bvh)));
  if (clip.format === 'expmap') {
    for (const from of [source, sourceOf(bvhClip)])
      compare('text', fromClip(readText(expmapFormat, textOf(exportExpmap, from)).clip));
  }
  if (clip.format === 'amc') {
    const folder = join(corpus, file, '..');
    const asf = readdirSync(folder).find((name) => /\.asf$/i.test(name));
    const skeletonClip = readText(asfFormat, readFileSync(join(folder, asf), 'utf8')).clip;
    const amc = readText(amcFormat, textOf(exportAmc, source), { skeletonClip });
    expect(amc.problems.filter(({ severity }) => ['error', 'warning'].includes(severity))).toEqual([]);
    compare('AMC', fromClip(amc.clip));
  }
});
