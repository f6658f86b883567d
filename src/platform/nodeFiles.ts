import { createReadStream } from 'node:fs';
import { lstat, open, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import type { FolderEntry } from '../core/formats/format';
import type { FileAccess } from './fileAccess';

const CHUNK_BYTES = 1 << 20;

/** Reading a pipe or a device that is named like a motion file might never end. */
async function sizeOfRegularFile(path: string): Promise<number> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? t`it is a folder` : t`it is not a regular file`);
  return stats.size;
}

/** Follows links. What cannot be reached is no folder, and reading it gives the reason. */
export function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );
}

/** The same for every name of one file, whatever its links or case. Undefined if there is no such file. */
export function fileIdOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );
}

/** Fewer bytes where the file ends. They fill their buffer, as a message to a page carries all of it. */
export async function readRange(path: string, offset: number, byteCount: number): Promise<Uint8Array> {
  const handle = await open(path);
  try {
    const { buffer, bytesRead } = await handle.read(new Uint8Array(byteCount), 0, byteCount, offset);
    return bytesRead < byteCount ? buffer.slice(0, bytesRead) : buffer;
  } finally {
    await handle.close();
  }
}

export const nodeFiles: FileAccess<string> = {
  async list(folder) {
    const entries: FolderEntry[] = [];
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const { name } = entry;
      entries.push({
        name,
        isFolder: entry.isSymbolicLink() ? await isFolder(join(folder, name)) : entry.isDirectory(),
      });
    }
    return entries;
  },
  parent(path) {
    // Joining keeps a relative path relative, as the user wrote it.
    const parent = join(path, '..');
    return resolve(parent) === resolve(path) ? undefined : parent;
  },
  child: (folder, name) => join(folder, name),
  nameOf: (path) => basename(path),
  identify: (path) => realpath(path).catch(() => resolve(path)),
  isPlainEntry: (path) =>
    lstat(path).then(
      (stats) => !stats.isSymbolicLink(),
      () => false,
    ),
  async stampOf(path) {
    const { ino, size, ctimeMs } = await stat(path);
    return `${ino} ${size} ${ctimeMs}`;
  },
  async stream(path) {
    const byteCount = await sizeOfRegularFile(path);
    return {
      byteCount,
      chunks: createReadStream(path, { highWaterMark: CHUNK_BYTES }),
      range: (offset, count) => readRange(path, Math.min(offset, byteCount), count),
    };
  },
  async readBytes(path) {
    await sizeOfRegularFile(path);
    return readFile(path);
  },
};
