import * as vscode from 'vscode';
import { fileNameOf } from '../documents/uris';

/** A dialog shows its text as it is. */
export async function confirm(message: string, detail: string, action: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, action)) === action;
}

/** Throws unless the user agrees: a save that returns counts as done. */
export async function confirmOverwrite(uri: vscode.Uri): Promise<void> {
  const message = vscode.l10n.t('{0} changed on disk since you began editing it.', fileNameOf(uri));
  const detail = vscode.l10n.t('Overwriting loses that change. To keep both, cancel and use Save As.');
  if (!(await confirm(message, detail, vscode.l10n.t('Overwrite'))))
    throw new Error(vscode.l10n.t('The file changed on disk, and was left as it is.'));
}
