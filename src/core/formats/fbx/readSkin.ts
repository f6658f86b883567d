// The meshes of the models, with the bones that they follow.
import { t } from '@vscode/l10n';
import { mat4 } from 'gl-matrix';
import type { Problem } from '../../model/problem';
import { type Skin, type SkinMesh, srgbToLinear } from '../../model/skin';
import type { ByteSource } from '../format';
import { absentImageProblems, blendShapeProblems } from '../scene/skin';
import { sceneProblem } from '../scene/problems';
import { quotedNames } from '../text/phrases';
import { connectionsOf, type FbxDocument, type FbxObject, sourcesOf } from './document';
import { Materials, type MaterialUse } from './materials';
import type { Model } from './models';
import { isWhole, type Polygons, readAttribute, readPolygons, triangulate } from './polygons';
import { childNamed, childrenNamed, type FbxRecord, fieldsOf, numbersOf, textOf } from './records';
import { geometricMatrix } from './transforms';

/** For one vertex; the lightest go. */
const MAX_INFLUENCES = 16;
const MAX_BONES = 0xffff;
/** About what each takes in memory. */
const [BYTES_PER_CORNER, BYTES_PER_MESH] = [40, 4000];
/** Binds a point without weights to its own model. `mendWeights` scales it up to one, and reports it. */
const TOKEN_WEIGHT = 1e-6;

/** As in a mesh, but for the points of a geometry. */
type Binding = Pick<SkinMesh, 'joints' | 'inverseBinds' | 'influences'>;

interface SkinContext {
  readonly document: FbxDocument;
  readonly materials: Materials;
  readonly indexOf: ReadonlyMap<FbxObject, number>;
  /** The models with polygons that are left out. */
  readonly damaged: Set<string>;
}

/** A vertex is at Σ weight · bone · Transform · Geometric · point: a cluster's `Transform` is its inverse bind matrix. */
function bind(
  { object, properties, clusters }: Model,
  pointCount: number,
  { document, indexOf }: SkinContext,
): Binding {
  const geometric = geometricMatrix(properties);
  const own = indexOf.get(object) ?? -1;
  const bones = clusters.slice(0, MAX_BONES).flatMap(({ object: cluster, link }) => {
    const fields = fieldsOf(cluster.record);
    const [points, weights, transform] = ['Indexes', 'Weights', 'Transform'].map((name) =>
      numbersOf(fields.get(name)),
    );
    document.parsing.spend(4 * points.length, cluster.record.offset);
    if (points.length === 0 || transform.length < 16 || !transform.subarray(0, 16).every(Number.isFinite))
      return [];
    const matrix = mat4.multiply(new Float64Array(16), transform, geometric);
    return [{ joint: indexOf.get(link) ?? -1, points, weights, matrix }];
  });
  if (bones.length === 0) return { joints: [own], inverseBinds: Float32Array.from(geometric) };

  const eachWeight = (visit: (point: number, bone: number, weight: number) => void): void => {
    bones.forEach(({ points, weights }, bone) => {
      for (let i = 0; i < points.length; i++)
        if (weights[i] > 0 && points[i] >= 0 && points[i] < pointCount) visit(points[i], bone, weights[i]);
    });
  };
  const counts = new Int32Array(pointCount);
  eachWeight((point) => counts[point]++);
  const perVertex = Math.min(
    MAX_INFLUENCES,
    counts.reduce((most, count) => Math.max(most, count), 1),
  );
  document.parsing.spend(6 * pointCount * perVertex, object.record.offset);
  const influences = {
    perVertex,
    bones: new Uint16Array(pointCount * perVertex),
    weights: new Float32Array(pointCount * perVertex),
  };
  const add = (point: number, bone: number, weight: number): void => {
    let lightest = point * perVertex;
    for (let slot = lightest + 1; slot < (point + 1) * perVertex; slot++)
      if (influences.weights[slot] < influences.weights[lightest]) lightest = slot;
    if (weight <= influences.weights[lightest]) return;
    influences.bones[lightest] = bone;
    influences.weights[lightest] = weight;
  };
  eachWeight(add);
  counts.forEach((count, point) => count === 0 && add(point, bones.length, TOKEN_WEIGHT));
  const all = counts.includes(0) ? [...bones, { joint: own, matrix: geometric }] : bones;
  const inverseBinds = new Float32Array(16 * all.length);
  all.forEach(({ matrix }, bone) => inverseBinds.set(matrix, 16 * bone));
  return { joints: all.map(({ joint }) => joint), inverseBinds, influences };
}

