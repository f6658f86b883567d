import * as vscode from 'vscode';
import type { ScanRoot } from '../../app/scan';
import { folderOf, isSameUri } from '../documents/uris';

/** A save can be many writes, or a deletion and a rename; this much quiet marks its end. */
const SETTLE_MILLISECONDS = 200;

/** Calls back once the file has been written, created or deleted, inside the workspace or not. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The name cannot be the pattern: `take[1].c3d` would be read as a glob.
  const folder = new vscode.RelativePattern(folderOf(uri), '*');
  const watcher = vscode.workspace.createFileSystemWatcher(folder);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const settle = (changed: vscode.Uri): void => {
    if (!isSameUri(changed, uri)) return;
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MILLISECONDS);
  };
  return vscode.Disposable.from(
    watcher.onDidChange(settle),
    watcher.onDidCreate(settle),
    watcher.onDidDelete(settle),
    watcher,
    { dispose: () => clearTimeout(timer) },
  );
}

/** VS Code keeps a text above 50 Mi characters from extensions. */
export const SYNC_LIMIT_BYTES = 50 * 2 ** 20;

/** False for what has no size, such as an untitled text. */
export async function isAboveSyncLimit(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    ({ size }) => size > SYNC_LIMIT_BYTES,
    () => false,
  );
}

/** Undefined if there is nothing there. */
export async function typeOf(uri: vscode.Uri): Promise<vscode.FileType | undefined> {
  return vscode.workspace.fs.stat(uri).then(
    ({ type }) => type,
    () => undefined,
  );
}

export async function isFolder(uri: vscode.Uri): Promise<boolean> {
  return (((await typeOf(uri)) ?? 0) & vscode.FileType.Directory) !== 0;
}

export function rootsOf(uris: readonly vscode.Uri[]): Promise<ScanRoot<vscode.Uri>[]> {
  return Promise.all(uris.map(async (location) => ({ location, isFolder: await isFolder(location) })));
}

export async function isFile(uri: vscode.Uri): Promise<boolean> {
  return (((await typeOf(uri)) ?? 0) & vscode.FileType.File) !== 0;
}

export function isFileNotFound(error: unknown): boolean {
  return error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
}

/** False for a file that cannot be reached for another reason. */
export async function isMissing(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(() => false, isFileNotFound);
}
