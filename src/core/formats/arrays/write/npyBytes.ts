import { t } from '@vscode/l10n';
import { buf as crc32 } from 'crc-32';
import { Zip, type ZipInputFile } from 'fflate';
import { productOf } from '../../../model/arithmetic';
import { Refusal } from '../../../model/refusal';
import { bytesOf } from '../../bytes';
import { NPY_MAGIC, shapeText } from '../containers/readNpy';

/** Offsets in a zip file without the Zip64 extension are 32 bits wide. */
const MAX_BYTES = 2 ** 32 - 1;
/** More than an entry's two headers, with its name, and the end record take. */
const ENTRY_BYTES = 1024;
const STORED = 0;

export const NPZ_EXTENSION = '.npz';

function* zipChunks(entries: readonly (readonly [string, NpyFile])[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const [name, { chunks }] of entries) {
    // A fixed date makes the same arrays give the same bytes. Zip dates are in local time.
    const mtime = new Date(1980, 0, 2);
    const entry: ZipInputFile = { filename: `${name}.npy`, compression: STORED, size: 0, crc: 0, mtime };
    zip.add(entry);
    for (const chunk of chunks) {
      entry.crc = crc32(chunk, entry.crc);
      entry.size += chunk.length;
      entry.ondata?.(null, chunk as Uint8Array<ArrayBuffer>, false);
      yield* ready.splice(0);
    }
    entry.ondata?.(null, new Uint8Array(0), true);
  }
  zip.end();
  yield* ready;
}

/** An uncompressed npz, as from `numpy.savez`. Refuses at once one that would pass 4 GiB. */
export function npzChunks(arrays: Readonly<Record<string, NpyValue>>): Iterable<Uint8Array> {
  const entries = Object.entries(arrays).map(([name, value]) => [name, npyFile(value)] as const);
  const byteLength = entries.reduce((total, [, file]) => total + file.byteLength + ENTRY_BYTES, 0);
  if (byteLength > MAX_BYTES) {
    const size = (byteLength / 2 ** 30).toFixed(1);
    throw new Refusal(
      'export',
      t`The arrays take ${size} GiB; the limit for an .npz is 4 GiB. Export fewer frames.`,
    );
  }
  return zipChunks(entries);
}

const NUMBER_TYPES = {
  float32: { descr: '<f4', bytes: 4 },
  float64: { descr: '<f8', bytes: 8 },
  int32: { descr: '<i4', bytes: 4 },
  uint8: { descr: '|u1', bytes: 1 },
  bool: { descr: '|b1', bytes: 1 },
} as const;

/** An array of any shape. `runs` gives its values in C order, and is read once, as the file is written. */
export type ShapedArray = { readonly shape: readonly number[] } & (
  | { readonly type: 'float32'; readonly runs: Iterable<Float32Array> }
  | { readonly type: 'float64'; readonly runs: Iterable<Float64Array> }
  | { readonly type: 'int32'; readonly runs: Iterable<Int32Array> }
  | { readonly type: 'uint8' | 'bool'; readonly runs: Iterable<Uint8Array> }
);

/** A number is stored as a float64 scalar, and text as fixed-width Unicode, which needs no pickle. */
export type NpyValue = ShapedArray | number | string | readonly string[];

interface NpyFile {
  readonly byteLength: number;
  readonly chunks: Iterable<Uint8Array>;
}

/** The magic string and version 1.0. */
const MAGIC = [...NPY_MAGIC, 1, 0];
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
  function* chunks(): Generator<Uint8Array> {
    yield header;
    let written = 0;
    for (const run of runs) {
      written += run.byteLength;
      yield bytesOf(run);
    }
    if (written === dataBytes) return;
    throw new RangeError(`An array has ${written / bytes} values; expected shape ${shapeText(shape)}.`);
  }
  return { byteLength: header.length + dataBytes, chunks: chunks() };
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
