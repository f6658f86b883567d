import * as vscode from 'vscode';
import { fileNameOf } from '../documents/uris';

/** A dialog shows its text as it is. */
export async function confirm(message: string, detail: string, action: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, action)) === action;
}

/** Throws unless the user agrees: a save that returns counts as done. */
export async function confirmOverwrite(uri: vscode.Uri): Promise<void> {
  const message = `${fileNameOf(uri)} changed on disk since you began editing it.`;
  const detail = 'Overwriting loses that change. To keep both, cancel and use Save As.';
  if (!(await confirm(message, detail, 'Overwrite')))
    throw new Error('The file changed on disk, and was left as it is.');
}
