import { t } from '@vscode/l10n';
import { productOf } from '../../model/arithmetic';
import type { BinaryProblem } from '../../model/problem';
import { arrayProblem } from './problems';

const MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59];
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

function damaged(found: string): BinaryProblem {
  return arrayProblem('array-header', t`${found}; expected an array as numpy.save writes it.`);
}

export function readNpyHeader(bytes: Uint8Array): NpyHeader | BinaryProblem {
  if (bytes.length === 0) return damaged(t`The file is empty`);
  if (!MAGIC.every((byte, at) => bytes[at] === byte)) return damaged(t`The NumPy signature is missing`);
  if (bytes.length < 12) return damaged(t`The header is cut short`);
  const version = bytes[6];
  if (version < 1 || version > 3) return damaged(t`The header is of version ${version}, not 1, 2 or 3`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = version === 1 ? 10 : 12;
  const dataOffset = start + (version === 1 ? view.getUint16(8, true) : view.getUint32(8, true));
  if (dataOffset > MAX_HEADER_BYTES) return damaged(t`The header is over ${MAX_HEADER_BYTES} bytes long`);
  if (dataOffset > bytes.length) return damaged(t`The header is cut short`);

  const text = new TextDecoder().decode(bytes.subarray(start, dataOffset));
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
    strides: shape.map((_, axis) =>
      productOf(order === 'True' ? shape.slice(0, axis) : shape.slice(axis + 1)),
    ),
    itemCount,
    dataOffset,
  };
}
