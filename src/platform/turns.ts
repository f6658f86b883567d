import type { ByteStream } from '../core/formats/format';
import { runSliced, slicer, type Steps } from '../core/model/slices';
import { inNextRound } from './node/runtime';

let lastTurn: Promise<unknown> = Promise.resolve();

/** One caller resumes in each round of the event loop, so that the slices of several jobs never add up. */
export function nextTurn(): Promise<unknown> {
  return (lastTurn = lastTurn.then(() => new Promise(inNextRound)));
}

/** Runs steps to their end, between the thread's other work. */
export async function runInTurns<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  const result = await runSliced(
    steps,
    slicer(nextTurn, () => !signal?.aborted),
  );
  signal?.throwIfAborted();
  return result as Result;
}

/** The thread gets a turn after this much of a file that came whole. */
const CHUNK_BYTES = 1 << 20;

export function inChunks(bytes: Uint8Array): ByteStream {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      yield bytes.subarray(start, start + CHUNK_BYTES);
      await nextTurn();
    }
  }
  return { byteCount: bytes.length, chunks: chunks(), bytes };
}
