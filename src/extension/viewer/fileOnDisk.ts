import * as vscode from 'vscode';
import { reasonOf } from '../../platform/reasonOf';
import { fileNameOf, folderOf, isSameUri } from '../documents/uris';
import { diskOf } from '../files/diskOf';

/** A save can be many writes, or a deletion and a rename; this much quiet marks its end. */
const SETTLE_MILLISECONDS = 200;

/** VS Code keeps a text above 50 Mi characters from extensions. */
const SYNC_LIMIT_BYTES = 50 * 2 ** 20;

/** A viewer's notice for an AMC without an ASF, short of its title. */
export const NEEDS_SKELETON = {
  message: vscode.l10n.t(
    'An AMC file holds only joint angles. Its bones are in an ASF file, and none was found for it.',
  ),
  action: { label: vscode.l10n.t('Choose Skeleton…'), action: 'chooseSkeleton' },
} as const;

/** False for what has no size, such as an untitled text. */
export async function isAboveSyncLimit(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    ({ size }) => size > SYNC_LIMIT_BYTES,
    () => false,
  );
}

export function isFileNotFound(error: unknown): boolean {
  return error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
}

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

/** The bytes go to a draft beside the file, which then takes its name, so a failure leaves the file as it was. */
export async function writeWholeFile(uri: vscode.Uri, bytes: Uint8Array): Promise<void> {
  const disk = diskOf(uri);
  if (disk) return disk.saveOver(uri.fsPath, bytes);
  const { fs } = vscode.workspace;
  if (fs.isWritableFileSystem(uri.scheme) === false)
    throw new Error(vscode.l10n.t('The file system is read-only.'));
  const draft = vscode.Uri.joinPath(folderOf(uri), `.${fileNameOf(uri)}.${Date.now()}.tmp`);
  let isDrafted = false;
  try {
    await fs.writeFile(draft, bytes);
    isDrafted = true;
    await fs.rename(draft, uri, { overwrite: true });
  } catch (error) {
    // VS Code deletes the file before it asks the provider to rename, so the draft may be all that is left.
    if (isDrafted && (await fs.stat(uri).then(() => false, isFileNotFound)))
      throw new Error(
        vscode.l10n.t('{0} What was to be saved is in {1}.', reasonOf(error), fileNameOf(draft)),
        {
          cause: error,
        },
      );
    // There may be no draft, and the first error is the one to tell.
    await fs.delete(draft).then(undefined, () => undefined);
    throw error;
  }
}

export async function deleteIfThere(uri: vscode.Uri): Promise<void> {
  try {
    await vscode.workspace.fs.delete(uri);
  } catch (error) {
    if (!isFileNotFound(error)) throw error;
  }
}
