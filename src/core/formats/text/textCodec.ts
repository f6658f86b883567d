import type { Clip } from '../../model/clip';
import { type ByteSource, type Codec, headOf, type ReadContext } from '../format';
import { decodeChunks, decoderFor } from './encoding';
import type { TextFormat } from './textModel';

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

/** Reads and probes files with the reader that a language has for the editor. */
export function textCodec(language: TextFormat): Codec {
  return {
    probe: language.recognizes && textProbe(language.recognizes),
    openToPatch: async (bytes, context) =>
      (await import('./patch/patchText')).openTextToPatch(language, bytes, context),
    async read(input, context) {
      const skeletonClip = context.sidecar?.kind === 'skeleton' ? context.sidecar : undefined;
      const reader = await feedText(input, context, (sizeHint) =>
        language.createReader({ fileName: input.name, skeletonClip, sizeHint }),
      );
      const { clip, problems } = reader.finish();
      return { clip: clip.skeleton.joints.length > 0 ? clip : undefined, problems };
    },
  };
}
