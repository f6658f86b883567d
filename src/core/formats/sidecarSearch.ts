// What the searches for an AMC's skeleton and for an OpenSim table's model share.
import type { FolderEntry, FolderTree } from './format';

/** A folder that cannot be listed has no sidecar to offer. */
export function entriesOf<Folder>(tree: FolderTree<Folder>, folder: Folder): Promise<readonly FolderEntry[]> {
  return tree.list(folder).catch(() => []);
}

/** The files with an extension, in any case, but for the `._` files in which macOS keeps metadata. */
export function namesEndingIn(extension: string, entries: readonly FolderEntry[]): string[] {
  return entries
    .filter(
      ({ name, isFolder }) => !isFolder && !name.startsWith('._') && name.toLowerCase().endsWith(extension),
    )
    .map(({ name }) => name);
}

/** The words of a file's name, in lower case and without its extension. */
export function nameParts(fileName: string): string[] {
  return fileName
    .replace(/\.[^.]*$/, '')
    .normalize()
    .toLowerCase()
    .split(/[-_.\s]+/);
}
