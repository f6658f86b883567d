import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { exportAmc } from '../../../src/core/formats/acclaim/exportAmc';
import { exportBvh } from '../../../src/core/formats/bvh/exportBvh';
import { exportExpmap } from '../../../src/core/formats/expmap/exportExpmap';
import { exportGlb } from '../../../src/core/formats/gltf/write/exportGlb';
import { amcFormat } from '../../../src/core/formats/acclaim/amcHeader';
import { asfFormat } from '../../../src/core/formats/acclaim/asfFormat';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { expmapFormat } from '../../../src/core/formats/expmap/expmapFormat';
import { readText } from '../../../src/core/formats/text/readText';
import { namesOf, readPositions } from '../../../src/core/model/positions';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { expmapText } from '../../support/expmapRows';
import { readGlb, worldPosition } from '../../support/readGlb';

const bvh = (text) => readText(bvhFormat, text).clip;
const amc = (text, asf = ARM_ASF) =>
  readText(amcFormat, text, { skeletonClip: readText(asfFormat, asf).clip }).clip;
const sourceOf = (clip, overrides = {}) => ({ clip, placement: placeClip(clip, overrides), name: 'clip' });
const textOf = (exporter, clip, overrides = {}) =>
  [...exporter(sourceOf(clip, overrides), {}).chunks].join('');
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const block = (head, offset, channels, inner = '') =>
  `${head}\n{\nOFFSET ${offset}\nCHANNELS ${channels}\n${inner}}\n`;
const file = (blocks, rows) =>
  `HIERARCHY\n${blocks}MOTION\nFrames: ${rows.length}\nFrame Time: 0.04\n${rows.join('\n')}\n`;
const TWO_ROOTS = file(block('ROOT a b', '1 0 0', '1 Yposition') + block('ROOT a_b', '0 0 2', '0'), [
  '3',
  '4',
]);
const SPIN = file(block('ROOT a', '0 0 0', '3 Zrotation Yrotation Xrotation'), ['170 0 0', '-170 0 0']);

describe('BVH', () => {
  it('gives every joint three rotations and keeps the pose', () => {
    const text = textOf(exportBvh, bvh(ARM_BVH));
    expect(text).toContain('Frames: 2\nFrame Time: 0.04\n0 0 0 0 0 0 0 12.5 0\n1 2 3 90 0 0 0 45 0\n');
    expect([...readPositions(bvh(text), 1, 1)]).toEqual(near([1, 2, 3, -3, 5, 3]));
  });

  it('joins roots and renames just what must be', () => {
    const clip = bvh(textOf(exportBvh, bvh(TWO_ROOTS)));
    expect(namesOf(clip)).toEqual(['Root', 'a_b_2', 'a_b']);
    expect([...readPositions(clip, 1, 1)]).toEqual([0, 0, 0, 1, 4, 0, 0, 0, 2]);
    expect(exportBvh(sourceOf(bvh(TWO_ROOTS)), {}).notes[0]).toContain('"a b" to "a_b_2"');
  });

  it('keeps angles continuous', () => {
    expect(textOf(exportBvh, bvh(SPIN))).toMatch(/170 0 0\n0 0 0 190 0 0\n$/);
  });

  it("follows a stretching bone's far end", () => {
    const asf = ARM_ASF.replace('length 2', 'length 2\n dof l');
    const clip = bvh(textOf(exportBvh, amc(ARM_AMC.replace('10', '10\nlower 0') + 'lower 1\n', asf)));
    expect(namesOf(clip)).toEqual(['root', 'upper', 'lower', 'lower_end']);
    expect([...readPositions(clip, 1, 1)].slice(6)).toEqual(near([-3, 5, 3, -3, 8, 3]));
  });
});

describe('AMC', () => {
  it('fills in bones, orders them and keeps a gap in the frame numbers', () => {
    const clip = amc('# note\n7\nupper 10.0\nroot 0 0 0 0 0 0\n11\nroot 1 2 3 0 0 0\n');
    expect(textOf(exportAmc, clip, { frameRate: 60 })).toBe(
      ':FULLY-SPECIFIED\n:SAMPLES-PER-SECOND 60\n:DEGREES\n7\nroot 0 0 0 0 0 0\nupper 10\n11\nroot 1 2 3 0 0 0\nupper 10\n',
    );
  });

  it('keeps forced rotations after the declared ones', () => {
    const text = ':FULLY-SPECIFIED\n:FORCE-ALL-JOINTS-BE-3DOF\n:DEGREES\n1\nroot 0 0 0 0 0 0\nupper 1 2 3\n';
    expect(textOf(exportAmc, amc(text))).toBe(text);
  });

  it('refuses other formats', () => {
    expect(() => textOf(exportAmc, bvh(ARM_BVH))).toThrow('from an AMC');
  });
});

