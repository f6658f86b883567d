import { GIFEncoder, nearestColorIndex, quantize, type Rgb } from 'gifenc';
import { type Color, SRGBColorSpace } from 'three';
import type { Palette } from '../../scene/palette';
import type { Encoder } from './encoders';

const FOUND_COLORS = 191;
const FLOOR_SHADES = 48;
const SHADOW_SHADES = 16;
const MAX_SAMPLE_PIXELS = 250_000;

/** An even spread of a picture's pixels. */
export function samplePixels(context: CanvasRenderingContext2D): Uint32Array {
  const { width, height } = context.canvas;
  const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  const step = Math.max(1, pixels.length / MAX_SAMPLE_PIXELS);
  return new Uint32Array(Math.floor(pixels.length / step)).map((_, i) => pixels[Math.floor(i * step)]);
}

/**
 * At most 255 colours for a whole GIF. The quantizer keeps five or six bits of each channel, which would tint the
 * background and band the floor, so their shades are listed outright.
 */
export function gifPalette(samples: readonly Uint32Array[], { colors }: Palette): Rgb[] {
  const all = new Uint32Array(samples.reduce((count, { length }) => count + length, 0));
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

function bytesOf(color: Color): Rgb {
  const hex = color.getHex(SRGBColorSpace);
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}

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
