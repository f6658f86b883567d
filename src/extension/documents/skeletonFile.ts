import * as vscode from 'vscode';
import { findSkeleton } from '../../core/formats/acclaim/findSkeleton';
import { textFormatById } from '../../core/formats/registry';
import { readText } from '../../core/formats/text/readText';
import type { SkeletonClip } from '../../core/model/clip';
import { fileNameOf, FOLDER_TREE, folderOf, hasFolder, openDocumentOf } from './uris';

/** A real ASF has some 10 kB. The limit keeps a wrong pick from stalling the host. */
const MAX_SKELETON_BYTES = 4 * 2 ** 20;

export interface SkeletonFile {
  readonly uri: vscode.Uri;
  readonly text: string;
  readonly clip: SkeletonClip;
}

export function isSkeletonName(fileName: string): boolean {
  return fileName.toLowerCase().endsWith('.asf');
}

/** The ASF that an AMC's name and place point to. */
export async function searchSkeleton(
  motion: vscode.Uri,
): Promise<{ uri: vscode.Uri; reason: string } | undefined> {
  if (!hasFolder(motion)) return undefined;
  const found = await findSkeleton(fileNameOf(motion), folderOf(motion), FOLDER_TREE);
  return found && { uri: FOLDER_TREE.child(found.folder, found.name), reason: found.reason };
}

/** Unsaved edits count. Rejects if the file cannot be read. */
export async function readSkeletonFile(uri: vscode.Uri): Promise<SkeletonFile> {
  const format = textFormatById('asf');
  if (!format) throw new Error('The ASF format is not registered.');
  const text = await currentText(uri);
  return { uri, text, clip: readText(format, text, { fileName: fileNameOf(uri) }).clip };
}

async function currentText(uri: vscode.Uri): Promise<string> {
  const { workspace } = vscode;
  const open = openDocumentOf(uri);
  if (open && (open.isDirty || open.isUntitled)) return open.getText();
  if ((await workspace.fs.stat(uri)).size > MAX_SKELETON_BYTES) {
    throw new RangeError(
      vscode.l10n.t('it is larger than {0} MB, the limit for a skeleton', MAX_SKELETON_BYTES / 2 ** 20),
    );
  }
  // A saved document can lag behind its file, but it knows the encoding that the user reopened it with.
  const bytes = await workspace.fs.readFile(uri);
  return open ? workspace.decode(bytes, { encoding: open.encoding }) : workspace.decode(bytes, { uri });
}
