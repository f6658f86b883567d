import { readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileAccess } from './fileAccess';
import { nodeFiles } from './nodeFiles';

/** One chunk of a stream. */
const SMALL_BYTES = 1 << 20;

function readIfSmall(path: string): Uint8Array | undefined {
  const stats = statSync(path);
  return stats.isFile() && stats.size > 0 && stats.size <= SMALL_BYTES ? readFileSync(path) : undefined;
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
    const bytes = readIfSmall(path);
    if (!bytes) return nodeFiles.stream(path);
    async function* once(chunk: Uint8Array): AsyncGenerator<Uint8Array> {
      yield chunk;
    }
    return { byteCount: bytes.length, chunks: once(bytes) };
  },
  readBytes: async (path) => readIfSmall(path) ?? nodeFiles.readBytes(path),
};
