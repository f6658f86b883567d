import * as vscode from 'vscode';

export interface Choice<T> extends vscode.QuickPickItem {
  readonly value: T;
}

export async function pick<T>(
  title: string,
  placeHolder: string,
  choices: Choice<T>[],
): Promise<T | undefined> {
  return (await vscode.window.showQuickPick(choices, { ignoreFocusOut: true, title, placeHolder }))?.value;
}

/** By default, the dialog opens at the first workspace folder. */
export async function askFolder(
  title: string,
  openLabel?: string,
  defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri,
): Promise<vscode.Uri | undefined> {
  const options = { title, openLabel, defaultUri, canSelectFiles: false, canSelectFolders: true };
  return (await vscode.window.showOpenDialog(options))?.[0];
}
