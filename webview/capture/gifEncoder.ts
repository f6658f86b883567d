import { GIFEncoder, nearestColorIndex, type Rgb } from 'gifenc';
import type { Encoder } from './encoder';

/** A looping GIF with one palette, of at most 255 colours. */
export function gifEncoder(
  context: CanvasRenderingContext2D,
  frameRate: number,
  palette: readonly Rgb[],
): Encoder {
  const { width, height } = context.canvas;
  const gif = GIFEncoder();
  const indices = new Uint8Array(width * height);
  // By colour: 1 + its index, once found. gifenc's `applyPalette` maps a colour anew in each frame, which flickers.
  const known = new Uint8Array(1 << 24);
  // A GIF counts in hundredths of a second. Rounding each frame's start, not its length, keeps errors from adding up.
  const startMs = (index: number): number => 10 * Math.round((index * 100) / frameRate);
  return {
    extension: 'gif',
    add(index) {
      const { data } = context.getImageData(0, 0, width, height);
      for (let pixel = 0, at = 0; pixel < indices.length; pixel++, at += 4) {
        const color = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
        known[color] ||= 1 + nearestColorIndex(palette, [data[at], data[at + 1], data[at + 2]]);
        indices[pixel] = known[color] - 1;
      }
      const delay = startMs(index + 1) - startMs(index);
      gif.writeFrame(indices, width, height, { palette: index === 0 ? palette : undefined, delay });
      return gif.bytesView().length;
    },
    finish() {
      gif.finish();
      return gif.bytes();
    },
  };
}
