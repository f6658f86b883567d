import { mat4, vec3 } from 'gl-matrix';
import { vectorAt } from '../../model/arithmetic';
import type { SkeletonClip, SmplBody } from '../../model/clip';
import { cross, minus, plus, scaled } from '../../model/geometry';
import type { Skeleton } from '../../model/skeleton';
import type { Influences, Skin } from '../../model/skin';
import { type BodyModel, shaped } from './bodyModel';
import { FAMILY_JOINTS } from './joints';
import { withRestJoints } from './smplClip';

/** A clip of the body alone has no fingers or face, so their vertices follow the wrists and the head. */
function bonesOf({ family }: BodyModel, { joints }: Skeleton): number[] {
  const boneOfJoint: number[] = [];
  for (const [index, { parent }] of FAMILY_JOINTS[family].entries())
    boneOfJoint.push(index < joints.length ? index : boneOfJoint[parent]);
  return boneOfJoint;
}

function influencesOf(dense: Float32Array, boneOfJoint: readonly number[]): Influences {
  const rows = Array.from({ length: dense.length / boneOfJoint.length }, (_, vertex) => {
    const row = new Map<number, number>();
    boneOfJoint.forEach((bone, joint) => {
      const weight = dense[vertex * boneOfJoint.length + joint];
      if (weight > 0) row.set(bone, (row.get(bone) ?? 0) + weight);
    });
    return row.size > 0 ? [...row].sort((a, b) => b[1] - a[1]) : [[0, 1]];
  });
  const perVertex = rows.reduce((most, row) => Math.max(most, row.length), 1);
  const bones = new Uint16Array(rows.length * perVertex);
  const weights = new Float32Array(bones.length);
  rows.forEach((row, vertex) => {
    const total = row.reduce((sum, [, weight]) => sum + weight, 0);
    row.forEach(([bone, weight], slot) => {
      bones[vertex * perVertex + slot] = bone;
      weights[vertex * perVertex + slot] = weight / total;
    });
  });
  return { perVertex, bones, weights };
}

function smoothNormals(positions: Float64Array, triangles: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  const normalOf = (vertex: number): Float32Array => normals.subarray(vertex * 3, vertex * 3 + 3);
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = [...triangles.subarray(at, at + 3)];
    const [a, b, c] = corners.map((vertex) => vectorAt(positions, vertex));
    const face = cross(minus(b, a), minus(c, a));
    for (const normal of corners.map(normalOf)) plus(normal, face, normal);
  }
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const normal = normalOf(vertex);
    // glTF takes unit normals alone, even for a vertex that no triangle uses.
    if (vec3.length(vec3.normalize(normal, normal)) === 0) normal[1] = 1;
  }
  return normals;
}

function skinOf(
  model: BodyModel,
  skeleton: Skeleton,
  rest: Float64Array,
  betas: readonly number[],
): Skin | undefined {
  if (!model.mesh) return undefined;
  const { vertices, triangles, weights } = model.mesh;
  const positions = shaped(vertices, betas);
  const joints = skeleton.joints.map((_, index) => index);
  const inverseBinds = new Float32Array(joints.length * 16);
  for (const joint of joints)
    mat4.fromTranslation(inverseBinds.subarray(joint * 16), scaled(vectorAt(rest, joint), -1));
  const mesh = {
    name: 'Body',
    positions: Float32Array.from(positions),
    normals: smoothNormals(positions, triangles),
    // A copy, as a skin's buffers may be handed to another thread.
    triangles: triangles.slice(),
    material: 0,
    joints,
    inverseBinds,
    influences: influencesOf(weights, bonesOf(model, skeleton)),
  };
  const material = {
    name: 'Skin',
    color: [0.55, 0.6, 0.68, 1],
    metallic: 0,
    roughness: 0.7,
    alphaMode: 'opaque',
    isDoubleSided: false,
  } as const;
  return { meshes: [mesh], materials: [material], images: [] };
}

/** A clip as `smplClip` gave it, with the joints of a model of its family, and with its mesh if `withSkin`. */
export function onModel(
  clip: SkeletonClip,
  model: BodyModel,
  source: Pick<SmplBody, 'model' | 'isOtherGender'>,
  withSkin: boolean,
): SkeletonClip {
  const betas = clip.smpl?.betas ?? [];
  const rest = shaped(model.joints, betas);
  const moved = withRestJoints(clip, rest, source);
  if (!model.mesh) return moved;
  return { ...moved, meshCount: 1, skin: withSkin ? skinOf(model, moved.skeleton, rest, betas) : undefined };
}
