import { t } from '@vscode/l10n';
import { productOf } from '../../../model/arithmetic';
import type { BinaryProblem } from '../../../model/problem';
import { viewOf } from '../../bytes';
import { arrayProblem } from '../problems';

export const NPY_MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59];
/** A header ends within this many bytes. Only a record type with hundreds of fields needs more than 200. */
export const MAX_HEADER_BYTES = 16384;
/** NumPy's own limit. */
const MAX_DIMENSIONS = 64;

export interface NpyHeader {
  /** As NumPy spells it, such as `<f4`; `records` for a structured type. */
  readonly type: string;
  /** NumPy's letter: `f` float, `i` and `u` integer, `U` and `S` text, `O` object. */
  readonly kind: string;
  readonly itemBytes: number;
  readonly littleEndian: boolean;
  readonly shape: readonly number[];
  /** Per dimension, in items. */
  readonly strides: readonly number[];
  readonly itemCount: number;
  readonly dataOffset: number;
}

/** As Python prints it. */
export function shapeText(shape: readonly number[]): string {
  return `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
}

export function stridesOf(shape: readonly number[], isFortran: boolean): number[] {
  return shape.map((_, axis) => productOf(isFortran ? shape.slice(0, axis) : shape.slice(axis + 1)));
}

function damaged(found: string): BinaryProblem {
  return arrayProblem('array-header', t`${found}; expected an array as numpy.save writes it.`);
}

export function hasNpySignature(bytes: Uint8Array): boolean {
  return NPY_MAGIC.every((byte, at) => bytes[at] === byte);
}

const decoder = new TextDecoder();

export function readNpyHeader(bytes: Uint8Array): NpyHeader | BinaryProblem {
  if (bytes.length === 0) return damaged(t`The file is empty`);
  if (!hasNpySignature(bytes)) return damaged(t`The NumPy signature is missing`);
  if (bytes.length < 12) return damaged(t`The header is cut short`);
  const version = bytes[6];
  if (version < 1 || version > 3) return damaged(t`The header is of version ${version}, not 1, 2 or 3`);
  const view = viewOf(bytes);
  const start = version === 1 ? 10 : 12;
  const dataOffset = start + (version === 1 ? view.getUint16(8, true) : view.getUint32(8, true));
  if (dataOffset > MAX_HEADER_BYTES) return damaged(t`The header is over ${MAX_HEADER_BYTES} bytes long`);
  if (dataOffset > bytes.length) return damaged(t`The header is cut short`);

  const text = decoder.decode(bytes.subarray(start, dataOffset));
  const descr = /['"]descr['"]\s*:\s*(?:\[|['"](([<>|=]?)([a-zA-Z?])(\d*)[\w[\]]{0,12})['"])/.exec(text);
  const order = /['"]fortran_order['"]\s*:\s*(True|False)/.exec(text)?.[1];
  const sizes = /['"]shape['"]\s*:\s*\(([^()]*)\)/.exec(text)?.[1].trim();
  if (!descr || !order || sizes === undefined)
    return damaged(t`The header lacks a type, an order or a shape`);
  const words = sizes === '' ? [] : sizes.replace(/,$/, '').split(',');
  // Python 2 writes a long integer as `22L`.
  const shape = words.map((word) => Number(/^(\d+)L?$/.exec(word.trim())?.[1]));
  const itemCount = productOf(shape);
  if (shape.length > MAX_DIMENSIONS || ![...shape, itemCount].every(Number.isSafeInteger))
    return damaged(t`The shape is not a list of sizes that a file can hold`);

  const [, type = 'records', byteOrder, kind = 'V', width = '0'] = descr;
  return {
    type,
    kind,
    itemBytes: Number(width) * (kind === 'U' ? 4 : 1),
    littleEndian: byteOrder !== '>',
    shape,
    strides: stridesOf(shape, order === 'True'),
    itemCount,
    dataOffset,
  };
}

/** An array's numbers in stored order. */
export interface Values {
  /** How many the bytes hold, which in a cut file is fewer than the header says. */
  readonly count: number;
  at(index: number): number;
}

type Read = (view: DataView, offset: number, littleEndian: boolean) => number;

const HALF_SCALES = Float64Array.from({ length: 31 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 25));

/** IEEE 754 binary16, which `DataView` lacks in Node 20. */
function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? fraction + 1024 : fraction) * HALF_SCALES[exponent];
}

const READERS: Partial<Record<string, Read>> = {
  f2: (view, at, little) => fromHalf(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
  i1: (view, at) => view.getInt8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  u1: (view, at) => view.getUint8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
};

export function isFloat({ kind, itemBytes }: NpyHeader): boolean {
  return kind === 'f' && READERS[kind + itemBytes] !== undefined;
}

function dataOf({ dataOffset }: NpyHeader, bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset + dataOffset, bytes.length - dataOffset);
}

/** An array that is not of numbers has none. */
export function valuesOf(header: NpyHeader, bytes: Uint8Array): Values {
  const { kind, itemBytes, itemCount, littleEndian } = header;
  const read = READERS[kind + itemBytes];
  if (!read) return { count: 0, at: () => NaN };
  const view = dataOf(header, bytes);
  return {
    count: Math.min(itemCount, Math.floor(view.byteLength / itemBytes)),
    at: (index) => read(view, index * itemBytes, littleEndian),
  };
}

export const MAX_STRING_CHARACTERS = 1000;

/**
 * The strings of a whole text array: UTF-32 or bytes, padded with zeros. Any other array has none. One past the limit
 * is not read to its end.
 */
export function stringsOf(header: NpyHeader, bytes: Uint8Array): string[] {
  const { kind, itemBytes, itemCount, littleEndian, dataOffset } = header;
  const view = dataOf(header, bytes);
  if ((kind !== 'U' && kind !== 'S') || itemBytes === 0 || itemCount * itemBytes > view.byteLength) return [];
  const readBytes = Math.min(itemBytes, 4 * (MAX_STRING_CHARACTERS + 1));
  return Array.from({ length: itemCount }, (_, index) => {
    const start = index * itemBytes;
    if (kind === 'S') {
      const stored = bytes.subarray(dataOffset + start, dataOffset + start + readBytes);
      return decoder.decode(stored).split('\0', 1)[0];
    }
    const codes: number[] = [];
    for (let at = start; at < start + readBytes; at += 4) {
      const code = view.getUint32(at, littleEndian);
      if (code === 0) break;
      codes.push(code <= 0x10ffff ? code : 0xfffd);
    }
    return String.fromCodePoint(...codes);
  });
}
