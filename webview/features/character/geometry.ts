import { BufferAttribute, BufferGeometry, Triangle, type TypedArray, Vector3 } from 'three';
import { spreadIndices } from '../../../src/core/model/frames';
import type { Influences } from '../../../src/core/model/skin';
import type { MeshShape } from '../../../src/protocol/character';

/** What one vertex attribute holds, and three.js skins by. */
const SLOTS = 4;

/**
 * Skins by a vertex's fifth to eighth bones too. Its first four weights are scaled to sum to one, so that the
 * shaders of three.js, which cast the shadow, get on without the rest.
 */
export const FURTHER_BONES = {
  declarations: 'attribute vec4 furtherBones, furtherWeights;',
  afterSkinning: `
    transformed *= 1.0 - dot(furtherWeights, vec4(1.0));
    for (int i = 0; i < 4; i++)
      transformed += furtherWeights[i] * (bindMatrixInverse * getBoneMatrix(furtherBones[i]) * skinVertex).xyz;`,
};

function influenceAttributes({ perVertex, bones, weights }: Influences): Record<string, BufferAttribute> {
  if (perVertex === SLOTS)
    return { skinIndex: new BufferAttribute(bones, SLOTS), skinWeight: new BufferAttribute(weights, SLOTS) };
  const vertexCount = bones.length / perVertex;
  /** Four slots from `first`, with weights as shares of all the slots up to their end. */
  const fourFrom = (first: number): [bones: BufferAttribute, weights: BufferAttribute] => {
    const end = Math.min(first + SLOTS, perVertex);
    const fourBones = new Uint16Array(vertexCount * SLOTS);
    const fourWeights = new Float32Array(vertexCount * SLOTS);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      let sum = 0;
      for (let slot = 0; slot < end; slot++) sum += weights[vertex * perVertex + slot];
      for (let slot = first; slot < end; slot++) {
        fourBones[vertex * SLOTS + slot - first] = bones[vertex * perVertex + slot];
        fourWeights[vertex * SLOTS + slot - first] = weights[vertex * perVertex + slot] / sum;
      }
    }
    return [new BufferAttribute(fourBones, SLOTS), new BufferAttribute(fourWeights, SLOTS)];
  };
  const [skinIndex, skinWeight] = fourFrom(0);
  if (perVertex < SLOTS) return { skinIndex, skinWeight };
  const [furtherBones, furtherWeights] = fourFrom(SLOTS);
  return { skinIndex, skinWeight, furtherBones, furtherWeights };
}

/** Whether most triangles of a sample face away from their normals, as in a mesh that was mirrored and then frozen. */
function isInsideOut({ positions, triangles }: MeshShape, normals: Float32Array): boolean {
  const [face, normal, own] = [new Triangle(), new Vector3(), new Vector3()];
  let agreement = 0;
  for (const triangle of spreadIndices(triangles.length / 3)) {
    [face.a, face.b, face.c].forEach((corner, i) =>
      corner.fromArray(positions, triangles[triangle * 3 + i] * 3),
    );
    agreement += face.getNormal(own).dot(normal.fromArray(normals, triangles[triangle * 3] * 3));
  }
  return agreement < 0;
}

/** A geometry for each mesh. Meshes that share an array, as copies of one part do, share its GPU buffer. */
export function geometriesOf(meshes: readonly MeshShape[]): BufferGeometry[] {
  const attributes = new Map<TypedArray, BufferAttribute>();
  const attributeOf = (array: TypedArray, size: number): BufferAttribute => {
    const attribute = attributes.get(array) ?? new BufferAttribute(array, size);
    attributes.set(array, attribute);
    return attribute;
  };
  return meshes.map((mesh) => {
    const { positions, uvs, colors, triangles, influences } = mesh;
    // Shading turns a normal over on a triangle's back, which is the side that shows of such a mesh.
    const normals =
      mesh.normals && isInsideOut(mesh, mesh.normals) ? mesh.normals.map((it) => -it) : mesh.normals;
    const geometry = new BufferGeometry().setIndex(attributeOf(triangles, 1));
    geometry.setAttribute('position', attributeOf(positions, 3));
    if (normals) geometry.setAttribute('normal', attributeOf(normals, 3));
    if (uvs) geometry.setAttribute('uv', attributeOf(uvs, 2));
    if (colors) geometry.setAttribute('color', attributeOf(colors, 4));
    if (influences) Object.assign(geometry.attributes, influenceAttributes(influences));
    return geometry;
  });
}
