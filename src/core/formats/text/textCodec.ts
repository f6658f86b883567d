import type { Clip } from '../../model/clip';
import { type ByteSource, type Codec, headOf, type ReadContext } from '../format';
import { decodeChunks, decoderFor } from './encoding';
import type { ParsedText, ReadOptions, TextFormat } from './textModel';

/** Pushes a file's text into the reader that `create` makes for its size. */
export async function feedText<Reader extends { push(text: string): void; peek?(): Clip | undefined }>(
  input: ByteSource,
  { encoding, signal, onProgress }: ReadContext,
  create: (byteCount: number) => Reader,
): Promise<Reader> {
  // An unknown encoding throws here, before a stream is left open.
  const decode = decodeChunks(encoding, (text) => reader.push(text));
  const { byteCount, chunks } = await input.stream();
  const reader = create(byteCount);
  let bytesRead = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    decode(chunk);
    bytesRead += chunk.length;
    if (bytesRead < byteCount) onProgress?.({ share: bytesRead / byteCount, peek: () => reader.peek?.() });
  }
  decode();
  return reader;
}

/** A probe that goes by the beginning of a file's text. */
export function textProbe(recognizes: (head: string) => boolean): Codec['probe'] {
  return async (input, { encoding }) => {
    const head = await headOf(input);
    return recognizes(decoderFor(head, encoding).decode(head));
  };
}

function readOptionsOf(fileName: string, { sidecar }: ReadContext, sizeHint: number): ReadOptions {
  return { fileName, skeletonClip: sidecar?.kind === 'skeleton' ? sidecar : undefined, sizeHint };
}

/** Reads and probes files with the reader that the editor uses. A clip that fails `isUsable` is left out. */
export function readOnlyCodec(
  format: TextFormat<ParsedText>,
  isUsable = (clip: Clip): boolean => clip.kind === 'skeleton' && clip.skeleton.joints.length > 0,
): Codec {
  return {
    probe: format.recognizes && textProbe(format.recognizes),
    async read(input, context) {
      const reader = await feedText(input, context, (byteCount) =>
        format.createReader(readOptionsOf(input.name, context, byteCount)),
      );
      const { clip, problems } = reader.finish();
      return { clip: isUsable(clip) ? clip : undefined, problems };
    },
  };
}

/** For a skeleton's text, which can be patched too. */
export function textCodec(format: TextFormat): Codec {
  return {
    ...readOnlyCodec(format),
    async openToPatch(bytes, context) {
      const options = readOptionsOf(context.name, context, bytes.length);
      return (await import('./patch/patchText')).openTextToPatch(format, bytes, options, context.encoding);
    },
  };
}
