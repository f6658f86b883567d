import * as vscode from 'vscode';
import { folderOf, isSameUri } from '../documents/uris';

/** A save can be many writes, or a deletion and a rename; this much quiet marks its end. */
const SETTLE_MILLISECONDS = 200;

/** Calls back once the file has been written, created or deleted, inside the workspace or not. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The name cannot be the pattern: `take[1].c3d` would be read as a glob.
  const folder = new vscode.RelativePattern(folderOf(uri), '*');
  const watcher = vscode.workspace.createFileSystemWatcher(folder);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const settle = (changed: vscode.Uri): void => {
    if (!isSameUri(changed, uri)) return;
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
