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
import { exportGlb } from '../../src/core/formats/gltf/exportGlb';
import { amcFormat } from '../../src/core/formats/acclaim/amcHeader';
import { asfFormat } from '../../src/core/formats/acclaim/asfFormat';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { expmapFormat } from '../../src/core/formats/expmap/expmapFormat';
import { readText } from '../../src/core/formats/text/readText';
import { namesOf, readPositions } from '../../src/core/model/positions';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { readGlb, worldPosition } from '../support/readGlb';
import { corpusFiles } from '../support/corpusFiles';

const corpus = process.env.MOCAP_CORPUS;
const SUFFIX = '.expected.json';
const files = corpusFiles('acclaim', 'bvh', 'c3d', 'expmap', 'locomotion')
  .filter((name) => name.endsWith(SUFFIX))
  .map((name) => name.slice(0, -SUFFIX.length));
const scratch = mkdtempSync(join(tmpdir(), 'mocap-export-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const TO_Y_UP = [([x, y, z]) => [-y, x, z], (point) => point, ([x, y, z]) => [x, z, -y]];
const textOf = (exporter, source) => [...exporter(source, {}).chunks].join('');
const sourceOf = (clip) => ({ clip, placement: placeClip(clip), name: 'clip' });

/** The clip with just these frames. */
function pick(clip, frames: number[]) {
  const joined = (read) => Float32Array.from(frames.flatMap((frame) => [...read(frame)]));
  if (clip.kind === 'markers') {
    const [all, width] = [joined((frame) => clip.readPositions(frame, 1)), clip.points.length * 3];
    const readPositions = (first, count) => all.slice(first * width, (first + count) * width);
    return { ...clip, frameCount: frames.length, readPositions };
  }
  const width = clip.skeleton.columnCount;
  const values = joined((frame) => clip.values.subarray(frame * width, (frame + 1) * width));
  return { ...clip, frameCount: frames.length, values, held: undefined, frameNumbers: undefined };
}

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

/** Repeats get _2, _3… in order. */
function writtenNames(names: string[]): string[] {
  const counts = new Map();
  return names.map((name) => {
    const stem = name || 'unnamed';
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    return counts.get(stem) > 1 ? `${stem}_${counts.get(stem)}` : stem;
  });
}

it.each(files)('%s reads back from each target', async (file) => {
  const expected = JSON.parse(readFileSync(join(corpus, file + SUFFIX), 'utf8'));
  const poses = Object.values(expected.positions);
  const whole = (await new ClipLoader(nodeFiles).load(join(corpus, file))).clip;
  const clip = pick(whole, Object.keys(expected.positions).map(Number));
  const source = sourceOf(clip);
  const names = namesOf(clip);
  const isMarker = (index) => clip.points[index].kind === 'marker';
  if (clip.kind === 'markers' && !names.some((_, index) => isMarker(index)))
    return expect(exportGlb(source, {})).rejects.toThrow('has none');

  // Answers may list names in another order, or from another code page.
  const plain = (name) => name.replace(/[^ -~]+/g, '?');
  const unused = names.map(plain);
  const indices = (expected.names ?? names).map((name, position) => {
    const index = name === '' || !expected.names ? position : unused.indexOf(plain(name));
    unused[index] = undefined;
    return index;
  });
  /** `placesAt` gives, for a frame, the places where each joint or point may be. */
  function compare(target, placesAt, convert = (point) => point, scale = 1) {
    poses.forEach((pose, frame) => {
      const placesOf = placesAt(frame);
      const reach = Math.max(1e-9, ...pose.flat().map(Math.abs));
      const misses = pose.map((want, i) => {
        if (clip.kind === 'markers' && !isMarker(indices[i])) return 0;
        const places = placesOf(indices[i]);
        if (!want || want.includes(null)) return clip.kind === 'markers' ? places.length : 0;
        const away = (got) => Math.hypot(...convert(want).map((value, axis) => value - got[axis] / scale));
        return Math.min(...places.map(away)) / reach;
      });
      expect.soft(Math.max(0, ...misses), `${target}, pose ${frame}`).toBeLessThan(1e-4);
    });
  }
  const kept = names.flatMap((_, index) => (clip.kind === 'skeleton' || isMarker(index) ? [index] : []));
  const written = writtenNames(kept.map((index) => names[index]));
  const fromNodes =
    ({ nodes, poseAt }, secondsPerFrame = 1) =>
    (frame) => {
      poseAt(frame * secondsPerFrame);
      return (index) => {
        const node = nodes.get(written[kept.indexOf(index)]);
        if (node.scale.x === 0) return [];
        return (clip.format === 'amc' && index > 0 ? node.children : [node]).map(worldPosition);
      };
    };
  const fromClip = (read) => (frame) => {
    const positions = readPositions(read, frame, 1);
    return (index) => [positions.subarray(index * 3, index * 3 + 3)];
  };

  const { unit, up, frameRate } = source.placement;
  const glb = await readGlb([...(await exportGlb(source, {})).chunks][0]);
  expect(glb.faults).toEqual([]);
  const upright = (point) => {
    const [x, y, z] = TO_Y_UP[up.value.axis](point);
    if (up.value.sign > 0) return [x, y, z];
    return up.value.axis === 0 ? [-x, -y, z] : [x, -y, -z];
  };
  compare('glTF', fromNodes(glb, 1 / frameRate.value), upright, unit.value.metres);
  if (clip.kind === 'markers') return;

  const bvh = textOf(exportBvh, source);
  const { clip: bvhClip } = readText(bvhFormat, bvh);
  expect(bvhClip.frameCount).toBe(poses.length);
  if (poses.length > 0) compare('BVH', fromNodes(readWithAssimp(bvh)));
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
