import { closeSync, openSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileAccess } from './fileAccess';
import { nodeFiles } from './nodeFiles';
import { inChunks } from './turns';

/** One chunk of a stream. */
const SMALL_BYTES = 1 << 20;

/** Passed from one stream to the next. A fresh one for each file makes the threads wait on each other for memory. */
let spareBuffer: Uint8Array | undefined;

/** Undefined for a file that is large, empty or not regular. */
function sizeIfSmall(path: string): number | undefined {
  const stats = statSync(path);
  return stats.isFile() && stats.size > 0 && stats.size <= SMALL_BYTES ? stats.size : undefined;
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const descriptor = openSync(path, 'r');
  const buffer = spareBuffer ?? new Uint8Array(SMALL_BYTES);
  spareBuffer = undefined;
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    spareBuffer = buffer;
    closeSync(descriptor);
  }
}

/**
 * `nodeFiles` for a thread with nothing else to do, so never for the editor's. For a small file, handing each
 * system call to another thread costs more than the call.
 */
export const blockingFiles: FileAccess<string> = {
  ...nodeFiles,
  async identify(path) {
    try {
      return realpathSync.native(path);
    } catch {
      return resolve(path);
    }
  },
  async stream(path) {
    const byteCount = sizeIfSmall(path);
    return byteCount ? { byteCount, chunks: chunksOf(path) } : nodeFiles.stream(path);
  },
  readBytes: async (path) => (statSync(path).isFile() ? readFileSync(path) : nodeFiles.readBytes(path)),
};

/**
 * `blockingFiles` with one small file in a buffer that the next one takes over, for a job that keeps nothing of a
 * file's bytes. Fresh memory for each of thousands of files costs more than reading them.
 */
export class HeldFile {
  private readonly buffer = new Uint8Array(SMALL_BYTES);
  private held?: { readonly path: string; readonly bytes: Uint8Array };

  readonly files: FileAccess<string> = {
    ...blockingFiles,
    stream: async (path) =>
      path === this.held?.path ? inChunks(this.held.bytes) : blockingFiles.stream(path),
    readBytes: (path) =>
      path === this.held?.path ? Promise.resolve(this.held.bytes) : blockingFiles.readBytes(path),
  };

  /** False for a file that is large or cannot be read. `files` then reads it as usual, or says why not. */
  hold(path: string): boolean {
    this.held = undefined;
    try {
      const size = sizeIfSmall(path);
      if (!size) return false;
      const descriptor = openSync(path, 'r');
      try {
        if (readSync(descriptor, this.buffer) === size)
          this.held = { path, bytes: this.buffer.subarray(0, size) };
      } finally {
        closeSync(descriptor);
      }
    } catch {
      return false;
    }
    return this.held !== undefined;
  }
}
