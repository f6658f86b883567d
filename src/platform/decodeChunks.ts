import { quickAscii } from './node/quickAscii';

/** Strings this short are freed by the next minor collection. */
const PIECE_BYTES = 1 << 16;

/** Gives a function that decodes each chunk in turn into `push`, and flushes when given none. */
export function decodeChunks(
  encoding: string | undefined,
  push: (text: string) => void,
): (chunk?: Uint8Array) => void {
  const decoder = new TextDecoder(encoding);
  let isBetweenCharacters = false;
  return (chunk) => {
    if (!chunk) return push(decoder.decode());
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const piece = chunk.subarray(start, start + PIECE_BYTES);
      // The first piece goes to the decoder, which drops a byte order mark from what it sees first.
      push((isBetweenCharacters ? quickAscii(piece) : undefined) ?? decoder.decode(piece, { stream: true }));
      isBetweenCharacters = decoder.encoding === 'utf-8' && piece[piece.length - 1] < 128;
    }
  };
}
