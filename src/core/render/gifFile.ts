// The bytes of a GIF. gifenc's LZW looks up every pixel, which takes longer than drawing the frame. This one looks up
// a whole run of one colour at once.
import type { Rgb } from 'gifenc';
import type { PixelSize } from './raster/picture';

const CLEAR = 256;
const END = 257;
const CODES = 4096;
const HASH_BITS = 14;
const MAX_RUN = 1000;
const BLOCK_BYTES = 255;
/** The index of a pixel that stays as the frame before left it. */
export const UNCHANGED = 255;

const word = (value: number): number[] => [value & 255, value >> 8];
const ascii = (text: string): number[] => Array.from(text, (letter) => letter.charCodeAt(0));

/** With a table of 256 colours, and looping for ever. */
export function gifHeader({ width, height }: PixelSize, palette: readonly Rgb[]): number[] {
  const colors = Array.from({ length: 256 }, (_, index) => palette[index] ?? [0, 0, 0]).flat();
  const screen = [...word(width), ...word(height), 0xf7, 0, 0];
  return [...ascii('GIF89a'), ...screen, ...colors, 0x21, 0xff, 11, ...ascii('NETSCAPE2.0'), 3, 1, 0, 0, 0];
}

export const GIF_TRAILER = 0x3b;

export class FrameCompressor {
  /** A hash table, small enough to stay in the processor's cache: a string's last index, the code of the rest, its own. */
  private readonly strings = new Int32Array(1 << HASH_BITS);
  /** The codes of runs of one index, at the index times `MAX_RUN` plus the length. Most of a frame is such runs. */
  private readonly runCodes = new Uint16Array(256 * MAX_RUN);
  /** By index: its longest run that has a code. */
  private readonly longestRuns = new Uint16Array(256);
  private readonly packed: Uint8Array;

  constructor(private readonly size: PixelSize) {
    this.packed = new Uint8Array(2 * size.width * size.height + 8);
  }

  /** A whole frame, after the bytes of `lead`. */
  frame(indices: Uint8Array, hundredths: number, lead: readonly number[]): Uint8Array<ArrayBuffer> {
    const { width, height } = this.size;
    const control = [0x21, 0xf9, 4, 0b101, ...word(hundredths), UNCHANGED, 0];
    const head = [...lead, ...control, 0x2c, 0, 0, 0, 0, ...word(width), ...word(height), 0, 8];
    const length = this.compress(indices);
    const bytes = new Uint8Array(head.length + length + Math.ceil(length / BLOCK_BYTES) + 1);
    bytes.set(head);
    for (let from = 0, to = head.length; from < length; from += BLOCK_BYTES, to += BLOCK_BYTES + 1) {
      bytes[to] = Math.min(BLOCK_BYTES, length - from);
      bytes.set(this.packed.subarray(from, from + bytes[to]), to + 1);
    }
    return bytes;
  }

  /** LZW, into `packed`. Gives the count of bytes. */
  private compress(indices: Uint8Array): number {
    const { strings, runCodes, longestRuns, packed } = this;
    const view = new DataView(indices.buffer);
    let next = END + 1;
    let width = 9;
    let bits = CLEAR;
    let bitCount = width;
    let length = 0;
    for (let at = 0; at < indices.length;) {
      const start = at;
      const first = indices[at++];
      const runLimit = Math.min(indices.length, start + longestRuns[first]);
      const four = Math.imul(first, 0x01010101);
      while (at + 3 < runLimit && view.getInt32(at, true) === four) at += 4;
      while (at < runLimit && indices[at] === first) at++;
      const run = at - start;
      let code = run === 1 ? first : runCodes[first * MAX_RUN + run];
      let key = 0;
      let slot = 0;
      for (; at < indices.length; at++) {
        key = (indices[at] << 12) | code;
        slot = Math.imul(key, 0x9e3779b1) >>> (32 - HASH_BITS);
        while (strings[slot] !== 0 && strings[slot] >>> 12 !== key) slot = (slot + 1) & (strings.length - 1);
        if (strings[slot] === 0) break;
        code = strings[slot] & (CODES - 1);
      }
      for (bits |= code << bitCount, bitCount += width; bitCount >= 8; bitCount -= 8, bits >>= 8)
        packed[length++] = bits;
      if (next >= 1 << width && width < 12) width++;
      if (at < indices.length && next < CODES) {
        if (at - start === run && indices[at] === first && run + 1 < MAX_RUN) {
          longestRuns[first] = run + 1;
          runCodes[first * MAX_RUN + run + 1] = next;
        }
        strings[slot] = (key << 12) | next++;
        continue;
      }
      next = END + 1;
      strings.fill(0);
      longestRuns.fill(0);
      bits |= (at < indices.length ? CLEAR : END) << bitCount;
      for (bitCount += width, width = 9; bitCount >= 8; bitCount -= 8, bits >>= 8) packed[length++] = bits;
    }
    if (bitCount > 0) packed[length++] = bits;
    return length;
  }
}
