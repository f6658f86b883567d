import { quantize, type Rgb } from 'gifenc';
import { SRGBColorSpace, type Color } from 'three';
import type { Palette } from '../scene/palette';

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
