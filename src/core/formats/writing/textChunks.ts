const CHUNK_LENGTH = 1 << 17;

/** The head and then each frame's text, asked for in order. */
export function frameChunks(
  head: string,
  frameCount: number,
  frameText: (frameIndex: number) => string,
): Generator<string> {
  function* rows(): Generator<string> {
    yield head;
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) yield frameText(frameIndex);
  }
  return rowChunks(rows());
}

/** Joins rows into chunks of a size that is worth writing. */
export function* rowChunks(rows: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const row of rows) {
    chunk += row;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
