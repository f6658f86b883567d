import { t } from '@vscode/l10n';
import { buf as crc32 } from 'crc-32';
import { Inflate } from 'fflate';
import type { BinaryProblem } from '../../model/problem';
import { MAX_HEADER_BYTES, type NpyHeader, readNpyHeader } from './npyHeader';
import { arrayProblem, isProblem } from './problems';
import { listZip, type ZipEntry } from './zipDirectory';

const MEGABYTE = 2 ** 20;
/** For all that is inflated from one file. */
const MAX_INFLATED_BYTES = 1024 * MEGABYTE;
/** Motion shrinks by a tenth, and a padded batch perhaps tenfold. Past the allowance, far more is a zip bomb. */
const MAX_RATIO = 100;
const ALLOWANCE_BYTES = 64 * MEGABYTE;
/** Deflate cannot do better, so a size beyond it is false. */
const DEFLATE_RATIO = 1032;
/** The input goes in steps, which bounds how far past the wanted size the output can run. */
const [HEADER_STEP, DATA_STEP] = [128, 16384];

/** One array of a file. In an npz it is inflated when first asked for. */
export interface StoredArray {
  /** Its key in an npz; empty in an npy. */
  readonly name: string;
  readonly offset: number;
  readonly header: NpyHeader | BinaryProblem;
  /** With the header. */
  bytes(): Uint8Array | BinaryProblem;
}

/** At most `byteCount` bytes: fewer if the stream ends or breaks first. */
function inflateStart(packed: Uint8Array, byteCount: number, step: number): Uint8Array {
  const bytes = new Uint8Array(byteCount);
  let filled = 0;
  const inflate = new Inflate((chunk) => {
    const wanted = chunk.subarray(0, byteCount - filled);
    bytes.set(wanted, filled);
    filled += wanted.length;
  });
  try {
    for (let at = 0; at < packed.length && filled < byteCount; at += step)
      inflate.push(packed.subarray(at, at + step), at + step >= packed.length);
  } catch {
    // The caller sees the damage in the length.
  }
  return bytes.subarray(0, filled);
}

function headerOf({ isDeflated, packed, byteCount }: ZipEntry): NpyHeader | BinaryProblem {
  if (!isDeflated) return readNpyHeader(packed);
  const start = packed.subarray(0, 2 * MAX_HEADER_BYTES);
  const read = (most: number): NpyHeader | BinaryProblem =>
    readNpyHeader(inflateStart(start, Math.min(most, byteCount), HEADER_STEP));
  const usual = read(128);
  return isProblem(usual) ? read(MAX_HEADER_BYTES) : usual;
}

function npzArrays(file: Uint8Array): StoredArray[] | BinaryProblem {
  const entries = listZip(file);
  if (isProblem(entries)) return entries;
  let room = Math.min(MAX_INFLATED_BYTES, Math.max(ALLOWANCE_BYTES, MAX_RATIO * file.length));

  function unpack(entry: ZipEntry): Uint8Array | BinaryProblem {
    const { name, offset, packed, byteCount, isDeflated } = entry;
    const message = t`"${name}" does not match its size or checksum; the archive is damaged. Copy or save it again.`;
    const damaged = arrayProblem('array-archive', message, offset);
    if (isDeflated) {
      if (byteCount > DEFLATE_RATIO * packed.length) return damaged;
      if (byteCount > room) {
        return arrayProblem(
          'array-too-large',
          t`"${name}" inflates to ${Math.ceil(byteCount / MEGABYTE)} MB. The limit for a file is 1 GB, and above 64 MB ${MAX_RATIO} times its own size. Save it uncompressed, with numpy.save or numpy.savez.`,
          offset,
        );
      }
      room -= byteCount;
    }
    const bytes = isDeflated ? inflateStart(packed, byteCount, DATA_STEP) : packed;
    return bytes.length === byteCount && crc32(bytes) >>> 0 === entry.checksum ? bytes : damaged;
  }

  return entries
    .filter(({ name }) => name.endsWith('.npy') && !name.startsWith('__MACOSX/'))
    .map((entry) => {
      let bytes: Uint8Array | BinaryProblem | undefined;
      return {
        name: entry.name.slice(0, -'.npy'.length),
        offset: entry.offset,
        header: headerOf(entry),
        bytes: () => (bytes ??= unpack(entry)),
      };
    });
}

/** As for `numpy.load`, the signature tells the two apart, whatever the file is called. */
export function isZip(file: Uint8Array): boolean {
  return file[0] === 0x50 && file[1] === 0x4b;
}

export function storedArrays(file: Uint8Array): StoredArray[] | BinaryProblem {
  return isZip(file)
    ? npzArrays(file)
    : [{ name: '', offset: 0, header: readNpyHeader(file), bytes: () => file }];
}
