// SMPL parameters that share one array: Motion-X's rows, and 6D rotations with the translation.
import { productOf, sum } from '../../../model/arithmetic';
import { spreadIndices } from '../../../model/frames';
import { bodySource, type Part } from './bodyParameters';
import { type ClipSource, indicesOf } from '../clipSource';
import { stridesOf } from '../containers/readNpy';
import { areMatrices } from '../../smpl/rotationVectors';
import {
  derivedArray,
  floatHeaderOf,
  numbersOf,
  someNumbersOf,
  type StoredArray,
  storedOrder,
} from '../containers/storedArrays';

const SAMPLED_ROWS = 4;

/** Where a row has what. A run of rotations is its first column, its first joint and its number of joints. */
interface Packing {
  readonly width: number;
  readonly jointCount: number;
  readonly size: number;
  readonly runs: readonly (readonly [number, number, number])[];
  readonly translation?: number;
  readonly betas?: number;
}

/** The root and body, the hands, the jaw, the face, the translation and ten betas. */
// prettier-ignore
const MOTION_X: Packing = {
  width: 322, jointCount: 55, size: 3, runs: [[0, 0, 22], [66, 25, 30], [156, 22, 1]], translation: 309, betas: 312,
};

function sixValues(width: number, jointCount: number, first: number, translation?: number): Packing {
  return { width, jointCount, size: 6, runs: [[first, 0, jointCount]], translation };
}

const ROWS = [
  ...[22, 24, 52, 55].flatMap((count) => [
    sixValues(count * 6 + 3, count, 3, 0),
    sixValues(count * 6 + 3, count, 0, count * 6),
  ]),
  // EDGE starts with four contacts.
  sixValues(151, 24, 7, 4),
];
/** ACTOR and MDM have joints × 6 × frames, and the translation as a 25th joint. */
const FRAMES_LAST = [sixValues(150, 24, 0, 144), sixValues(144, 24, 0)];

/** The packings that an array's shape allows, and the sizes and strides of its rows and columns. */
function rowsOf(array: StoredArray): {
  packings: Packing[];
  leading: number[];
  strides: number[];
  columnStride: number;
} {
  const shape = floatHeaderOf(array)?.shape ?? [];
  const strides = stridesOf(shape, false);
  const [last, middle, first] = shape.toReversed();
  if (middle === 6 && FRAMES_LAST.some(({ width }) => width === first * 6))
    return {
      packings: FRAMES_LAST.filter(({ width }) => width === first * 6),
      leading: shape.toSpliced(-3, 2),
      strides: strides.toSpliced(-3, 2),
      columnStride: last,
    };
  const known = shape.length === 2 ? [MOTION_X, ...ROWS] : shape.length > 2 ? ROWS : [];
  return {
    packings: known.filter(({ width }) => width === last),
    leading: shape.slice(0, -1),
    strides: strides.slice(0, -1),
    columnStride: 1,
  };
}

/** By its shape alone. */
export function mayBePacked(array: StoredArray): boolean {
  return rowsOf(array).packings.length > 0;
}

export function isMotionX(array: StoredArray): boolean {
  return rowsOf(array).packings[0] === MOTION_X;
}

/** Whether the shape is one that only SMPL's parameters have. */
export function hasDistinctiveShape(array: StoredArray): boolean {
  return rowsOf(array).packings.some((packing) => !ROWS.includes(packing));
}

/** `arrays` are all those of the file. Where the rotations are 6D, their values must bear that out. */
export function packedSource(arrays: readonly StoredArray[], array: StoredArray): ClipSource | undefined {
  const { packings, leading, strides, columnStride } = rowsOf(array);
  let all: Float64Array | undefined;
  const columns = (name: string, first: number, count: number): StoredArray =>
    derivedArray({ ...array, name }, [...leading, count], () => {
      const numbers = (all ??= numbersOf(array));
      const places = numbers && storedOrder([...leading, count], [...strides, columnStride]);
      return numbers && places?.map((at) => numbers[at + first * columnStride]);
    });
  const holdsMatrices = (first: number, count: number): boolean => {
    const places = spreadIndices(productOf(leading), SAMPLED_ROWS).flatMap((row) => {
      const start = sum(indicesOf(leading, row).map((index, axis) => index * strides[axis]));
      return Array.from({ length: count }, (_, column) => start + (first + column) * columnStride);
    });
    const numbers = someNumbersOf(array, places);
    return numbers !== undefined && areMatrices(numbers, 6);
  };
  for (const { jointCount, size, runs, translation, betas } of packings) {
    if (size === 6 && !holdsMatrices(runs[0][0], jointCount * size)) continue;
    const parts = runs.map(([first, firstJoint, count]): Part => ({
      array: columns(array.name, first, count * size),
      firstJoint,
      jointCount: count,
    }));
    return bodySource(arrays, {
      path: array.name,
      leading: leading.filter((length) => length > 1),
      jointCount,
      parts,
      translation: translation === undefined ? undefined : columns('', translation, 3),
      betas: betas === undefined ? undefined : columns('', betas, 10),
    });
  }
  return undefined;
}
