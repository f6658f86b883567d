import { t } from '@vscode/l10n';
import { GIFEncoder, nearestColorIndex, quantize, type Rgb } from 'gifenc';
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
import { type Color, SRGBColorSpace } from 'three';
import type { ToHost } from '../../../src/protocol';
import type { Palette } from '../../scene/palette';

/** Makes a file of the pictures that appear on one canvas. */
export interface Encoder {
  readonly extension: Extract<ToHost, { type: 'save' }>['extension'];
  /** Takes the canvas as it is now, and resolves with the bytes written so far. */
  add(index: number): number | Promise<number>;
  /** The bytes own their whole buffer. */
  finish(): Uint8Array | Promise<Uint8Array>;
  /** Frees what an unfinished file holds. */
  abandon?(): Promise<void>;
}

export function pngEncoder(canvas: HTMLCanvasElement): Encoder {
  return {
    extension: 'png',
    add: () => 0,
    async finish() {
      const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
      if (!blob) throw new Error(t`The browser could not write the PNG. Try a smaller size.`);
      return new Uint8Array(await blob.arrayBuffer());
    },
  };
}

/** H.264 in MP4 where the browser encodes it at this size and rate, else VP9 or VP8 in WebM. */
export async function videoEncoder(canvas: HTMLCanvasElement, frameRate: number): Promise<Encoder> {
  const { width, height } = canvas;
  if (typeof VideoEncoder === 'undefined') {
    throw new Error(t`This browser has no video encoder (WebCodecs). Save a GIF instead.`);
  }
  const quality = new Quality('very-high');
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], {
    width,
    height,
    quality,
    frameRate,
  });
  if (!codec) {
    throw new Error(
      t`This browser encodes neither MP4 nor WebM at ${width} × ${height} and ${frameRate} fps. Try a smaller size, or a GIF.`,
    );
  }
  const isMp4 = codec === 'avc';
  const target = new BufferTarget();
  const format = isMp4 ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target });
  let byteCount = 0;
  const source = new CanvasSource(canvas, {
    codec,
    quality,
    onEncodedPacket: ({ byteLength }) => (byteCount += byteLength),
  });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  return {
    extension: isMp4 ? 'mp4' : 'webm',
    async add(index) {
      await source.add(index / frameRate, 1 / frameRate);
      return byteCount;
    },
    async finish() {
      await output.finalize();
      if (!target.buffer) throw new Error(t`The video encoder wrote nothing.`);
      return new Uint8Array(target.buffer);
    },
    async abandon() {
      if (output.state === 'started') await output.cancel();
    },
  };
}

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
