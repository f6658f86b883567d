// The library's declarations are built from its imports alone, without tsconfig's list of files.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference
/// <reference path="./modules.d.ts" />
import { nearestColorIndex, quantize, type Rgb } from 'gifenc';
import { clamp } from '../model/arithmetic';
import { FrameCompressor, GIF_TRAILER, gifHeader, UNCHANGED } from './gifFile';
import type { PixelSize } from './raster/picture';
import { bytesOf, type ScenePalette } from './scene/colors';

const FOUND_COLORS = 191;
const FLOOR_SHADES = 48;
const SHADOW_SHADES = 16;
const HASH_BITS = 14;
const MAX_SAMPLE_PIXELS = 80_000;
/** How many frames, spread over the range, a palette is made from. */
export const PALETTE_FRAMES = 8;

/** An even spread of a picture's pixels. */
export function samplePixels(pixels: Int32Array): Int32Array {
  const step = Math.max(1, pixels.length / MAX_SAMPLE_PIXELS);
  const sample = new Int32Array(Math.floor(pixels.length / step));
  for (let i = 0; i < sample.length; i++) sample[i] = pixels[Math.floor(i * step)];
  return sample;
}

/**
 * At most 255 colours for a whole GIF. The quantizer keeps five or six bits of each channel, which would tint the
 * background and band the floor, so their shades are listed outright.
 */
export function gifPalette(samples: readonly Int32Array[], { colors }: ScenePalette): Rgb[] {
  const all = new Int32Array(samples.reduce((count, { length }) => count + length, 0));
  samples.forEach((sample, i) => all.set(sample, i * sample.length));
  const background = bytesOf(colors.background);
  const shades = (toward: Rgb, count: number, reach: number): Rgb[] =>
    Array.from({ length: count }, (_, i) =>
      background.map((from, channel) =>
        Math.round(from + (toward[channel] - from) * reach * (i / count) ** 1.3),
      ),
    );
  return [
    ...shades(bytesOf(colors.foreground), FLOOR_SHADES, 0.45),
    ...shades([0, 0, 0], SHADOW_SHADES, 0.35),
    ...quantize(new Uint8Array(all.buffer), FOUND_COLORS),
  ];
}

/** Writes a looping GIF with one palette, a frame at a time. The file is all that its methods return, joined. */
export class GifWriter {
  private readonly compressor: FrameCompressor;
  private indices: Uint8Array;
  private previous: Uint8Array;
  /**
   * A hash table of the latest colours, each above its index. gifenc's `applyPalette` maps a colour anew in each frame,
   * which flickers.
   */
  private readonly recent = new Int32Array(1 << HASH_BITS);
  /** By colour, for those that have been looked for in the palette. */
  private readonly known = new Map<number, number>();
  /** The middles of the cubes, four levels wide, that the floor's shades run through or beside. */
  private readonly nearFloor = new Set<number>();
  private frameCount = 0;

  constructor(
    private readonly size: PixelSize,
    private readonly frameRate: number,
    private readonly palette: readonly Rgb[],
  ) {
    this.compressor = new FrameCompressor(size);
    this.indices = new Uint8Array(size.width * size.height);
    this.previous = this.indices.slice().fill(UNCHANGED);
    const around = (level: number): number[] =>
      [-3, 0, 3].map((by) => (clamp(level + by, 0, 255) & 0xfc) | 2);
    for (const [red, green, blue] of palette.slice(0, FLOOR_SHADES + SHADOW_SHADES))
      for (const r of around(red))
        for (const g of around(green))
          for (const b of around(blue)) this.nearFloor.add(r | (g << 8) | (b << 16));
    // An empty slot reads as black.
    this.recent[0] = this.indexOf(0);
  }

  /** A pixel is its red, green, blue and alpha bytes. */
  add(pixels: Int32Array): Uint8Array<ArrayBuffer> {
    const { indices, previous, size } = this;
    this.findIndices(pixels);
    [this.indices, this.previous] = [previous, indices];
    // A GIF counts in hundredths of a second. Rounding each frame's start, not its length, keeps errors from adding up.
    const startOf = (frame: number): number => Math.round((frame * 100) / this.frameRate);
    const frame = this.frameCount++;
    const lead = frame === 0 ? gifHeader(size, this.palette) : [];
    // Under a camera that is still, as the last row shows, little changes. Moving lines would change twice over.
    const lastRow = indices.length - size.width;
    const isStill = indices.subarray(lastRow).every((index, x) => index === previous[lastRow + x]);
    if (isStill) markUnchanged(previous, indices);
    return this.compressor.frame(isStill ? previous : indices, startOf(frame + 1) - startOf(frame), lead);
  }

  finish(): Uint8Array<ArrayBuffer> {
    return Uint8Array.of(GIF_TRAILER);
  }

  private findIndices(pixels: Int32Array): void {
    const { indices, recent } = this;
    const view = new DataView(indices.buffer);
    for (let at = 0; at < pixels.length;) {
      const pixel = pixels[at];
      const slot = Math.imul(pixel << 8, 0x9e3779b1) >>> (32 - HASH_BITS);
      if ((recent[slot] & ~255) !== pixel << 8) recent[slot] = (pixel << 8) | this.indexOf(pixel & 0xffffff);
      indices[at++] = recent[slot];
      // Most of a frame is runs, which are taken four pixels at a time.
      const four = Math.imul(recent[slot] & 255, 0x01010101);
      for (; at + 3 < pixels.length; at += 4) {
        if (
          (pixels[at] ^ pixel) |
          (pixels[at + 1] ^ pixel) |
          (pixels[at + 2] ^ pixel) |
          (pixels[at + 3] ^ pixel)
        )
          break;
        view.setInt32(at, four, true);
      }
    }
  }

  /** Smooth edges bring new colours without end, so those that are no shade of the floor take their neighbours' index. */
  private indexOf(given: number): number {
    const middle = (given & 0xfcfcfc) | 0x020202;
    const color = this.nearFloor.has(middle) ? given : middle;
    let index = this.known.get(color);
    if (index === undefined) {
      index = nearestColorIndex(this.palette, [color & 255, (color >> 8) & 255, color >> 16]);
      this.known.set(color, index);
    }
    return index;
  }
}

/** Turns a frame into what the next one changes of it. */
function markUnchanged(frame: Uint8Array, next: Uint8Array): void {
  for (let at = 0; at < next.length; at++) frame[at] = frame[at] === next[at] ? UNCHANGED : next[at];
}
