import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { disk } from '../../platform/node/disk';
import { reasonOf } from '../../platform/reasonOf';
import { fileNameOf, folderOf, siblingOf } from '../documents/uris';
import { diskOf } from './uriFiles';
import { isFolder, isMissing } from './fileStats';

/**
 * Makes a folder in the extension's storage, closed to other users. Outside a browser that storage is on this
 * machine's disk, although desktop VS Code gives it the scheme `vscode-userdata`.
 */
export async function makePrivateFolder(uri: vscode.Uri): Promise<void> {
  await (disk ? disk.makePrivateFolder(uri.fsPath) : vscode.workspace.fs.createDirectory(uri));
}

/** A rename that overwrites would delete a folder with all that is in it. */
export async function refuseFolder(uri: vscode.Uri): Promise<void> {
  if (await isFolder(uri)) throw vscode.FileSystemError.FileIsADirectory(uri);
}

/** The paths of those that are on the host's disk. Other file systems report no permissions. */
export function diskPathsOf(uris: readonly vscode.Uri[]): string[] {
  return uris.filter(diskOf).map(({ fsPath }) => fsPath);
}

/**
 * The bytes go to a draft beside the file, which then takes its name, so a failure leaves the file as it was.
 * It is no more readable than the `sources` that its content comes from.
 */
export async function writeWholeFile(
  uri: vscode.Uri,
  bytes: Uint8Array,
  sources: readonly vscode.Uri[] = [],
): Promise<void> {
  const disk = diskOf(uri);
  if (disk) return disk.saveOver(uri.fsPath, bytes, diskPathsOf(sources));
  const { fs } = vscode.workspace;
  if (fs.isWritableFileSystem(uri.scheme) === false) throw new Error(t`The file system is read-only.`);
  await refuseFolder(uri);
  const draft = siblingOf(uri, `.${fileNameOf(uri)}.${Date.now()}.tmp`);
  let isDrafted = false;
  try {
    await fs.writeFile(draft, bytes);
    isDrafted = true;
    await fs.rename(draft, uri, { overwrite: true });
  } catch (error) {
    // VS Code deletes the file before it asks the provider to rename, so the draft may be all that is left.
    if (isDrafted && (await isMissing(uri)))
      throw new Error(t`${reasonOf(error)} What was to be saved is in ${fileNameOf(draft)}.`, {
        cause: error,
      });
    // There may be no draft, and the first error is the one to report.
    await fs.delete(draft).then(undefined, () => undefined);
    if (error instanceof Error)
      error.message = error.message.replaceAll(fileNameOf(draft), () => fileNameOf(uri));
    throw error;
  }
}

/** The same, with the folders that lead to the file. */
export async function writeOutput(
  uri: vscode.Uri,
  bytes: Uint8Array,
  sources: readonly vscode.Uri[] = [],
): Promise<void> {
  await refuseFolder(uri);
  const disk = diskOf(uri);
  if (disk) return disk.writeOutput(uri.fsPath, [bytes], diskPathsOf(sources));
  await vscode.workspace.fs.createDirectory(folderOf(uri));
  await writeWholeFile(uri, bytes);
}
