import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Format } from '../../core/formats/format';
import type { LanguageSupport } from '../../core/formats/text/language';
import type { Lines, ParsedText } from '../../core/formats/text/textModel';
import { indexLines, readSteps, roughLengthOf } from '../../core/language/slicedRead';
import type { Clip } from '../../core/model/clip';
import { runSliced, type Steps } from '../../core/model/slices';
import { SYNC_LIMIT_BYTES } from '../files/fileStats';
import { loadLanguage } from './languages';
import { documentLines, hostSlicer, isCurrent, type MotionDocument } from './motionDocument';
import { fileNameOf, openDocumentOf } from './uris';

/** A file's text at one moment, with its model. */
export interface Snapshot {
  readonly uri: vscode.Uri;
  readonly lines: Lines;
  readonly format: Format;
  readonly language: LanguageSupport;
  readonly model: ParsedText;
  /** Runs work on `lines` in slices. Rejects on cancelling, and if the text changes. */
  readonly run: <Result>(steps: Steps<Result>) => Promise<Result>;
}

function runnerWhile(isUnchanged: () => boolean, token: vscode.CancellationToken): Snapshot['run'] {
  const isWanted = (): boolean => isUnchanged() && !token.isCancellationRequested;
  return async <Result>(steps: Steps<Result>) => {
    const result = await runSliced(steps, hostSlicer(isWanted));
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    if (!isUnchanged()) throw new Error(t`It changed meanwhile. Try again.`);
    return result as Result;
  };
}

/** The file that defines a document's joints: its skeleton file, and else the document itself. */
export async function definingFile(
  motion: MotionDocument,
  token: vscode.CancellationToken,
): Promise<Snapshot> {
  const { document, skeletonUri, format } = motion;
  if (skeletonUri && format.sidecar) return takeSnapshot(skeletonUri, format.sidecar.format, token);
  return { ...motion, uri: document.uri, run: runnerWhile(() => isCurrent(motion), token) };
}

/**
 * Reads a file as an edit would find it: an open document's text, and else the disk's. It opens no document,
 * which would stay in memory and in the list of problems. Rejects if the file cannot be read, or on cancelling.
 */
export async function takeSnapshot(
  uri: vscode.Uri,
  format: Format,
  token: vscode.CancellationToken,
  sidecar?: Clip,
): Promise<Snapshot> {
  const language = await loadLanguage(format);
  const open = openDocumentOf(uri);
  const version = open?.version;
  const run = runnerWhile(() => open?.version === version, token);
  const lines = open ? documentLines(open) : await run(indexLines(await textOnDisk(uri)));
  const reader = language.createReader({
    fileName: fileNameOf(uri),
    sizeHint: roughLengthOf(lines),
    skeletonClip: sidecar?.kind === 'skeleton' ? sidecar : undefined,
  });
  return { uri, lines, format, language, model: await run(readSteps(reader, lines)), run };
}

async function textOnDisk(uri: vscode.Uri): Promise<string> {
  const { workspace } = vscode;
  if ((await workspace.fs.stat(uri)).size > SYNC_LIMIT_BYTES)
    throw new RangeError(t`It is larger than ${SYNC_LIMIT_BYTES / 2 ** 20} MB, which is the limit.`);
  return workspace.decode(await workspace.fs.readFile(uri), { uri });
}
