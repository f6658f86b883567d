import * as vscode from 'vscode';

/** VS Code keeps a text above 50 Mi characters from extensions. */
export const SYNC_LIMIT_BYTES = 50 * 2 ** 20;

/** False for what has no size, such as an untitled text. */
export async function isAboveSyncLimit(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    ({ size }) => size > SYNC_LIMIT_BYTES,
    () => false,
  );
}

/** Undefined if there is nothing there. */
export async function typeOf(uri: vscode.Uri): Promise<vscode.FileType | undefined> {
  return vscode.workspace.fs.stat(uri).then(
    ({ type }) => type,
    () => undefined,
  );
}

export async function isFolder(uri: vscode.Uri): Promise<boolean> {
  return (((await typeOf(uri)) ?? 0) & vscode.FileType.Directory) !== 0;
}

export async function isFile(uri: vscode.Uri): Promise<boolean> {
  return (((await typeOf(uri)) ?? 0) & vscode.FileType.File) !== 0;
}

export function isFileNotFound(error: unknown): boolean {
  return error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
}

/** False for a file that cannot be reached for another reason. */
export async function isMissing(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(() => false, isFileNotFound);
}
