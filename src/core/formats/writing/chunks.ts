import type { Clip } from '../../model/clip';
import { frameRuns } from '../../model/frames';
import { namesOf, readPositions } from '../../model/positions';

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

/** Each frame's index and positions. They are read in runs, so that a long clip's are never all in memory. */
export function* eachFramePositions(
  clip: Clip,
  read = readPositions,
): Generator<[frameIndex: number, positions: Float32Array]> {
  const stride = namesOf(clip).length * 3;
  for (const [first, count] of frameRuns(clip.frameCount, stride)) {
    const positions = read(clip, first, count);
    for (let frame = 0; frame < count; frame++)
      yield [first + frame, positions.subarray(frame * stride, (frame + 1) * stride)];
  }
}

/** An export's chunks as bytes that can be kept. A writer may reuse its buffer, so each chunk is copied. */
export function* ownBytes(chunks: Iterable<string | Uint8Array>): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  for (const chunk of chunks) yield typeof chunk === 'string' ? encoder.encode(chunk) : new Uint8Array(chunk);
}
