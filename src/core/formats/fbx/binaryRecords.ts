import { t } from '@vscode/l10n';
import { Unzlib, unzlibSync } from 'fflate';
import { signatureOf, viewOf } from '../bytes';
import { Unreadable } from '../scene/problems';
import {
  type FbxRecord,
  MAX_TEXT_BYTES,
  MAX_VALUES,
  asSafeNumber,
  NO_NUMBERS,
  type Numbers,
  type ParseState,
  type Value,
} from './records';

const SIGNATURE = 'Kaydara FBX Binary  \0\x1a';
const HEADER_BYTES = 27;
/** From this version, a record's offset and counts have 64 bits. */
const WIDE_VERSION = 7500;
const ARRAY_HEADER_BYTES = 12;
/** fflate goes on past a full buffer, for up to 1,032 times its input, so a longer input is fed in steps. */
const [MAX_UNSTEPPED_BYTES, INFLATE_STEP] = [131_072, 32_768];
/** A damaged array is found just by inflating it, so many of them would waste time. */
const MAX_BROKEN_ARRAYS = 4;

/** By type letter. An array has the letter of its elements, in lower case. */
const VALUE_BYTES: Partial<Record<string, number>> = { B: 1, C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };

export function isBinary(bytes: Uint8Array): boolean {
  return signatureOf(bytes).startsWith(SIGNATURE);
}

/** The record that holds the file's own, and the version. */
export function openBinary(parsing: ParseState): { root: FbxRecord; version: number } {
  const file = new BinaryFile(parsing);
  return { root: new BinaryRecord(file, '', 0, HEADER_BYTES, HEADER_BYTES, Infinity), version: file.version };
}

class BinaryFile {
  readonly view: DataView;
  readonly isLittleEndian: boolean;
  readonly version: number;
  /** By type. The curves of a take mostly have the same key times, which are then inflated once. */
  private readonly lastArrays = new Map<string, { start: number; end: number; numbers: Numbers }>();
  private brokenCount = 0;

  constructor(readonly parsing: ParseState) {
    const { bytes } = parsing;
    this.view = viewOf(bytes);
    this.isLittleEndian = bytes[SIGNATURE.length] === 0;
    this.version = bytes.length < HEADER_BYTES ? 0 : this.uint32(SIGNATURE.length + 1);
  }

  uint32(at: number): number {
    return this.view.getUint32(at, this.isLittleEndian);
  }

  int64(at: number): number {
    const [low, high] = this.isLittleEndian ? [at, at + 4] : [at + 4, at];
    return this.view.getInt32(high, this.isLittleEndian) * 2 ** 32 + this.uint32(low);
  }

  /** NaN for a value that is no number. */
  number(type: string, at: number): number {
    const { view, isLittleEndian } = this;
    if (type === 'D') return view.getFloat64(at, isLittleEndian);
    if (type === 'F') return view.getFloat32(at, isLittleEndian);
    if (type === 'I') return view.getInt32(at, isLittleEndian);
    if (type === 'L') return this.int64(at);
    if (type === 'Y') return view.getInt16(at, isLittleEndian);
    return VALUE_BYTES[type] ? view.getUint8(at) : NaN;
  }

  /** Undefined if it is damaged. It is stored from `start`, after its type, to `end`. */
  array(type: string, start: number, end: number): Numbers | undefined {
    const last = this.lastArrays.get(type);
    if (last && last.end - last.start === end - start && this.isSame(last.start, start, end - start))
      return last.numbers;
    const numbers = this.unpack(type, start, end);
    if (numbers) this.lastArrays.set(type, { start, end, numbers });
    return numbers;
  }

  private isSame(a: number, b: number, length: number): boolean {
    const { view } = this;
    for (let i = 0; i < length - 4; i += 4)
      if (view.getInt32(a + i, true) !== view.getInt32(b + i, true)) return false;
    return view.getInt32(a + length - 4) === view.getInt32(b + length - 4);
  }

  private unpack(type: string, start: number, end: number): Numbers | undefined {
    const size = VALUE_BYTES[type] ?? 1;
    const byteCount = this.uint32(start) * size;
    const packed = this.parsing.bytes.subarray(start + ARRAY_HEADER_BYTES, end);
    const isDeflated = this.uint32(start + 4) === 1;
    if (!isDeflated && packed.length !== byteCount) return undefined;
    if (byteCount === 0) return NO_NUMBERS;
    this.parsing.spend(byteCount, start);
    const bytes = isDeflated ? inflate(packed, byteCount) : new Uint8Array(packed);
    if (!bytes && ++this.brokenCount > MAX_BROKEN_ARRAYS)
      throw new Unreadable(
        'scene-damaged',
        t`Its compressed arrays are damaged. Copy or export it again.`,
        start,
      );
    if (!bytes) return undefined;
    if (!this.isLittleEndian)
      for (let at = 0; at < byteCount; at += size) bytes.subarray(at, at + size).reverse();
    if (type === 'F') return new Float32Array(bytes.buffer);
    if (type === 'D') return new Float64Array(bytes.buffer);
    if (type === 'I') return new Int32Array(bytes.buffer);
    if (type !== 'L') return bytes;
    const [halves, numbers] = [new Int32Array(bytes.buffer), new Float64Array(bytes.buffer)];
    for (let i = 0; i < numbers.length; i++) numbers[i] = halves[2 * i + 1] * 2 ** 32 + (halves[2 * i] >>> 0);
    return numbers;
  }
}

