import type { NpyHeader } from './npyHeader';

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
      return new TextDecoder().decode(stored).split('\0', 1)[0];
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
