import * as vscode from 'vscode';
import type { Exported } from '../../core/export/exporter';
import { fileIdOf } from '../../platform/fileId';
import { keepSkeletons, type WrittenAmc } from '../../platform/keepSkeletons';
import { writeWhole } from '../../platform/writeWhole';
import { folderOf } from '../documents/uris';
import { uriFiles } from '../files/uriFiles';
import { writeWholeFile } from '../viewer/fileOnDisk';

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

/** Equal for two names of one file. Off the host's disk, names that differ in case alone are taken for one. */
export async function identityOf(uri: vscode.Uri): Promise<string> {
  if (uri.scheme !== 'file') return uri.toString().toLowerCase();
  return (await fileIdOf(uri.fsPath)) ?? uri.toString();
}

/** The file appears whole or not at all. */
export async function writeExport(
  uri: vscode.Uri,
  pieces: Exported['pieces'],
  signal?: AbortSignal,
): Promise<void> {
  // A rename that overwrites would delete a folder with all that is in it.
  if (await isFolder(uri)) throw vscode.FileSystemError.FileIsADirectory(uri);
  await vscode.workspace.fs.createDirectory(folderOf(uri));
  function* untilCancelled(): Generator<Uint8Array> {
    const encoder = new TextEncoder();
    for (const piece of pieces) {
      signal?.throwIfAborted();
      yield typeof piece === 'string' ? encoder.encode(piece) : piece;
    }
  }
  if (uri.scheme === 'file') return writeWhole(uri.fsPath, untilCancelled(), { overwrite: true });
  // `workspace.fs` takes a file in one piece. A writer may reuse its buffer, so each piece is copied.
  const parts = Array.from(untilCancelled(), (piece) => new Uint8Array(piece));
  await writeWholeFile(uri, new Uint8Array(await new Blob(parts).arrayBuffer()));
}

export function copySkeletons(written: readonly WrittenAmc<vscode.Uri>[]): Promise<string[]> {
  return keepSkeletons(written, uriFiles, (uri, bytes) => writeExport(uri, [bytes]));
}
