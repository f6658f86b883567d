// How a worker reads files: from this machine's disk, or through its caller where just that one can reach them.
import { t } from '@vscode/l10n';
import { basename, dirname, join } from 'pathe';
import type { FolderEntry } from '../core/formats/format';
import type { FileAccess } from './fileAccess';
import { disk } from './node/disk';
import { inChunks } from './turns';

/** Calls one of the caller's own `FileAccess` methods. It is one function, as a call to a worker takes no others. */
export type FileRequest = (
  method: 'list' | 'readBytes' | 'isPlainEntry' | 'stampOf',
  path: string,
) => Promise<unknown>;

export function workerFiles(request?: FileRequest): FileAccess<string> {
  if (!request) {
    if (!disk) throw new Error(t`there is no disk to read it from`);
    return disk.blockingFiles;
  }
  const readBytes = (path: string): Promise<Uint8Array> => request('readBytes', path) as Promise<Uint8Array>;
  return {
    list: (path) => request('list', path) as Promise<FolderEntry[]>,
    isPlainEntry: async (path) => (await request('isPlainEntry', path)) === true,
    stampOf: (path) => request('stampOf', path) as Promise<string | undefined>,
    readBytes,
    stream: async (path) => inChunks(await readBytes(path)),
    parent: (path) => (dirname(path) === path ? undefined : dirname(path)),
    child: join,
    nameOf: basename,
    identify: (path) => Promise.resolve(path),
  };
}
