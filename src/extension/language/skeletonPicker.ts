import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Format } from '../../core/formats/format';
import { isSkeletonName, searchSkeleton, SKELETON_GLOB } from '../documents/skeletonFile';
import type { Pairing } from '../documents/skeletonPairings';
import { fileNameOf, FOLDER_TREE, folderOf, hasFolder, isSameUri } from '../documents/uris';
import { plainLabel } from '../dialogs';

/** The CMU database has a folder for each of some 140 subjects. */
const MAX_LISTED_FOLDERS = 200;
const MAX_LISTED_IN_WORKSPACE = 200;
/** A workspace can be a whole server's disk, and the list waits for the search. */
const SEARCH_MILLISECONDS = 3000;

interface Item extends vscode.QuickPickItem {
  readonly choice?: vscode.Uri | 'automatic' | 'browse';
}

/** Asks which skeleton file a motion uses. Undefined if the user cancels. */
export async function pickSkeleton(
  motion: vscode.Uri,
  format: Format,
  current: Pairing | undefined,
): Promise<vscode.Uri | 'automatic' | undefined> {
  const picked = await vscode.window.showQuickPick(itemsFor(motion, format, current), {
    title: t`Skeleton for ${fileNameOf(motion)}`,
    placeHolder: t`Choose the ${format.label} file; the choice is remembered for this motion`,
    matchOnDescription: true,
  });
  if (picked?.choice !== 'browse') return picked?.choice;
  const extensions = format.extensions.map((extension) => extension.slice(1));
  const files = await vscode.window.showOpenDialog({
    title: t`Choose Skeleton`,
    defaultUri: hasFolder(motion) ? folderOf(motion) : undefined,
    filters: {
      [format.label]: [...extensions, ...extensions.map((it) => it.toUpperCase())],
      [t`All files`]: ['*'],
    },
  });
  return files?.[0];
}

async function itemsFor(motion: vscode.Uri, format: Format, current: Pairing | undefined): Promise<Item[]> {
  const [found, nearby] = await Promise.all([searchSkeleton(motion), nearbySkeletons(motion)]);
  const open = vscode.workspace.textDocuments
    .filter(({ languageId, uri }) => languageId === format.id && uri.scheme !== 'git')
    .map(({ uri }) => uri);
  const all = [
    ...(current ? [current.uri] : []),
    ...(nearby.length > 0 ? nearby : await skeletonsInWorkspace()),
    ...open,
  ];
  const files = [...new Map(all.map((uri) => [uri.toString(), uri])).values()];
  const automatic = found ? `${fileNameOf(found.uri)} (${found.reason})` : t`finds none at present`;
  return [
    {
      label: t`$(search) Find automatically`,
      description: plainLabel(automatic),
      choice: 'automatic',
    },
    { label: t`$(folder-opened) Browse…`, choice: 'browse', alwaysShow: true },
    {
      label: nearby.length > 0 ? t`nearby` : t`elsewhere`,
      kind: vscode.QuickPickItemKind.Separator,
    },
    ...files.map((uri): Item => {
      const inUse = isSameUri(uri, current?.uri);
      return {
        label: `$(${inUse ? 'check' : 'type-hierarchy-sub'}) ${plainLabel(fileNameOf(uri))}`,
        description: plainLabel(placeOf(uri, motion)) + (inUse ? ` · ${t`in use`}` : ''),
        choice: uri,
      };
    }),
  ];
}

function placeOf(skeleton: vscode.Uri, motion: vscode.Uri): string {
  if (!hasFolder(skeleton)) return t`unsaved`;
  const folder = folderOf(skeleton);
  if (isSameUri(folder, folderOf(motion))) return t`same folder`;
  // `asRelativePath` gives a workspace folder itself in full.
  const root = vscode.workspace.getWorkspaceFolder(folder);
  return root && isSameUri(root.uri, folder) ? root.name : vscode.workspace.asRelativePath(folder);
}

/** The skeleton files in a motion's folder, in its parent, and in the folders within either, nearest first. */
async function nearbySkeletons(motion: vscode.Uri): Promise<vscode.Uri[]> {
  if (!hasFolder(motion)) return [];
  const folder = folderOf(motion);
  const near = await Promise.all([folder, folderOf(folder)].map(contentsOf));
  const others = near.flatMap(({ folders }) => folders).slice(0, MAX_LISTED_FOLDERS);
  return [...near, ...(await Promise.all(others.map(contentsOf)))].flatMap(({ skeletons }) => skeletons);
}

async function skeletonsInWorkspace(): Promise<vscode.Uri[]> {
  const search = new vscode.CancellationTokenSource();
  const timer = setTimeout(() => search.cancel(), SEARCH_MILLISECONDS);
  const found = await vscode.workspace
    .findFiles(`**/${SKELETON_GLOB}`, undefined, MAX_LISTED_IN_WORKSPACE, search.token)
    .then(undefined, () => []);
  clearTimeout(timer);
  search.dispose();
  return found
    .filter((uri) => !fileNameOf(uri).startsWith('.'))
    .sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
}

async function contentsOf(folder: vscode.Uri): Promise<{ folders: vscode.Uri[]; skeletons: vscode.Uri[] }> {
  const entries = (await FOLDER_TREE.list(folder))
    .filter(({ name, isFolder }) => !name.startsWith('.') && (isFolder || isSkeletonName(name)))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const urisOf = (folders: boolean): vscode.Uri[] =>
    entries.filter(({ isFolder }) => isFolder === folders).map(({ name }) => FOLDER_TREE.child(folder, name));
  return { folders: urisOf(true), skeletons: urisOf(false) };
}
