// Parts as geometry, with their skins and the bind pose.
import { mat4, quat, vec3 } from 'gl-matrix';
import { linearToSrgb } from '../../../model/skin';
import type { Armature, Bone } from '../../writing/rig/armature';
import { PLAIN_MATERIAL } from '../../writing/rig/boneMesh';
import type { Part, Surface } from '../../writing/rig/parts';
import { double, type EncodedRecord, fields, record, type Value } from './encode';
import { addMaterials } from './materials';
import { type FbxObjects, SCENE } from './objects';

/** One attribute of all of a part's surfaces, end to end. `absent` stands in on a surface that lacks it. */
function joined(
  surfaces: readonly Surface[],
  size: number,
  valuesOf: (surface: Surface) => Float32Array | undefined,
  absent = 0,
): Float64Array {
  const all = new Float64Array(
    surfaces.reduce((sum, { positions }) => sum + (positions.length / 3) * size, 0),
  ).fill(absent);
  let at = 0;
  for (const surface of surfaces) {
    all.set(valuesOf(surface) ?? [], at);
    at += (surface.positions.length / 3) * size;
  }
  return all;
}

/** Per corner. A surface without normals is flat, which FBX has no other way to say. */
function cornerNormals({ positions, normals, triangles }: Surface, out: Float64Array): void {
  const at = (values: Float32Array, corner: number): Float32Array =>
    values.subarray(triangles[corner] * 3, triangles[corner] * 3 + 3);
  const [flat, side] = [new Float64Array(3), new Float64Array(3)];
  for (let corner = 0; corner < triangles.length; corner++) {
    if (!normals && corner % 3 === 0) {
      vec3.subtract(flat, at(positions, corner + 1), at(positions, corner));
      vec3.subtract(side, at(positions, corner + 2), at(positions, corner));
      vec3.normalize(flat, vec3.cross(flat, flat, side));
    }
    out.set(normals ? at(normals, corner) : flat, corner * 3);
  }
}

function layerElement(
  kind: string,
  name: string,
  mapping: string,
  reference: string,
  arrays: Record<string, Value>,
): EncodedRecord {
  const head = {
    Version: 101,
    Name: name,
    MappingInformationType: mapping,
    ReferenceInformationType: reference,
  };
  return record(`LayerElement${kind}`, [0], fields({ ...head, ...arrays }));
}

/** `slots` has each surface's place among the model's materials. */
function geometryOf(surfaces: readonly Surface[], slots: readonly number[]): EncodedRecord[] {
  const corners = new Int32Array(surfaces.reduce((sum, { triangles }) => sum + triangles.length, 0));
  const normals = new Float64Array(corners.length * 3);
  const materials = new Int32Array(corners.length / 3);
  let [firstCorner, firstVertex] = [0, 0];
  surfaces.forEach((surface, index) => {
    corners.set(
      surface.triangles.map((vertex) => firstVertex + vertex),
      firstCorner,
    );
    cornerNormals(surface, normals.subarray(firstCorner * 3));
    materials.fill(slots[index], firstCorner / 3);
    firstCorner += surface.triangles.length;
    firstVertex += surface.positions.length / 3;
  });
  const layers = [
    layerElement('Normal', '', 'ByPolygonVertex', 'Direct', { Normals: normals }),
    layerElement('Material', '', 'ByPolygon', 'IndexToDirect', { Materials: materials }),
  ];
  if (surfaces.some(({ uvs }) => uvs)) {
    // FBX counts v from the bottom of the image.
    const uvs = joined(surfaces, 2, (surface) => surface.uvs).map((value, i) => (i % 2 ? 1 - value : value));
    layers.push(
      layerElement('UV', 'UVMap', 'ByPolygonVertex', 'IndexToDirect', { UV: uvs, UVIndex: corners }),
    );
  }
  if (surfaces.some(({ colors }) => colors)) {
    const colors = joined(surfaces, 4, (surface) => surface.colors, 1).map((value, i) =>
      i % 4 < 3 ? linearToSrgb(value) : value,
    );
    layers.push(
      layerElement('Color', 'Color', 'ByPolygonVertex', 'IndexToDirect', {
        Colors: colors,
        ColorIndex: corners,
      }),
    );
  }
  const listed = layers.map(({ name }) => record('LayerElement', [], fields({ Type: name, TypedIndex: 0 })));
  return [
    ...fields({
      GeometryVersion: 124,
      Vertices: joined(surfaces, 3, ({ positions }) => positions),
      PolygonVertexIndex: corners.map((vertex, corner) => (corner % 3 === 2 ? ~vertex : vertex)),
    }),
    ...layers,
    record('Layer', [0], [...fields({ Version: 100 }), ...listed]),
  ];
}