/** Undefined unless the stream gives exactly `byteCount` bytes, with its checksum. */
function inflate(packed: Uint8Array, byteCount: number): Uint8Array | undefined {
  const bytes = new Uint8Array(byteCount);
  let filled = 0;
  try {
    if (packed.length <= MAX_UNSTEPPED_BYTES) filled = unzlibSync(packed, { out: bytes }).length;
    else {
      const stream = new Unzlib((chunk) => {
        // This throws once the array overflows.
        bytes.set(chunk, filled);
        filled += chunk.length;
      });
      for (let at = 0; at < packed.length; at += INFLATE_STEP)
        stream.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
    }
  } catch {
    return undefined;
  }
  const checksum = packed.subarray(-4).reduce((sum, byte) => sum * 256 + byte, 0);
  return filled === byteCount && adler32(bytes) === checksum ? bytes : undefined;
}

/** zlib's checksum, which fflate leaves unchecked. */
function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; low %= 65_521, high %= 65_521) {
    for (const end = Math.min(at + 2048, bytes.length); at < end; at++) {
      low = (low + bytes[at]) | 0;
      high = (high + low) | 0;
    }
  }
  return high * 65_536 + low;
}

class BinaryRecord implements FbxRecord {
  constructor(
    private readonly file: BinaryFile,
    readonly name: string,
    readonly offset: number,
    private readonly valuesStart: number,
    private readonly valuesEnd: number,
    /** Beyond the file's own end, if that is cut. */
    private readonly end: number,
  ) {}

  *children(): Iterable<FbxRecord> {
    const { file } = this;
    const { parsing } = file;
    const width = file.version < WIDE_VERSION ? 4 : 8;
    const count = (at: number): number => (width === 4 ? file.uint32(at) : file.int64(at));
    for (let at = this.valuesEnd; at < this.end;) {
      const nameStart = at + 3 * width + 1;
      if (nameStart > parsing.bytes.length)
        return void (parsing.cutAt ??= Math.min(at, parsing.bytes.length));
      const end = count(at);
      if (end === 0) return;
      const valuesStart = nameStart + parsing.bytes[nameStart - 1];
      const valuesEnd = valuesStart + count(at + 2 * width);
      if (valuesEnd < valuesStart || valuesEnd > end || end > this.end)
        return void (parsing.damagedAt ??= at);
      if (end > parsing.bytes.length) parsing.cutAt ??= at;
      if (valuesEnd > parsing.bytes.length) return;
      parsing.spend(valuesStart - at, at);
      yield new BinaryRecord(file, parsing.text(nameStart, valuesStart), at, valuesStart, valuesEnd, end);
      at = end;
    }
  }

  /** Calls `visit` with each value's type and the place of its bytes, while that gives true. */
  private eachValue(visit: (type: string, start: number, end: number) => boolean): void {
    const { file, valuesEnd } = this;
    for (let at = this.valuesStart; at < valuesEnd;) {
      const type = String.fromCharCode(file.parsing.bytes[at++]);
      let size = VALUE_BYTES[type] ?? Infinity;
      if ((type === 'S' || type === 'R') && at + 4 <= valuesEnd) size = 4 + file.uint32(at);
      else if ('bcilfd'.includes(type) && at + ARRAY_HEADER_BYTES <= valuesEnd)
        size = ARRAY_HEADER_BYTES + file.uint32(at + 8);
      if (at + size > valuesEnd) return void (file.parsing.damagedAt ??= this.offset);
      if (!visit(type, at, (at += size))) return;
    }
  }

  values(): Value[] {
    const { file } = this;
    const values: Value[] = [];
    this.eachValue((type, start, end) => {
      let value: Value = file.number(type, start);
      if (type === 'L' && !Number.isSafeInteger(value))
        value = asSafeNumber(file.view.getBigInt64(start, file.isLittleEndian));
      if (type === 'S') {
        file.parsing.spend(end - start, start);
        // A binary file has `Name\0\1Class`.
        value = file.parsing.text(start + 4, Math.min(end, start + MAX_TEXT_BYTES));
        if (value.includes('\0\x01')) value = value.split('\0\x01').reverse().join('::');
      }
      return values.push(value) < MAX_VALUES;
    });
    return values;
  }

  numbers(): Numbers {
    const { file } = this;
    let numbers: Numbers | undefined;
    let count = 0;
    this.eachValue((type, start, end) => {
      if (type < 'a') return ++count > 0;
      numbers = file.array(type.toUpperCase(), start, end);
      if (!numbers) file.parsing.damagedAt ??= this.offset;
      return false;
    });
    if (numbers || count === 0) return numbers ?? NO_NUMBERS;
    file.parsing.spend(8 * count, this.offset);
    const list = new Float64Array(count);
    let index = 0;
    this.eachValue((type, start) => {
      list[index++] = file.number(type, start);
      return index < count;
    });
    return list;
  }

  content(): Uint8Array {
    let content = this.file.parsing.bytes.subarray(0, 0);
    this.eachValue((_, start, end) => {
      content = this.file.parsing.bytes.subarray(start + 4, end);
      return false;
    });
    return content;
  }
}
