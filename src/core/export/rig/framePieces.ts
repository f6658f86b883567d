const PIECE_LENGTH = 1 << 17;

/** The head and then each frame's text, asked for in order, in pieces of about 128 kB. */
export function* framePieces(
  head: string,
  frameCount: number,
  frameText: (frameIndex: number) => string,
): Generator<string> {
  let piece = head;
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    if (piece.length >= PIECE_LENGTH) {
      yield piece;
      piece = '';
    }
    piece += frameText(frameIndex);
  }
  yield piece;
}
