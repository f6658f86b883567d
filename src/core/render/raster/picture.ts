// Pixels, and flat drawing on them.
import { clamp } from '../../model/arithmetic';
import { bytesOf } from '../scene/colors';
import type { Color } from '../scene/three';

export interface PixelSize {
  readonly width: number;
  readonly height: number;
}

/** A pixel is its red, green, blue and alpha bytes in sRGB, the colours multiplied by the alpha. */
export interface Picture extends PixelSize {
  readonly pixels: Int32Array;
}

/** How much of each pixel a shape covers, from 0 to 1. */
export interface Mask extends PixelSize {
  readonly left: number;
  readonly top: number;
  readonly coverage: Float32Array;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export function createPicture({ width, height }: PixelSize, fill = 0): Picture {
  return { width, height, pixels: new Int32Array(width * height).fill(fill) };
}

export function pixelOf(color: Color): number {
  const [red, green, blue] = bytesOf(color);
  return red | (green << 8) | (blue << 16) | (255 << 24);
}

/** `weight` 256ths of the way from one pixel to another, two channels at a time. */
export function mix(from: number, to: number, weight: number): number {
  const rest = 256 - weight;
  const even = Math.imul(from & 0xff00ff, rest) + Math.imul(to & 0xff00ff, weight) + 0x800080;
  const odd = Math.imul((from >>> 8) & 0xff00ff, rest) + Math.imul((to >>> 8) & 0xff00ff, weight) + 0x800080;
  return ((even >>> 8) & 0xff00ff) | (odd & 0xff00ff00);
}

export function paste(into: Picture, { width, height, pixels }: Picture, left: number, top: number): void {
  for (let y = 0; y < height; y++)
    into.pixels.set(pixels.subarray(y * width, (y + 1) * width), (top + y) * into.width + left);
}

/** Lays a colour on through a mask, which is moved by whole pixels. */
export function paint(
  picture: Picture,
  mask: Mask,
  color: number,
  opacity = 1,
  by: Point = { x: 0, y: 0 },
): void {
  const { width, height, pixels } = picture;
  const [left, top] = [mask.left + Math.round(by.x), mask.top + Math.round(by.y)];
  const [right, bottom] = [Math.min(width, left + mask.width), Math.min(height, top + mask.height)];
  for (let y = Math.max(0, top); y < bottom; y++) {
    for (let x = Math.max(0, left); x < right; x++) {
      const share = mask.coverage[(y - top) * mask.width + x - left];
      if (share > 0)
        pixels[y * width + x] = mix(pixels[y * width + x], color, (share * opacity * 256 + 0.5) | 0);
    }
  }
}

const SCANS_PER_PIXEL = 8;

/** The inside of closed outlines, by the non-zero rule, as far as it lies `within` a picture. */
export function maskOf(outlines: readonly (readonly Point[])[], within?: PixelSize): Mask {
  const points = outlines.flat();
  const extent = (axis: 'x' | 'y', limit?: number): number[] => {
    const least = Math.floor(points.reduce((low, point) => Math.min(low, point[axis]), Infinity));
    const most = Math.ceil(points.reduce((high, point) => Math.max(high, point[axis]), -Infinity));
    const [from, to] = limit === undefined ? [least, most] : [Math.max(0, least), Math.min(limit, most)];
    return to > from ? [from, to - from] : [0, 0];
  };
  const [[left, width], [top, height]] = [extent('x', within?.width), extent('y', within?.height)];
  const scans = Array.from({ length: height * SCANS_PER_PIXEL }, (): { x: number; turn: number }[] => []);
  for (const outline of outlines) {
    outline.forEach((from, index) => {
      const to = outline[(index + 1) % outline.length];
      const [start, end] = [from, to].map(({ y }) => (y - top) * SCANS_PER_PIXEL - 0.5);
      const last = Math.min(scans.length, Math.max(start, end));
      for (let scan = Math.max(0, Math.ceil(Math.min(start, end))); scan < last; scan++) {
        const x = from.x - left + ((to.x - from.x) * (scan - start)) / (end - start);
        scans[scan].push({ x: clamp(x, 0, width), turn: Math.sign(end - start) });
      }
    });
  }
  const coverage = new Float32Array(width * height);
  scans.forEach((crossings, scan) => {
    const row = Math.floor(scan / SCANS_PER_PIXEL) * width;
    let [winding, from] = [0, 0];
    for (const { x: to, turn } of crossings.sort((a, b) => a.x - b.x)) {
      for (let x = Math.floor(from); winding !== 0 && x < to; x++)
        coverage[row + x] += (Math.min(to, x + 1) - Math.max(from, x)) / SCANS_PER_PIXEL;
      winding += turn;
      from = to;
    }
  });
  return { left, top, width, height, coverage };
}

export function rectangle(left: number, top: number, width: number, height: number): Point[] {
  const [right, bottom] = [left + width, top + height];
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** The outline of a straight stroke. */
export function stroke(from: Point, to: Point, width: number): Point[] {
  const scale = width / 2 / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const [x, y] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  return [
    { x: from.x + x, y: from.y + y },
    { x: to.x + x, y: to.y + y },
    { x: to.x - x, y: to.y - y },
    { x: from.x - x, y: from.y - y },
  ];
}