/** As a share of the figure's size: ten times what Blender takes for one place, and nothing that shows. */
const BIND_OFFSET = 5e-6;

/**
 * The bind pose, as Blender needs it to get the poses right. It drops a bone's scale from that pose but not from the
 * keys, and ignores translation keys on a bone that starts just where its parent ends.
 */
function linkMatrices(bones: readonly Bone[], size: number): Float64Array[] {
  const offsets: number[] = [];
  return bones.map(({ parent, bind, keys }) => {
    const offset = parent >= 0 && keys.translation ? (offsets[parent] > 0 ? -1 : 1) * BIND_OFFSET * size : 0;
    offsets.push(offset);
    const rotation = mat4.getRotation([0, 0, 0, 1], bind);
    if (!(quat.length(rotation) > 0)) quat.identity(rotation);
    const matrix = new Float64Array(16);
    mat4.fromRotationTranslation(matrix, quat.normalize(rotation, rotation), [
      bind[12] + offset,
      bind[13] + offset,
      bind[14] + offset,
    ]);
    return matrix;
  });
}

/** The vertices that each bone moves, counted through all of the surfaces. */
function weightsByBone({ surfaces }: Part): Map<number, { indices: number[]; weights: number[] }> {
  const byBone = new Map<number, { indices: number[]; weights: number[] }>();
  let firstVertex = 0;
  for (const { positions, influences } of surfaces) {
    influences?.weights.forEach((weight, slot) => {
      if (weight === 0) return;
      const cluster = byBone.get(influences.bones[slot]) ?? { indices: [], weights: [] };
      byBone.set(influences.bones[slot], cluster);
      cluster.indices.push(firstVertex + Math.floor(slot / influences.perVertex));
      cluster.weights.push(weight);
    });
    firstVertex += positions.length / 3;
  }
  return byBone;
}

/** `boneModels` has the id of each bone. */
export function addMeshes(objects: FbxObjects, armature: Armature, boneModels: readonly bigint[]): void {
  const { bones, parts, images } = armature;
  const isPlain = parts.some(({ surfaces }) => surfaces.some(({ material }) => material === undefined));
  const materials = addMaterials(objects, {
    materials: [...armature.materials, ...(isPlain ? [PLAIN_MATERIAL] : [])],
    images,
  });
  const links = linkMatrices(bones, armature.size);
  const posed = boneModels.map((model, index) => ({ model, matrix: links[index] }));

  for (const part of parts) {
    const { name, surfaces, parent, inverseBinds } = part;
    const model = objects.addModel(name, 'Mesh', boneModels[parent] ?? SCENE);
    const ownMaterials = surfaces.map(({ material }) => materials[material ?? armature.materials.length]);
    const slots = [...new Set(ownMaterials)];
    for (const material of slots) objects.connect(material, model);
    const shape = geometryOf(
      surfaces,
      ownMaterials.map((material) => slots.indexOf(material)),
    );
    const geometry = objects.connect(objects.add('Geometry', name, 'Mesh', shape), model);
    if (!inverseBinds) continue;

    posed.push({ model, matrix: Float64Array.from(mat4.create()) });
    const skin = objects.add(
      'Deformer',
      name,
      'Skin',
      fields({ Version: 101, Link_DeformAcuracy: double(50) }),
    );
    objects.connect(skin, geometry);
    const byBone = weightsByBone(part);
    for (const [bone, inverseBind] of inverseBinds) {
      const cluster = objects.add('Deformer', bones[bone].name, 'Cluster', [
        ...fields({ Version: 100 }),
        record('UserData', ['', '']),
        ...fields({
          Indexes: Int32Array.from(byBone.get(bone)?.indices ?? []),
          Weights: Float64Array.from(byBone.get(bone)?.weights ?? []),
          Transform: Float64Array.from(inverseBind),
          TransformLink: links[bone],
        }),
      ]);
      objects.connect(boneModels[bone], objects.connect(cluster, skin));
    }
  }
  objects.add('Pose', 'BindPose', 'BindPose', [
    ...fields({ Type: 'BindPose', Version: 100, NbPoseNodes: posed.length }),
    ...posed.map(({ model, matrix }) => record('PoseNode', [], fields({ Node: model, Matrix: matrix }))),
  ]);
}
