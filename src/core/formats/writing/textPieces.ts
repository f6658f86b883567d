const PIECE_LENGTH = 1 << 17;

/** The head and then each frame's text, asked for in order. */
export function framePieces(
  head: string,
  frameCount: number,
  frameText: (frameIndex: number) => string,
): Generator<string> {
  function* rows(): Generator<string> {
    yield head;
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) yield frameText(frameIndex);
  }
  return inPieces(rows());
}

/** Joins rows into pieces of a size that is worth writing. */
export function* inPieces(rows: Iterable<string>): Generator<string> {
  let piece = '';
  for (const row of rows) {
    piece += row;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  if (piece) yield piece;
}
