import * as vscode from 'vscode';
import type { FolderEntry } from '../../core/formats/format';
import { ignoresPathCase } from '../../platform/node/runtime';

export function fileNameOf({ path }: vscode.Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, '..');
}

/** A document keeps the case that it was opened in, which a folder's listing or a watcher may not share. */
function comparable(uri: vscode.Uri | undefined): string | undefined {
  return ignoresPathCase && uri?.scheme === 'file' ? uri.toString(true).toLowerCase() : uri?.toString();
}

export function isSameUri(a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean {
  return comparable(a) === comparable(b);
}

/** Whether a path is that of the folder, or of something below it. */
export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(folder.replace(/\/?$/, '/'));
}

/** A path that is absolute or goes from `folder`, on that folder's file system. */
export function resolvePath(folder: vscode.Uri, path: string): vscode.Uri {
  if (!/^([/\\]|[a-z]:)/i.test(path)) return vscode.Uri.joinPath(folder, path);
  const file = vscode.Uri.file(path);
  // A remote or virtual workspace has its own scheme and authority. On disk, a UNC path names its own server.
  return folder.scheme === 'file' ? file : folder.with({ path: file.path });
}

/** Made when first used: a process's first collator takes tens of milliseconds. */
let collator: Intl.Collator | undefined;

/** `take2` comes before `take10`. The collator finds `take01` and `take1` equal, so code units settle ties. */
export function compareNames(a: string, b: string): number {
  return (
    (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b) || Number(a > b) - Number(a < b)
  );
}

export function openDocumentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(
    (document) => !document.isClosed && isSameUri(document.uri, uri),
  );
}

/** Folders as the search for a skeleton walks them. One that cannot be listed is empty. */
export const FOLDER_TREE = {
  async list(folder: vscode.Uri): Promise<FolderEntry[]> {
    try {
      const entries = await vscode.workspace.fs.readDirectory(folder);
      return entries.map(([name, type]) => ({ name, isFolder: (type & vscode.FileType.Directory) !== 0 }));
    } catch {
      return [];
    }
  },
  parent(folder: vscode.Uri): vscode.Uri | undefined {
    const parent = folderOf(folder);
    return parent.path === folder.path ? undefined : parent;
  },
  child: (folder: vscode.Uri, name: string): vscode.Uri => vscode.Uri.joinPath(folder, name),
  readBytes: async (file: vscode.Uri): Promise<Uint8Array> => vscode.workspace.fs.readFile(file),
};

/** False for an untitled document, and for any other that no file system serves. */
export function hasFolder({ scheme }: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(scheme) !== undefined;
}

/** The names of the files in a file's folder, less hidden ones. */
export async function namesBeside(uri: vscode.Uri): Promise<string[]> {
  const entries = hasFolder(uri) ? await FOLDER_TREE.list(folderOf(uri)) : [];
  return entries.flatMap(({ name, isFolder }) => (isFolder || name.startsWith('.') ? [] : name));
}

export function siblingOf(uri: vscode.Uri, name: string): vscode.Uri {
  return vscode.Uri.joinPath(folderOf(uri), name);
}

/** Where to suggest saving: beside the source, or in the workspace if that is untitled or read-only, as in Git. */
export function outputFolderFor(source: vscode.Uri | undefined): vscode.Uri | undefined {
  const { fs, workspaceFolders } = vscode.workspace;
  return source && fs.isWritableFileSystem(source.scheme) ? folderOf(source) : workspaceFolders?.[0]?.uri;
}
