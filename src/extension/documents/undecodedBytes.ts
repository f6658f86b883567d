import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { UNDECODED } from '../../core/formats/text/findings';
import type { Lines } from '../../core/formats/text/textModel';
import type { Steps } from '../../core/model/slices';
import { logFailure } from '../log';
import { ask } from '../notify';
import { type MotionDocument, runWhileCurrent } from './motionDocument';
import { hasFolder, openDocumentOf } from './uris';

const LINES_PER_STEP = 500;

/** The first line with a character that did not decode, but for those that `isReplaced` by the edit at hand. */
export function* firstUndecodedLine(
  lines: Lines,
  isReplaced?: (line: number) => boolean,
): Steps<number | undefined> {
  for (let line = 0; line < lines.lineCount; line++) {
    if (line % LINES_PER_STEP === 0) yield;
    if (lines.lineAt(line).includes(UNDECODED) && !isReplaced?.(line)) return line;
  }
  return undefined;
}

/**
 * VS Code saves a whole document, and writes U+FFFD over bytes that it could not decode. Gives the reason to leave
 * a file with that character on `line` alone; undefined if the file itself holds U+FFFD, and so loses nothing.
 */
export async function lossOnSaving(uri: vscode.Uri, line: number | undefined): Promise<string | undefined> {
  if (line === undefined || !hasFolder(uri) || (await survivesSaving(uri))) return undefined;
  return t`Saving it would lose bytes on line ${line + 1} that did not decode. Set files.encoding to its encoding.`;
}

async function survivesSaving(uri: vscode.Uri): Promise<boolean> {
  const { workspace } = vscode;
  const encoding = openDocumentOf(uri)?.encoding;
  const bytes = await workspace.fs.readFile(uri).then(undefined, () => undefined);
  if (!bytes) return false;
  const saved = encoding
    ? await workspace.encode(await workspace.decode(bytes, { encoding }), { encoding })
    : await workspace.encode(await workspace.decode(bytes, { uri }), { uri });
  return saved.length === bytes.length && saved.every((byte, index) => byte === bytes[index]);
}

const refusals = new WeakMap<MotionDocument, Promise<string | undefined>>();

/** Why no command or fix may edit this version of a document; undefined if any may. */
export function refusalToEdit(motion: MotionDocument): Promise<string | undefined> {
  const { document, lines } = motion;
  const refusal =
    refusals.get(motion) ??
    runWhileCurrent(motion, firstUndecodedLine(lines)).then(async (line) => {
      const loss = await lossOnSaving(document.uri, line);
      const name = vscode.workspace.asRelativePath(document.uri);
      return loss && t`Nothing was changed in ${name}. ${loss}`;
    });
  refusals.set(motion, refusal);
  return refusal;
}

/** Shows a warning whose button leads to VS Code's list of encodings for the file. */
export function offerToReopen(uri: vscode.Uri, message: string): void {
  ask('warning', message, { title: t`Reopen with Encoding…` })
    .then(async (choice) => {
      if (!choice) return;
      await vscode.window.showTextDocument(uri, { preview: false });
      await vscode.commands.executeCommand('workbench.action.editor.changeEncoding');
    })
    .then(undefined, (error: unknown) => logFailure('Reopening with an encoding', error));
}
