// Not fflate's unzip, which gives no view of an entry's packed bytes, trusts its stated size and checks no checksum.
import { t } from '@vscode/l10n';
import { buf as crc32 } from 'crc-32';
import { Inflate } from 'fflate';
import type { BinaryProblem } from '../../../model/problem';
import { MEGABYTE, viewOf } from '../../bytes';
import type { ByteStream } from '../../format';
import { arrayProblem } from '../problems';

const [END, END_64_LOCATOR] = [0x06054b50, 0x07064b50];
const [CENTRAL_HEADER, LOCAL_HEADER] = [0x02014b50, 0x04034b50];
const LOCAL_HEADER_BYTES = 30;
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
/** In place of a size or an offset: the true one is in the zip64 field. */
const SEE_ZIP64 = 0xffffffff;
export const MAX_ENTRIES = 20000;

export interface ZipEntry {
  readonly name: string;
  readonly offset: number;
  readonly isDeflated: boolean;
  readonly packed: Uint8Array;
  /** Unpacked, as the archive claims. */
  readonly byteCount: number;
  readonly checksum: number;
}

export function listZip(file: Uint8Array): ZipEntry[] | BinaryProblem {
  const view = viewOf(file);
  // A read past the end gives NaN, which fails every later comparison.
  const u16 = (at: number): number => (at >= 0 && at + 2 <= file.length ? view.getUint16(at, true) : NaN);
  const u32 = (at: number): number => u16(at) + u16(at + 2) * 2 ** 16;
  const u64 = (at: number): number => u32(at) + u32(at + 4) * 2 ** 32;
  const refuse = (found: string): BinaryProblem =>
    arrayProblem('array-archive', t`${found}; expected a whole archive as numpy.savez writes it.`);

  let end = file.length - END_BYTES;
  const earliest = Math.max(0, end - MAX_COMMENT_BYTES);
  while (end >= earliest && u32(end) !== END) end--;
  if (end < earliest)
    return refuse(t`The list of arrays at the end is missing, as in a file that is cut short`);
  const end64 = u32(end - 20) === END_64_LOCATOR ? u64(end - 12) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);
  let at = end64 === undefined ? u32(end + 16) : u64(end64 + 48);
  if (!(count <= file.length)) return refuse(t`The list of arrays is damaged`);
  if (count > MAX_ENTRIES)
    return arrayProblem(
      'array-too-large',
      t`The archive lists ${count} arrays; the limit is ${MAX_ENTRIES}.`,
    );

  const entries: ZipEntry[] = [];
  let packedTotal = 0;
  while (entries.length < count) {
    const extras = at + 46 + u16(at + 28);
    const extrasEnd = extras + u16(at + 30);
    if (u32(at) !== CENTRAL_HEADER || !(extrasEnd <= file.length))
      return refuse(t`The list of arrays is damaged`);
    const name = new TextDecoder().decode(file.subarray(at + 46, extras));
    let wide = extras;
    while (wide < extrasEnd && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    wide -= 4;
    const [byteCount, packedCount, offset] = [24, 20, 42].map((field) =>
      u32(at + field) === SEE_ZIP64 ? u64((wide += 8)) : u32(at + field),
    );
    const method = u16(at + 10);
    if (u16(at + 8) & 1) return refuse(t`"${name}" is encrypted`);
    if (method !== 0 && method !== 8)
      return refuse(t`"${name}" is packed by method ${method}, not by deflate`);
    const start = offset + LOCAL_HEADER_BYTES + u16(offset + 26) + u16(offset + 28);
    // Entries that overlap would make a small file stand for a great deal of work.
    packedTotal += packedCount;
    if (
      u32(offset) !== LOCAL_HEADER ||
      !(Math.max(start + packedCount, packedTotal) <= file.length && byteCount >= 0)
    )
      return refuse(t`"${name}" is not where the list of arrays says`);
    const packed = file.subarray(start, start + packedCount);
    entries.push({ name, offset, isDeflated: method === 8, packed, byteCount, checksum: u32(at + 16) });
    at = extrasEnd + u16(at + 32);
  }
  return entries;
}

