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

/** Those that are `ticked` come first, where they are seen. Ticking none is backing out. */
export async function pickSeveral<T>(
  title: string,
  placeHolder: string,
  choices: readonly Choice<T>[],
  ticked: readonly T[] = [],
): Promise<T[] | undefined> {
  const items = choices
    .map((choice) => ({ ...choice, picked: ticked.includes(choice.value) }))
    .sort((a, b) => Number(b.picked) - Number(a.picked));
  const options = { title, placeHolder, canPickMany: true, ignoreFocusOut: true } as const;
  const picked = await vscode.window.showQuickPick(items, options);
  return picked?.length ? picked.map(({ value }) => value) : undefined;
}

/** A dialog shows its text as it is. */
export async function confirm(message: string, detail: string, action: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, action)) === action;
}

/** Status bar items and quick picks draw `$(name)` as an icon unless a backslash leads it. */
export function plainLabel(text: string): string {
  return text.replace(/\$\([A-Za-z0-9-]+(?:~[A-Za-z]+)?\)/g, '\\$&');
}
