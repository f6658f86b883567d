import { shapeText } from './npyHeader';
import { productOf } from '../../model/arithmetic';

const NUMBER_TYPES = {
  float32: { descr: '<f4', bytes: 4 },
  float64: { descr: '<f8', bytes: 8 },
  int32: { descr: '<i4', bytes: 4 },
  uint8: { descr: '|u1', bytes: 1 },
  bool: { descr: '|b1', bytes: 1 },
} as const;

interface TypedArrays {
  float32: Float32Array;
  float64: Float64Array;
  int32: Int32Array;
  uint8: Uint8Array;
  bool: Uint8Array;
}

/** An array of any shape. `runs` gives its values in C order, and is read once, as the file is written. */
export type ShapedArray = {
  [Type in keyof TypedArrays]: {
    readonly type: Type;
    readonly shape: readonly number[];
    readonly runs: Iterable<TypedArrays[Type]>;
  };
}[keyof TypedArrays];

/** A number is stored as a float64 scalar, and text as fixed-width Unicode, which needs no pickle. */
export type NpyValue = ShapedArray | number | string | readonly string[];

export interface NpyFile {
  readonly byteLength: number;
  readonly pieces: Iterable<Uint8Array>;
}

/** The magic string and version 1.0. */
const MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59, 1, 0];
const PREFIX_BYTES = MAGIC.length + 2;
const ALIGNMENT = 64;

function headerOf(descr: string, shape: readonly number[]): Uint8Array {
  const text = `{'descr': '${descr}', 'fortran_order': False, 'shape': ${shapeText(shape)}, }`;
  const length = Math.ceil((PREFIX_BYTES + text.length + 1) / ALIGNMENT) * ALIGNMENT - PREFIX_BYTES;
  const padded = new TextEncoder().encode(`${text.padEnd(length - 1)}\n`);
  return Uint8Array.from([...MAGIC, length & 0xff, length >> 8, ...padded]);
}

function fileOf(
  { descr, bytes }: { descr: string; bytes: number },
  shape: readonly number[],
  runs: Iterable<ArrayBufferView>,
): NpyFile {
  const header = headerOf(descr, shape);
  const dataBytes = productOf(shape) * bytes;
  function* pieces(): Generator<Uint8Array> {
    yield header;
    let written = 0;
    for (const { buffer, byteOffset, byteLength } of runs) {
      written += byteLength;
      yield new Uint8Array(buffer, byteOffset, byteLength);
    }
    if (written === dataBytes) return;
    throw new RangeError(`An array has ${written / bytes} values; expected shape ${shapeText(shape)}.`);
  }
  return { byteLength: header.length + dataBytes, pieces: pieces() };
}

function textFile(texts: readonly string[], shape: readonly number[]): NpyFile {
  const width = texts.reduce((widest, text) => Math.max(widest, Array.from(text).length), 1);
  function* rows(): Generator<Uint32Array> {
    for (const text of texts) {
      const row = new Uint32Array(width);
      row.set(Array.from(text, (character) => character.codePointAt(0) ?? 0));
      yield row;
    }
  }
  return fileOf({ descr: `<U${width}`, bytes: width * 4 }, shape, rows());
}

/** One value as an npy file. */
export function npyFile(value: NpyValue): NpyFile {
  if (typeof value === 'number') return fileOf(NUMBER_TYPES.float64, [], [Float64Array.of(value)]);
  if (typeof value === 'string') return textFile([value], []);
  if ('runs' in value) return fileOf(NUMBER_TYPES[value.type], value.shape, value.runs);
  return textFile(value, [value.length]);
}
