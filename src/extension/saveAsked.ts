import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { reasonOf } from '../platform/reasonOf';
import { outputFolderFor } from './documents/uris';

export interface Saving {
  /** Such as `recording`. */
  readonly noun: string;
  readonly suggested: vscode.Uri | undefined;
  /** The format's name, and its extension without the dot. */
  readonly filters: Record<string, string[]>;
}

export function suggestedUri(source: vscode.Uri | undefined, name: string): vscode.Uri | undefined {
  const folder = outputFolderFor(source);
  return folder && vscode.Uri.joinPath(folder, name);
}

export function askWhere({ noun, suggested, filters }: Saving): Thenable<vscode.Uri | undefined> {
  return vscode.window.showSaveDialog({
    title: t`Save the ${noun}`,
    defaultUri: suggested,
    filters,
  });
}

/** Gives where it went. After a failed write, what was made is kept until it is saved or given up. */
export async function saveAsked(
  saving: Saving,
  write: (target: vscode.Uri) => Promise<unknown>,
  chosen?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  let target = chosen ?? (await askWhere(saving));
  while (target) {
    try {
      await write(target);
      vscode.window.setStatusBarMessage(t`$(check) The ${saving.noun} is saved`, 5000);
      return target;
    } catch (error) {
      // A modal message shows its detail as plain text, whatever the file's name holds.
      const options = { modal: true, detail: reasonOf(error) };
      const message = t`The ${saving.noun} could not be saved.`;
      const goesOn = await vscode.window.showErrorMessage(message, options, t`Save Elsewhere…`);
      target = goesOn ? await askWhere({ ...saving, suggested: target }) : undefined;
    }
  }
  return undefined;
}
