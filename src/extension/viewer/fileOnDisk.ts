import * as vscode from 'vscode';

/** A save can be many writes, or a deletion and a rename; this much quiet marks its end. */
const SETTLE_MILLISECONDS = 200;

export function fileNameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

export function isSameFile(a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean {
  return a !== undefined && a.toString() === b?.toString();
}

export function isFileNotFound(error: unknown): boolean {
  return error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
}

/** Calls back once the file has been written, created or deleted, inside the workspace or not. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The name cannot be the pattern: `take[1].c3d` would be read as a glob.
  const folder = new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*');
  const watcher = vscode.workspace.createFileSystemWatcher(folder);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const settle = (changed: vscode.Uri): void => {
    if (changed.path !== uri.path && !isSameFile(changed, uri)) return;
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MILLISECONDS);
  };
  return vscode.Disposable.from(
    watcher.onDidChange(settle),
    watcher.onDidCreate(settle),
    watcher.onDidDelete(settle),
    watcher,
    { dispose: () => clearTimeout(timer) },
  );
}
