import * as vscode from 'vscode';
import { linesOf } from '../../core/formats/text/readText';
import type { Lines, ReadOptions, TextFormat, TextModel } from '../../core/formats/text/textModel';
import { readSliced } from '../../core/language/slicedRead';
import { fileNameOf, isSameUri } from './uris';

/** Above this, VS Code keeps a document from extensions. */
const MAX_FILE_BYTES = 50 * 2 ** 20;
const SLICE_MILLISECONDS = 8;

/** A file's text at one moment, with its model. */
export interface Snapshot {
  readonly uri: vscode.Uri;
  readonly lines: Lines;
  readonly model: TextModel;
}

/**
 * Reads a file as an edit would find it: an open document's text, and else the disk's. It opens no document,
 * which would stay in memory and in the list of problems. Rejects if the file cannot be read, or on cancelling.
 */
export async function takeSnapshot(
  uri: vscode.Uri,
  format: TextFormat,
  token: vscode.CancellationToken,
  skeletonClip?: ReadOptions['skeletonClip'],
): Promise<Snapshot> {
  const open = vscode.workspace.textDocuments.find((document) => isSameUri(document.uri, uri));
  const text = open?.getText() ?? (await textOnDisk(uri));
  const lines = linesOf(text);
  const reader = format.createReader({ fileName: fileNameOf(uri), sizeHint: text.length, skeletonClip });
  let pauseAt = performance.now() + SLICE_MILLISECONDS;
  const model = await readSliced(reader, lines, async () => {
    if (performance.now() >= pauseAt) {
      await new Promise((resume) => setTimeout(resume));
      pauseAt = performance.now() + SLICE_MILLISECONDS;
    }
    return !token.isCancellationRequested;
  });
  if (!model) throw new vscode.CancellationError();
  return { uri, lines, model };
}

async function textOnDisk(uri: vscode.Uri): Promise<string> {
  const { workspace } = vscode;
  if ((await workspace.fs.stat(uri)).size > MAX_FILE_BYTES)
    throw new RangeError(`It is larger than ${MAX_FILE_BYTES / 2 ** 20} MB, which is the limit.`);
  return workspace.decode(await workspace.fs.readFile(uri), { uri });
}