function forVertices({ joints, inverseBinds, influences }: Binding, points: Int32Array): Binding {
  if (!influences) return { joints, inverseBinds: inverseBinds.slice() };
  const { perVertex } = influences;
  const [bones, weights] = [
    new Uint16Array(points.length * perVertex),
    new Float32Array(points.length * perVertex),
  ];
  points.forEach((point, vertex) => {
    for (let i = 0; i < perVertex; i++) {
      bones[vertex * perVertex + i] = influences.bones[point * perVertex + i];
      weights[vertex * perVertex + i] = influences.weights[point * perVertex + i];
    }
  });
  return { joints, inverseBinds: inverseBinds.slice(), influences: { perVertex, bones, weights } };
}

interface Part {
  readonly material?: FbxObject;
  readonly texture?: FbxObject;
  readonly polygons: Int32Array;
}

/** The polygons that have an area, by their material and texture. */
function partsOf(
  model: FbxObject,
  fields: ReadonlyMap<string, FbxRecord>,
  polygons: Polygons,
  context: SkinContext,
): Part[] {
  const { corners, starts } = polygons;
  const materials = sourcesOf(model, 'Material');
  const textures = connectionsOf(model, 'inputs')
    .map(({ source }) => source)
    .filter(({ record }) => record.name.endsWith('Texture'));
  const materialIds = readAttribute(fields.get('LayerElementMaterial'), 1, 'Materials');
  const textureIds =
    textures.length > 0 ? readAttribute(fields.get('LayerElementTexture'), 1, 'TextureId') : undefined;
  const parts = new Map<number, Omit<Part, 'polygons'> & { count: number }>();
  const keys = new Float64Array(starts.length - 1).map((_, polygon) => {
    const corner = starts[polygon];
    if (starts[polygon + 1] - corner < 3) return -1;
    if (!isWhole(polygons, polygon)) {
      context.damaged.add(model.name);
      return -1;
    }
    let materialId = materialIds?.values[materialIds.at(corner, corners[corner], polygon)] ?? 0;
    let textureId = textureIds?.values[textureIds.at(corner, corners[corner], polygon)] ?? -1;
    if (!(materialId in materials)) materialId = 0;
    if (!(textureId in textures)) textureId = textures.length;
    const key = materialId * (textures.length + 1) + textureId;
    const part = parts.get(key);
    if (part) part.count++;
    else parts.set(key, { material: materials.at(materialId), texture: textures.at(textureId), count: 1 });
    return key;
  });
  const filling = new Map(
    Array.from(parts, ([key, part]) => [key, { ...part, polygons: new Int32Array(part.count), count: 0 }]),
  );
  keys.forEach((key, polygon) => {
    const part = filling.get(key);
    if (part) part.polygons[part.count++] = polygon;
  });
  return [...filling.values()];
}

/** In place: through the texture's own scale and shift, and then with v running down the image. */
function mapUvs(uvs: Float32Array, { mapping }: MaterialUse): Float32Array {
  const isUsable = (value: number): boolean => value !== 0 && Math.abs(value) < 1e6;
  const [scaleU, scaleV] = mapping.vector('Scaling')?.map((value) => (isUsable(value) ? value : 1)) ?? [1, 1];
  const [shiftU, shiftV] = mapping.vector('Translation')?.map((value) => (isUsable(value) ? value : 0)) ?? [
    0, 0,
  ];
  for (let at = 0; at < uvs.length; at += 2) {
    uvs[at] = uvs[at] * scaleU + shiftU;
    uvs[at + 1] = 1 - (uvs[at + 1] * scaleV + shiftV);
  }
  return uvs;
}