describe('exponential maps', () => {
  it.each([99, 117])('come back from BVH with %i columns', (width) => {
    const text = expmapText(width, [{ 9: 0.5 }, { 0: 3, 4: 1, 10: -2 }, { 2: 7, 3: 0.25, 4: 1, 50: 3 }]);
    const { clip } = readText(expmapFormat, text);
    const numbers = (rows) => rows.trim().split(/[,\n]/).map(Number);
    for (const from of [clip, bvh(textOf(exportBvh, clip))])
      expect(numbers(textOf(exportExpmap, from))).toEqual(near(numbers(text)));
    const longer = textOf(exportBvh, clip).replace(/-442\.\d+|-7\.13576/, '-500');
    expect(() => textOf(exportExpmap, bvh(longer))).toThrow(/offset of "(Right|Left)Leg"/);
  });
});

describe('glTF', () => {
  const Z_UP_CM = { unit: LENGTH_UNITS.cm, up: { axis: 2, sign: 1 } };
  async function glbOf(clip, overrides = {}) {
    const { chunks, notes } = await exportGlb(sourceOf(clip, overrides), {});
    const glb = await readGlb([...chunks][0]);
    expect(glb.faults).toEqual([]);
    return { ...glb, notes };
  }

  it('is in metres with Y up, and its mesh follows the joints', async () => {
    const { nodes, poseAt, notes } = await glbOf(bvh(ARM_BVH), Z_UP_CM);
    poseAt(0.04);
    expect(worldPosition(nodes.get('Arm'))).toEqual(near([-0.03, 0.03, -0.05]));
    const mesh = nodes.get('Bones');
    const farEnd = mesh.getVertexPosition(mesh.geometry.attributes.position.count - 5, new Vector3());
    expect(farEnd.toArray()).toEqual(near(worldPosition(nodes.get('Arm_end'))));
    expect(notes.join()).toContain('(x, z, −y)');
  });

  it('has no sign flip between keys', async () => {
    const { values } = (await glbOf(bvh(SPIN), { up: { axis: 1, sign: 1 } })).tracks.find(
      ({ name }) => name === 'a.quaternion',
    );
    expect([...values]).toEqual(near([0, 0, 0.99619, 0.08716, 0, 0, 0.99619, -0.08716]));
  });

  it.each([
    ['no frames', file(block('ROOT a', '0 0 0', '1 Xrotation'), []), 1],
    [
      'one frame and no length',
      file(block('ROOT a', '0 0 0', '1 Xrotation', block('JOINT a', '0 0 0', '0')), ['5']),
      2,
    ],
    ['two roots', TWO_ROOTS, 2],
    [
      '300 joints of one name',
      file(block('ROOT a', '0 0 0', '1 Xrotation', block('JOINT a', '0 1 0', '0').repeat(299)), ['5', '6']),
      300,
    ],
  ])('is a valid skin with %s', async (_, text, count) => {
    const { bones } = (await glbOf(bvh(text))).nodes.get('Bones').skeleton;
    expect(new Set(bones.map(({ userData }) => userData.name)).size).toBe(count);
  });

  it('hides gaps and leaves model outputs out', async () => {
    const positions = Float32Array.of(NaN, NaN, NaN, 9, 9, 9, 100, 200, 300, 9, 9, 9, NaN, NaN, NaN, 9, 9, 9);
    const trial = {
      ...{
        kind: 'markers',
        format: 'c3d',
        frameCount: 3,
        firstFrame: 1,
        frameRate: { value: 10, source: 'stated' },
      },
      ...{ subjects: [], events: [], forcePlates: [], analog: { channels: [] } },
      points: ['marker', 'angle'].map((kind) => ({ name: kind, kind, subject: -1 })),
      readPositions: (first, count) => positions.slice(first * 6, (first + count) * 6),
    };
    const { nodes, poseAt, notes } = await glbOf(trial, Z_UP_CM);
    const scales = [0, 0.1, 0.2].map((seconds) => {
      poseAt(seconds);
      expect(worldPosition(nodes.get('marker'))).toEqual(near([1, 3, -2]));
      return nodes.get('marker').scale.x;
    });
    expect([scales, nodes.has('angle')]).toEqual([[0, 1, 0], false]);
    expect(notes).toContain('Left out: 1 model output.');
    await expect(glbOf({ ...trial, frameCount: 0 }, Z_UP_CM)).rejects.toThrow('no frames');
  });
});
