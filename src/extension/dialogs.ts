import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { compareNames, fileNameOf, folderOf, hasFolder } from './documents/uris';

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

/** For a dialog's filter, which heeds letter case on Linux. The dots go. */
export function inBothCases(extensions: readonly string[]): string[] {
  return extensions.flatMap((extension) => [extension.slice(1), extension.slice(1).toUpperCase()]);
}

export interface FileQuestion {
  readonly title: string;
  readonly placeHolder?: string;
  /** The file that the chosen one goes with. */
  readonly near: vscode.Uri;
  readonly filters: Record<string, string[]>;
}

/** A row for one of the files, or a separator. */
export type FileChoice = vscode.QuickPickItem & { readonly value?: vscode.Uri | 'automatic' | 'browse' };

/** The rows that every list of `pickFile` has. `found` describes what the search gives. */
export function findOrBrowse(found?: string): FileChoice[] {
  return [
    { label: t`$(search) Find automatically`, description: found, value: 'automatic' },
    { label: t`$(folder-opened) Browse…`, value: 'browse', alwaysShow: true },
  ];
}

/** Asks for a file that goes with another, such as a motion's skeleton. */
export async function pickFile(
  { title, placeHolder, near, filters }: FileQuestion,
  choices: FileChoice[] | Promise<FileChoice[]>,
): Promise<vscode.Uri | 'automatic' | undefined> {
  const picked = await vscode.window.showQuickPick(choices, { title, placeHolder, matchOnDescription: true });
  if (picked?.value !== 'browse') return picked?.value;
  const defaultUri = hasFolder(near) ? folderOf(near) : undefined;
  return (await vscode.window.showOpenDialog({ title, defaultUri, filters }))?.[0];
}

const MAX_FOUND_FILES = 200;
/** A workspace can be a whole server's disk, and the list waits for the search. */
const SEARCH_MILLISECONDS = 3000;

/** Files of the workspace to offer in a list, in name order. A search that takes long is cancelled. */
export async function findChoices(include: string, exclude?: string): Promise<vscode.Uri[]> {
  const search = new vscode.CancellationTokenSource();
  const timer = setTimeout(() => search.cancel(), SEARCH_MILLISECONDS);
  const found = await vscode.workspace
    .findFiles(include, exclude, MAX_FOUND_FILES, search.token)
    .then(undefined, (): vscode.Uri[] => []);
  clearTimeout(timer);
  search.dispose();
  return found.filter((uri) => !fileNameOf(uri).startsWith('.')).sort((a, b) => compareNames(a.path, b.path));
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
