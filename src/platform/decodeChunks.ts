import { Buffer, isAscii } from 'node:buffer';

/** Strings this short are freed by the next minor collection. */
const PIECE_BYTES = 1 << 16;

/**
 * Gives a function that decodes each chunk in turn into `push`, and flushes when given none. A streaming
 * `TextDecoder` takes longer than the parsing does, so in UTF-8 it is spared whatever is plain ASCII.
 */
export function decodeChunks(
  encoding: string | undefined,
  push: (text: string) => void,
): (chunk?: Uint8Array) => void {
  const decoder = new TextDecoder(encoding);
  let isBetweenCharacters = false;
  return (chunk) => {
    if (!chunk) return push(decoder.decode());
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const piece = Buffer.from(
        chunk.buffer,
        chunk.byteOffset + start,
        Math.min(PIECE_BYTES, chunk.length - start),
      );
      // The first piece goes to the decoder, which drops a byte order mark from what it sees first.
      push(
        isBetweenCharacters && isAscii(piece)
          ? piece.toString('latin1')
          : decoder.decode(piece, { stream: true }),
      );
      isBetweenCharacters = decoder.encoding === 'utf-8' && piece[piece.length - 1] < 128;
    }
  };
}
