import * as vscode from 'vscode';

export function workspaceFile(name: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
}

export async function writeFile(name: string, text: string): Promise<vscode.Uri> {
  await vscode.workspace.fs.writeFile(workspaceFile(name), new TextEncoder().encode(text));
  return workspaceFile(name);
}

/** On Linux, the editor's watcher can miss a folder that is made along with its parent, and all that happens in it. */
export async function makeWatchedFolder(name: string): Promise<void> {
  const parts = name.split('/');
  for (let depth = 1; depth <= parts.length; depth++) {
    const path = parts.slice(0, depth).join('/');
    const watcher = vscode.workspace.createFileSystemWatcher(`**/${path}`);
    const reported = new Promise((resolve) => watcher.onDidCreate(resolve));
    await vscode.workspace.fs.createDirectory(workspaceFile(path));
    await reported;
    watcher.dispose();
  }
}

export async function showFile(name: string, text: string): Promise<vscode.TextDocument> {
  return (await vscode.window.showTextDocument(await writeFile(name, text), { preview: false })).document;
}

/** Replaces the first occurrence of each text, all in one edit. */
export async function replaceIn(document: vscode.TextDocument, ...pairs: [string, string][]): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  for (const [from, to] of pairs) {
    const offset = document.getText().indexOf(from);
    edit.replace(
      document.uri,
      new vscode.Range(document.positionAt(offset), document.positionAt(offset + from.length)),
      to,
    );
  }
  await vscode.workspace.applyEdit(edit);
}

export function codesOf({ uri }: vscode.TextDocument): unknown[] {
  return vscode.languages.getDiagnostics(uri).map(({ code }) => code);
}

export async function saveAndCloseAll(): Promise<void> {
  await vscode.workspace.saveAll();
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
}