/** In place, from sRGB. Undefined if all are black, as they are where nobody has painted them. */
function linearColors(colors: Float32Array): Float32Array | undefined {
  if (colors.every((value, i) => value === 0 || i % 4 === 3)) return undefined;
  colors.forEach((value, i) => {
    if (i % 4 < 3) colors[i] = srgbToLinear(value);
  });
  return colors;
}

/** In place. Undefined if one has no length, so that all are computed from the triangles. */
function unitNormals(normals: Float32Array): Float32Array | undefined {
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (!(length > 0 && length < Infinity)) return undefined;
    for (let i = 0; i < 3; i++) normals[at + i] /= length;
  }
  return normals;
}

async function meshesOf(model: Model, { record }: FbxObject, context: SkinContext): Promise<SkinMesh[]> {
  const fields = fieldsOf(record);
  const polygons = readPolygons(fields);
  const pointCount = Math.floor(polygons.points.length / 3);
  const { parsing } = context.document;
  parsing.spend(BYTES_PER_CORNER * polygons.corners.length + 4 * pointCount, record.offset);
  const binding = bind(model, pointCount, context);
  const normals = readAttribute(fields.get('LayerElementNormal'), 3, 'Normals', 'NormalsIndex');
  const colors = readAttribute(fields.get('LayerElementColor'), 4, 'Colors', 'ColorIndex');
  const uvSets = new Map(
    Array.from(
      childrenNamed(record, 'LayerElementUV'),
      (set) => [textOf(fieldsOf(set).get('Name')), set] as const,
    ).reverse(),
  );
  const uvsBySet = new Map<FbxRecord | undefined, ReturnType<typeof readAttribute>>();
  const lastVertexAt = new Int32Array(pointCount).fill(-1);
  const meshes: SkinMesh[] = [];
  for (const part of partsOf(model.object, fields, polygons, context)) {
    const use = await context.materials.useOf(part.material, part.texture);
    const uvSet = uvSets.get(use.mapping.text('UVSet')) ?? fields.get('LayerElementUV');
    if (!uvsBySet.has(uvSet)) uvsBySet.set(uvSet, readAttribute(uvSet, 2, 'UV', 'UVIndex'));
    const attributes = [normals, uvsBySet.get(uvSet), use.usesVertexColors ? colors : undefined];
    const {
      triangles,
      points,
      positions,
      attributes: values,
    } = triangulate(polygons, part.polygons, attributes, lastVertexAt);
    const influenceCount = points.length * (binding.influences?.perVertex ?? 0);
    parsing.spend(BYTES_PER_MESH + binding.inverseBinds.byteLength + 6 * influenceCount, record.offset);
    meshes.push({
      name: model.object.name,
      positions,
      normals: values[0] && unitNormals(values[0]),
      uvs: values[1] && mapUvs(values[1], use),
      colors: values[2] && linearColors(values[2]),
      triangles,
      material: use.index,
      ...forVertices(binding, points),
    });
  }
  return meshes;
}

function hasBlendShapes({ geometry }: Model): boolean {
  const isBlendShape = ({ type }: FbxObject): boolean => type === 'BlendShape';
  return (
    sourcesOf(geometry, 'Deformer').some(isBlendShape) || childNamed(geometry?.record, 'Shape') !== undefined
  );
}

/** Its joints are indices of `models`. Throws `Unreadable`. */
export async function readSkin(
  document: FbxDocument,
  models: readonly Model[],
  input: ByteSource,
  problems: Problem[],
): Promise<Skin> {
  const materials = new Materials(document, input);
  const indexOf = new Map(models.map(({ object }, index) => [object, index]));
  const context = { document, materials, indexOf, damaged: new Set<string>() };
  const meshes: SkinMesh[][] = [];
  for (const model of models) if (model.geometry) meshes.push(await meshesOf(model, model.geometry, context));
  if (context.damaged.size > 0) {
    const message = t`Polygons whose points are missing or not finite are left out of ${quotedNames([...context.damaged])}.`;
    problems.push(sceneProblem('scene-mesh', message));
  }
  problems.push(
    ...absentImageProblems(materials.absentImages),
    ...blendShapeProblems(models.filter(hasBlendShapes).map(({ object }) => object.name)),
  );
  return { meshes: meshes.flat(), materials: materials.materials, images: materials.images };
}
