import { t } from '@vscode/l10n';
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
import type { GifWriter } from '../../../src/core/render/gif';
import type { ToHost } from '../../../src/protocol';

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

export function pixelsOf(context: CanvasRenderingContext2D): Int32Array {
  const { width, height } = context.canvas;
  return new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
}

export function gifEncoder(context: CanvasRenderingContext2D, gif: GifWriter): Encoder {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let byteCount = 0;
  return {
    extension: 'gif',
    add() {
      chunks.push(gif.add(pixelsOf(context)));
      return (byteCount += chunks[chunks.length - 1].length);
    },
    finish: async () => new Uint8Array(await new Blob([...chunks, gif.finish()]).arrayBuffer()),
  };
}
