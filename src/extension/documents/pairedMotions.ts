// The motion files that use a skeleton file, for references and renaming.
import * as vscode from 'vscode';
import { FORMATS, readerFor } from '../../core/formats';
import type { FolderEntry, FolderTree, Format } from '../../core/formats/format';
import { typeOf } from '../files/fileStats';
import { formatOf, languageFormatOf } from './languages';
import type { SkeletonChoices } from './skeletonChoices';
import { isSkeletonName } from './skeletonFile';
import { fileNameOf, FOLDER_TREE, folderOf, hasFolder, isSameUri } from './uris';

export interface PairedFile {
  readonly uri: vscode.Uri;
  readonly format: Format;
}

type List = (folder: vscode.Uri) => Promise<readonly FolderEntry[]>;

/** Pairing in reverse: every motion that could lead to the skeleton is paired as it would be on opening. */
export async function findPairedMotions(
  skeleton: vscode.Uri,
  skeletonFormat: Format,
  choices: SkeletonChoices,
): Promise<PairedFile[]> {
  const takesSkeleton = (format: Format | undefined): format is Format =>
    format?.sidecar?.format === skeletonFormat;
  if (!FORMATS.some(takesSkeleton)) return [];
  const list = oncePerUri((folder) => FOLDER_TREE.list(folder));
  const exists = oncePerUri(async (uri) => (await typeOf(uri)) !== undefined);
  // Without the motions in its listings, a search costs the same however many share a folder.
  const tree: FolderTree<vscode.Uri> = {
    ...FOLDER_TREE,
    list: oncePerUri(async (folder) =>
      (await list(folder)).filter(({ name, isFolder }) => isFolder || isSkeletonName(name)),
    ),
  };
  const usesSkeleton = async (motion: vscode.Uri, { sidecar }: Format): Promise<boolean> => {
    const chosen = choices.get(motion);
    if (isSameUri(chosen, skeleton)) return true;
    if ((chosen && (await exists(chosen))) || !hasFolder(motion)) return false;
    const found = await sidecar?.find(fileNameOf(motion), folderOf(motion), tree);
    return found !== undefined && isSameUri(tree.child(found.folder, found.name), skeleton);
  };

  const candidates = [
    ...vscode.workspace.textDocuments
      .filter((open) => takesSkeleton(languageFormatOf(open)))
      .map(({ uri }) => uri),
    // macOS leaves a `._` file of attributes beside each file on a foreign disk.
    ...(await filesNear(skeleton, list, (name) => !name.startsWith('._') && takesSkeleton(readerFor(name)))),
  ];
  for (const motion of choices.motions()) {
    if (isSameUri(choices.get(motion), skeleton) && (await exists(motion))) candidates.push(motion);
  }
  const paired: PairedFile[] = [];
  for (const motion of new Map(candidates.map((uri) => [uri.toString(), uri])).values()) {
    // A file with a choice may have been a motion just by its language mode.
    const format = [formatOf(motion), ...FORMATS].find(takesSkeleton);
    if (format && (await usesSkeleton(motion, format))) paired.push({ uri: motion, format });
  }
  // By code units, as a process's first `localeCompare` takes tens of milliseconds.
  return paired.sort(({ uri: a }, { uri: b }) => Number(a.path > b.path) - Number(a.path < b.path));
}

/** A search looks beside a motion, in the parent folder and in the siblings. */
async function filesNear(
  skeleton: vscode.Uri,
  list: List,
  isWanted: (name: string) => boolean,
): Promise<vscode.Uri[]> {
  if (!hasFolder(skeleton)) return [];
  const within = async (folder: vscode.Uri, test: (entry: FolderEntry) => boolean): Promise<vscode.Uri[]> =>
    (await list(folder)).filter(test).map(({ name }) => FOLDER_TREE.child(folder, name));
  const home = folderOf(skeleton);
  const others = await Promise.all(
    [home, folderOf(home)].map((folder) => within(folder, ({ isFolder }) => isFolder)),
  );
  const motions = await Promise.all(
    [home, ...others.flat()].map((folder) =>
      within(folder, ({ name, isFolder }) => !isFolder && isWanted(name)),
    ),
  );
  return motions.flat();
}

function oncePerUri<Result>(
  find: (uri: vscode.Uri) => Promise<Result>,
): (uri: vscode.Uri) => Promise<Result> {
  const results = new Map<string, Promise<Result>>();
  return (uri) => {
    const result = results.get(uri.toString()) ?? find(uri);
    results.set(uri.toString(), result);
    return result;
  };
}
