import type { mat4 } from 'gl-matrix';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { addArmature, addBoneKeys } from '../../../src/core/formats/gltf/write/addArmature';
import { GlbAnimation, GlbScene } from '../../../src/core/formats/gltf/write/glbScene';
import { readText } from '../../../src/core/formats/text/readText';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { type Armature, armatureOf } from '../../../src/core/formats/writing/rig/armature';
import type { Surface } from '../../../src/core/formats/writing/rig/parts';
import type { SkinMaterial } from '../../../src/core/model/skin';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { BODY, HEEL, hipOffset, LEFT, SHANK, THIGH } from '../body';
import { bvhText } from '../bvhSample';
import type { Walk } from '../walk';
import { type Colouring, FIGURE } from './figure';
import { JUMP_SECONDS, jumpPose, WAVE_SECONDS, wavePose } from './gestures';

export const CHARACTER_RATE = 30;
/** With the soles on the floor. */
const HIPS_HEIGHT = THIGH + SHANK - HEEL[1] - hipOffset(LEFT)[1];
const INFLUENCES = 4;

/** The bones that exporting the motion's BVH gives. */
function armatureFor(poseAt: Walk['poseAt'], frameCount: number): Armature {
  const hips = { ...BODY[0], offset: [0, HIPS_HEIGHT, 0] as const };
  const { clip } = readText(bvhFormat, bvhText({ poseAt }, frameCount, CHARACTER_RATE, hips));
  if (!clip) throw new Error('The motion could not be read back.');
  const source = { clip, name: '', placement: placeClip(clip, { unit: LENGTH_UNITS.cm, up: { axis: 1, sign: 1 } }) };
  return armatureOf(source, { label: 'glTF', unit: LENGTH_UNITS.m, keyBytes: 4 });
}

function materialOf({ name, color, roughness }: Colouring): SkinMaterial {
  const [red, green, blue] = [16, 8, 0].map((shift) => ((((color >> shift) & 255) / 255 + 0.055) / 1.055) ** 2.4);
  return { name, color: [red, green, blue, 1], metallic: 0, roughness, alphaMode: 'opaque', isDoubleSided: false };
}

function surfaceOf({ shapes }: Colouring, material: number, boneNames: readonly string[]): Surface {
  let vertexCount = 0;
  const triangles = shapes.flatMap((shape) => {
    const first = vertexCount;
    vertexCount += shape.points.length;
    return shape.triangles.flat().map((corner) => first + corner);
  });
  const slots = shapes.flatMap(({ weights }) => weights.flatMap((each) => Array.from({ length: INFLUENCES }, (_, i) => each.at(i))));
  return {
    positions: Float32Array.from(shapes.flatMap(({ points }) => points.flat())),
    normals: Float32Array.from(shapes.flatMap(({ normals }) => normals.flat())),
    triangles: Uint32Array.from(triangles),
    material,
    influences: {
      perVertex: INFLUENCES,
      bones: Uint16Array.from(slots, (slot) => (slot ? boneNames.indexOf(slot[0]) : 0)),
      weights: Float32Array.from(slots, (slot) => slot?.[1] ?? 0),
    },
  };
}

/** A skinned figure in a T-pose, with the walk and two gestures. */
export function characterGlb(walk: Walk, walkFrameCount: number): Promise<Uint8Array> {
  const takes = [
    { name: 'Walk', poseAt: walk.poseAt, frameCount: walkFrameCount },
    { name: 'Wave', poseAt: wavePose, frameCount: WAVE_SECONDS * CHARACTER_RATE },
    { name: 'Jump', poseAt: jumpPose, frameCount: JUMP_SECONDS * CHARACTER_RATE },
  ].map((take) => ({ ...take, armature: armatureFor(take.poseAt, take.frameCount) }));
  const { armature } = takes[0];
  const boneNames = armature.bones.map(({ name }) => name);
  const figure = {
    name: 'Figure',
    parent: -1,
    surfaces: FIGURE.map((colouring, index) => surfaceOf(colouring, index, boneNames)),
    // It is bound in the rest pose, so no bone needs a matrix of its own.
    inverseBinds: new Map<number, mat4>(),
  };
  const glb = new GlbScene('character');
  const joints = addArmature(glb, { ...armature, parts: [figure], materials: FIGURE.map(materialOf) });
  for (const { name, frameCount, armature: { bones } } of takes)
    addBoneKeys(new GlbAnimation(glb, name, frameCount, CHARACTER_RATE), joints, bones);
  return glb.write();
}
