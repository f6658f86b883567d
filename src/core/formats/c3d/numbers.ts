import { t } from '@vscode/l10n';
import { viewOf } from '../bytes';
import type { Processor } from './c3dFile';

const scratch = new DataView(new ArrayBuffer(4));
const DEC_EXPONENT_MASK = 0x7f800000;
/** Two steps of the exponent, which is a factor of 4. */
const DEC_EXPONENT_SHIFT = 2 << 23;

function swapHalves(bits: number): number {
  return (bits << 16) | (bits >>> 16);
}

/** A DEC float is an IEEE one with its halves swapped and four times the value; it has no NaN. */
function fromDec(stored: number): number {
  const bits = swapHalves(stored);
  const exponent = bits & DEC_EXPONENT_MASK;
  if (exponent === 0) return 0;
  // The top exponent is an ordinary number to DEC, so divide before IEEE takes it for infinity.
  const isTop = exponent === DEC_EXPONENT_MASK;
  scratch.setInt32(0, isTop ? bits - DEC_EXPONENT_SHIFT : bits);
  return isTop ? scratch.getFloat32(0) : scratch.getFloat32(0) / 4;
}

function toDec(value: number): number {
  scratch.setFloat32(0, value * 4);
  const bits = scratch.getInt32(0);
  const exponent = bits & DEC_EXPONENT_MASK;
  if (exponent === DEC_EXPONENT_MASK) throw new RangeError(t`${value} does not fit a DEC float.`);
  return exponent === 0 ? 0 : swapHalves(bits);
}

/** Reads and writes numbers in one processor's encoding. */
export class NumberView {
  private readonly view: DataView;
  private readonly littleEndian: boolean;
  private readonly isDec: boolean;

  constructor(
    readonly bytes: Uint8Array,
    readonly processor: Processor,
  ) {
    this.view = viewOf(bytes);
    this.littleEndian = processor !== 'mips';
    this.isDec = processor === 'dec';
  }

  int8(offset: number): number {
    return this.view.getInt8(offset);
  }

  int16(offset: number): number {
    return this.view.getInt16(offset, this.littleEndian);
  }

  uint16(offset: number): number {
    return this.view.getUint16(offset, this.littleEndian);
  }

  float(offset: number): number {
    return this.isDec
      ? fromDec(this.view.getInt32(offset, true))
      : this.view.getFloat32(offset, this.littleEndian);
  }

  /** Takes a signed or an unsigned value. */
  setWord(offset: number, value: number): void {
    this.view.setUint16(offset, value, this.littleEndian);
  }

  setFloat(offset: number, value: number): void {
    if (this.isDec) this.view.setInt32(offset, toDec(value), true);
    else this.view.setFloat32(offset, value, this.littleEndian);
  }

  /** A run of signed words: a view of the file where its byte order and alignment allow, else a copy. */
  words(offset: number, count: number): Int16Array {
    const start = this.bytes.byteOffset + offset;
    if (this.littleEndian && start % 2 === 0) return new Int16Array(this.bytes.buffer, start, count);
    const words = new Int16Array(count);
    for (let i = 0; i < count; i++) words[i] = this.int16(offset + i * 2);
    return words;
  }

  /** A run of floats: a view of the file where its encoding and alignment allow, else a copy. */
  floats(offset: number, count: number): Float32Array {
    const start = this.bytes.byteOffset + offset;
    if (this.processor === 'intel' && start % 4 === 0) {
      return new Float32Array(this.bytes.buffer, start, count);
    }
    const floats = new Float32Array(count);
    for (let i = 0; i < count; i++) floats[i] = this.float(offset + i * 4);
    return floats;
  }
}

/** The shortest decimal that is the same 32-bit float: 59.94 rather than 59.939998626708984. */
export function shortestFloat(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return value;
}

export function isPositive(value: number | undefined): value is number {
  return value !== undefined && Number.isFinite(value) && value > 0;
}