/** For all that is inflated from one file. */
const MAX_INFLATED_BYTES = 1024 * MEGABYTE;
/** Motion shrinks by a tenth, and a padded batch perhaps tenfold. Past the allowance, far more is a zip bomb. */
const MAX_RATIO = 100;
const ALLOWANCE_BYTES = 64 * MEGABYTE;
/** Deflate cannot do better, so a size beyond it is false. */
const DEFLATE_RATIO = 1032;
/** The input goes in steps, which bounds how far past the wanted size the output can run. */
const [HEADER_STEP, DATA_STEP] = [128, 16384];
/** A stream can go on for any length without giving a byte. */
const MAX_START_BYTES = 32_768;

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

/** Up to `byteCount` of an entry's first bytes. */
export function startOfEntry(entry: ZipEntry, byteCount: number): Uint8Array {
  if (!entry.isDeflated) return entry.packed;
  const packed = entry.packed.subarray(0, MAX_START_BYTES);
  return inflateStart(packed, Math.min(byteCount, entry.byteCount), HEADER_STEP);
}

/** How many bytes a file of this size may unpack to. */
export function roomFor(fileBytes: number): number {
  return Math.min(MAX_INFLATED_BYTES, Math.max(ALLOWANCE_BYTES, MAX_RATIO * fileBytes));
}

export type Unpack = (entry: ZipEntry) => Uint8Array | BinaryProblem;

/** Unpacks each entry of one file once, within `roomFor` its size. */
export function unpackerFor(file: Uint8Array): Unpack {
  let room = roomFor(file.length);
  const unpacked = new Map<ZipEntry, ReturnType<Unpack>>();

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

  return (entry) => {
    const bytes = unpacked.get(entry) ?? unpack(entry);
    unpacked.set(entry, bytes);
    return bytes;
  };
}

/** As for `numpy.load`, the signature decides, whatever the file is called. */
export function isZip(file: Uint8Array): boolean {
  return file[0] === 0x50 && file[1] === 0x4b;
}

/** The name in an entry's own header, which starts `bytes`, and where its extra field and its data start. */
export function localHeaderOf(bytes: Uint8Array): { name: string; extraOffset: number; dataOffset: number } {
  const extraOffset = LOCAL_HEADER_BYTES + bytes[26] + bytes[27] * 256;
  const name = new TextDecoder().decode(bytes.subarray(LOCAL_HEADER_BYTES, extraOffset));
  return { name, extraOffset, dataOffset: extraOffset + bytes[28] + bytes[29] * 256 };
}

const MAX_WALKED_ENTRIES = 2000;
/** Enough for an entry's name and its array's header. */
const ENTRY_START_BYTES = 4096;
const ZIP64_FIELD_BYTES = 20;
/** Encrypted, or with its sizes after its data. */
const UNUSUAL_FLAGS = 0b1001;

/**
 * The entries of a large archive, each with just the start of its data. Undefined if it is not as `numpy.savez` writes
 * it, or has too many.
 */
export async function walkZip(range: NonNullable<ByteStream['range']>): Promise<ZipEntry[] | undefined> {
  const entries: ZipEntry[] = [];
  for (let offset = 0; entries.length < MAX_WALKED_ENTRIES;) {
    const bytes = await range(offset, ENTRY_START_BYTES);
    const view = viewOf(bytes);
    if (bytes.length < LOCAL_HEADER_BYTES) return undefined;
    if (view.getUint32(0, true) === CENTRAL_HEADER) return entries;
    if (view.getUint32(0, true) !== LOCAL_HEADER || view.getUint16(6, true) & UNUSUAL_FLAGS) return undefined;
    const { name, extraOffset, dataOffset } = localHeaderOf(bytes);
    if (dataOffset + ZIP64_FIELD_BYTES > bytes.length) return undefined;
    const stated = view.getUint32(18, true);
    // The zip64 field has a tag and a length, and then both sizes.
    const packedCount = stated === SEE_ZIP64 ? Number(view.getBigUint64(extraOffset + 12, true)) : stated;
    const packed = bytes.subarray(dataOffset, dataOffset + packedCount);
    const isDeflated = view.getUint16(8, true) !== 0;
    entries.push({ name, offset, isDeflated, packed, byteCount: ENTRY_START_BYTES, checksum: 0 });
    offset += dataOffset + packedCount;
  }
  return undefined;
}
