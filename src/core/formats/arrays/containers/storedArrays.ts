// An array and its values, whichever container it came from and in whichever order it is stored.
import { productOf } from '../../../model/arithmetic';
import type { BinaryProblem } from '../../../model/problem';
import { isFloat, type NpyHeader, stridesOf, stringsOf, type Values, valuesOf } from './readNpy';
import { isProblem } from '../problems';

/** One array of a file. In an npz it is inflated when first asked for. */
export interface StoredArray {
  /** Its key, with `/` between the levels of a pickle. Empty for a file that is one array. */
  readonly name: string;
  readonly offset: number;
  readonly header: NpyHeader | BinaryProblem;
  readonly isPickled?: true;
  /** With the header. */
  bytes(): Uint8Array | BinaryProblem;
}

type LoadedArray = Values & { readonly header: NpyHeader };

export const FLOAT64 = { type: 'f8', kind: 'f', itemBytes: 8, littleEndian: true };

/** Empty for a single value, and for an array whose header is damaged. */
export function shapeOf({ header }: StoredArray): readonly number[] {
  return isProblem(header) ? [] : header.shape;
}

/** The header of an array of floats that is not empty. */
export function floatHeaderOf(array: StoredArray | undefined): NpyHeader | undefined {
  const header = array?.header;
  return header && !isProblem(header) && isFloat(header) && header.itemCount > 0 ? header : undefined;
}

/** An array's header and numbers, or why they cannot be read. */
export function loadArray(array: StoredArray): LoadedArray | BinaryProblem {
  const { header } = array;
  if (isProblem(header)) return header;
  const bytes = array.bytes();
  return isProblem(bytes) ? bytes : { ...valuesOf(header, bytes), header };
}

/** Undefined if the array is damaged, cut short or not of numbers. */
export function loadWhole(array: StoredArray): LoadedArray | undefined {
  const values = loadArray(array);
  return isProblem(values) || values.count < values.header.itemCount ? undefined : values;
}

/** Every number, with the last dimension changing fastest. */
export function numbersOf(array: StoredArray): Float64Array | undefined {
  const values = loadWhole(array);
  if (!values) return undefined;
  const { header } = values;
  const numbers = new Float64Array(header.itemCount);
  const order = isInOrder(header) ? undefined : storedOrder(header.shape, header.strides);
  for (let at = 0; at < numbers.length; at++) numbers[at] = values.at(order ? order[at] : at);
  return numbers;
}

/** Just some of `numbersOf`, by their places in it. */
export function someNumbersOf(array: StoredArray, places: readonly number[]): Float64Array | undefined {
  const values = loadWhole(array);
  if (!values) return undefined;
  const { shape, strides } = values.header;
  const steps = stridesOf(shape, false);
  return Float64Array.from(places, (place) =>
    values.at(
      shape.reduce((at, size, axis) => at + (Math.floor(place / steps[axis]) % size) * strides[axis], 0),
    ),
  );
}

/** An array whose numbers are made from those of others when first asked for. If they cannot be, it is cut short. */
export function derivedArray(
  { name, offset }: Pick<StoredArray, 'name' | 'offset'>,
  shape: readonly number[],
  make: () => Float64Array | undefined,
): StoredArray {
  const layout = { shape, strides: stridesOf(shape, false), itemCount: productOf(shape), dataOffset: 0 };
  let bytes: Uint8Array | undefined;
  return {
    name,
    offset,
    header: { ...FLOAT64, ...layout },
    bytes: () => (bytes ??= new Uint8Array((make() ?? new Float64Array(0)).buffer)),
  };
}

export function isInOrder({ shape, strides }: Pick<NpyHeader, 'shape' | 'strides'>): boolean {
  return stridesOf(shape, false).every((stride, axis) => shape[axis] === 1 || stride === strides[axis]);
}

/** Where each item is stored, with the last dimension changing fastest. */
export function storedOrder(shape: readonly number[], strides: readonly number[]): Float64Array {
  if (shape.includes(0)) return new Float64Array(0);
  return shape.reduce((starts, size, axis) => {
    if (size === 1) return starts;
    const next = new Float64Array(starts.length * size);
    for (let outer = 0, to = 0; outer < starts.length; outer++)
      for (let index = 0; index < size; index++) next[to++] = starts[outer] + index * strides[axis];
    return next;
  }, new Float64Array(1));
}

/** Every string, be it stored as text or as bytes. An array of anything else has none. */
export function textsOf(array: StoredArray): string[] {
  const { header } = array;
  if (isProblem(header)) return [];
  const bytes = array.bytes();
  return isProblem(bytes) ? [] : stringsOf(header, bytes);
}
