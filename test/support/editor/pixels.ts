/** Questions about a screenshot's decoded pixels. Positions count from the top left corner. */
import { PNG } from 'pngjs';

/** Red, green and blue, each from 0 to 255. */
export type Rgb = [red: number, green: number, blue: number];

/** Rows of RGBA bytes, top row first. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

export function decodePng(png: Buffer): Pixels {
  const { width, height, data } = PNG.sync.read(png);
  return { width, height, data };
}

export function colourAt({ width, data }: Pixels, x: number, y: number): Rgb {
  const offset = (Math.round(y) * width + Math.round(x)) * 4;
  return [data[offset], data[offset + 1], data[offset + 2]];
}

/** Every pixel whose colour passes the test, in reading order. */
export function findPixels(pixels: Pixels, matches: (colour: Rgb) => boolean): { x: number; y: number }[] {
  const found = [];
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) if (matches(colourAt(pixels, x, y))) found.push({ x, y });
  }
  return found;
}

export function countPixels(pixels: Pixels, matches: (colour: Rgb) => boolean): number {
  return findPixels(pixels, matches).length;
}

/** The box around the pixels whose colour passes the test, edges included; undefined when none does. */
export function boundsOf(pixels: Pixels, matches: (colour: Rgb) => boolean) {
  const found = findPixels(pixels, matches);
  if (found.length === 0) return undefined;
  return {
    left: found.reduce((least, { x }) => Math.min(least, x), Infinity),
    right: found.reduce((most, { x }) => Math.max(most, x), 0),
    top: found[0].y,
    bottom: found[found.length - 1].y,
  };
}

/** How many pixels differ by more than `tolerance` between two pictures of one size. */
export function countChangedPixels(before: Pixels, after: Pixels, tolerance = 24): number {
  if (before.width !== after.width || before.height !== after.height) {
    throw new Error(`The sizes differ: ${before.width}×${before.height} and ${after.width}×${after.height}.`);
  }
  let count = 0;
  for (let offset = 0; offset < before.data.length; offset += 4) {
    const differs = (part: number) =>
      Math.abs(before.data[offset + part] - after.data[offset + part]) > tolerance;
    if (differs(0) || differs(1) || differs(2)) count++;
  }
  return count;
}
