import { t } from '@vscode/l10n';
import type { SmplFamily } from '../../model/clip';
import { storedArrays } from '../arrays/containers/containers';
import { isProblem } from '../arrays/problems';
import { loadWhole, numbersOf, shapeOf, type StoredArray } from '../arrays/containers/storedArrays';
import type { BodyModel, ShapeSpace } from './bodyModel';
import { FAMILY_JOINTS, familyWith } from './joints';

/** The array under a key, or under a field of the object there: chumpy's `x`, or a part of a sparse matrix. */
type Lookup = (key: string, field?: string) => StoredArray | undefined;
type RegressorEntry = readonly [joint: number, vertex: number, weight: number];

/** The regressor's entries that are not zero, be it dense or one of SciPy's compressed matrices. */
function regressorOf(find: Lookup, jointCount: number, vertexCount: number): RegressorEntry[] | undefined {
  const [dense, data, indices, starts] = ['x', 'data', 'indices', 'indptr'].map((field) => {
    const array = find('J_regressor', field);
    return array && numbersOf(array);
  });
  const entries: RegressorEntry[] = [];
  if (data && indices && starts) {
    const isByVertex = starts.length === vertexCount + 1;
    for (let at = 0, line = 0; at < data.length; at++) {
      while (starts[line + 1] <= at) line++;
      entries.push(isByVertex ? [indices[at], line, data[at]] : [line, indices[at], data[at]]);
    }
  } else if (dense?.length === jointCount * vertexCount) {
    dense.forEach(
      (weight, at) => weight && entries.push([Math.floor(at / vertexCount), at % vertexCount, weight]),
    );
  }
  const fits = ([joint, vertex, weight]: RegressorEntry): boolean =>
    Number.isFinite(weight) && joint >= 0 && joint < jointCount && vertex >= 0 && vertex < vertexCount;
  return entries.length > 0 && entries.every(fits) ? entries : undefined;
}

function regressed(
  vertices: ShapeSpace,
  regressor: readonly RegressorEntry[],
  jointCount: number,
): ShapeSpace {
  const { betaCount } = vertices;
  const template = new Float64Array(jointCount * 3);
  const directions = new Float64Array(template.length * betaCount);
  for (const [joint, vertex, weight] of regressor) {
    for (let axis = 0; axis < 3; axis++) {
      const [to, from] = [joint * 3 + axis, vertex * 3 + axis];
      template[to] += weight * vertices.template[from];
      for (let beta = 0; beta < betaCount; beta++)
        directions[to * betaCount + beta] += weight * vertices.directions[from * betaCount + beta];
    }
  }
  return { template, directions, betaCount };
}

/** The first few of `shapedirs`, which can take 100 MB whole. */
function directionsOf(array: StoredArray, vertexCount: number, betaCount: number): Float32Array | undefined {
  const values = loadWhole(array);
  if (!values) return undefined;
  const { shape, strides } = values.header;
  if (shape.length !== 3 || shape[0] !== vertexCount || shape[1] !== 3) return undefined;
  const directions = new Float32Array(vertexCount * 3 * betaCount);
  for (let vertex = 0, to = 0; vertex < vertexCount; vertex++)
    for (let axis = 0; axis < 3; axis++)
      for (let beta = 0; beta < betaCount; beta++)
        directions[to++] = values.at(vertex * strides[0] + axis * strides[1] + beta * strides[2]);
  return directions;
}

/** SMPL-X keeps the face's expressions after the shapes: 10 after 10, or 100 after 300. */
function betaCountOf(family: SmplFamily, columnCount: number): number {
  return Math.min(columnCount, family === 'SMPL-X' && columnCount === 20 ? 10 : 300);
}

/** The model in an npz or a pickle, with at most `maxBetas` of its shape directions, or a sentence on why there is none. */
export function readBodyModel(file: Uint8Array, maxBetas: number): BodyModel | string {
  const arrays = storedArrays(file);
  if (isProblem(arrays)) return arrays.message;
  const find: Lookup = (key, field = 'x') =>
    arrays.find(({ name }) => name === `${key}/${field}`) ??
    (field === 'x' ? arrays.find(({ name }) => name === key) : undefined);
  const numbers = (key: string): Float64Array | undefined => {
    const array = find(key);
    return array && numbersOf(array);
  };
  const lacks = (key: string): string => t`It has no usable "${key}", which a body model has.`;

  const template = numbers('v_template');
  if (!template?.length || template.length % 3 || !template.every(Number.isFinite))
    return lacks('v_template');
  const tree = numbers('kintree_table');
  if (!tree) return lacks('kintree_table');
  const [vertexCount, jointCount] = [template.length / 3, tree.length / 2];
  const family = familyWith(jointCount);
  if (!family || FAMILY_JOINTS[family].some(({ parent }, index) => index > 0 && tree[index] !== parent))
    return t`Its ${jointCount} joints are not those of SMPL, SMPL-H or SMPL-X.`;
  const regressor = regressorOf(find, jointCount, vertexCount);
  if (!regressor) return lacks('J_regressor');
  const shapes = find('shapedirs');
  const betaCount = Math.min(maxBetas, betaCountOf(family, (shapes && shapeOf(shapes).at(2)) ?? 0));
  const directions = shapes && directionsOf(shapes, vertexCount, betaCount);
  if (!directions?.every(Number.isFinite)) return lacks('shapedirs');

  const vertices = { template, directions, betaCount };
  const joints = regressed(vertices, regressor, jointCount);
  const [faces, weights] = [numbers('f'), numbers('weights')];
  const isVertex = (index: number): boolean => index >= 0 && index < vertexCount;
  if (!faces?.length || faces.length % 3 || !faces.every(isVertex)) return { family, joints };
  if (weights?.length !== vertexCount * jointCount || !weights.every(Number.isFinite))
    return { family, joints };
  return {
    family,
    joints,
    mesh: { vertices, triangles: Uint32Array.from(faces), weights: Float32Array.from(weights) },
  };
}
