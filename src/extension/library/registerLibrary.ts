import * as vscode from 'vscode';
import type { StoredLibraryState } from '../../protocolLibrary';
import { isSameUri } from '../documents/uris';
import type { ViewerContext } from '../viewer/viewerContext';
import { registerCheckFolder } from './checkFolder';
import { LibraryPanel } from './libraryPanel';

const VIEW_TYPE = 'mocap.library';

/** The library view, one per folder, and Check Folder. */
export function registerLibrary(context: ViewerContext): vscode.Disposable {
  const libraries = new Set<LibraryPanel>();

  function adopt(panel: vscode.WebviewPanel, folder: vscode.Uri): void {
    const library = new LibraryPanel(panel, folder, context);
    libraries.add(library);
    panel.onDidDispose(() => libraries.delete(library));
  }

  async function open(clicked: unknown): Promise<void> {
    const folder = clicked instanceof vscode.Uri ? clicked : await pickFolder();
    if (!folder) return;
    const known = [...libraries].find((library) => isSameUri(library.folder, folder));
    if (known) known.panel.reveal();
    else adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Library', vscode.ViewColumn.Active), folder);
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand('mocap.openLibrary', open),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(panel, state: Partial<StoredLibraryState> | undefined) {
        const folder = state?.version === 1 ? state.folder : undefined;
        if (typeof folder === 'string') adopt(panel, vscode.Uri.parse(folder));
        else panel.dispose();
        return Promise.resolve();
      },
    }),
    registerCheckFolder(context),
  );
}

async function pickFolder(): Promise<vscode.Uri | undefined> {
  const { workspaceFolders = [] } = vscode.workspace;
  const items = [
    ...workspaceFolders.map(({ name, uri }) => ({ label: name, description: uri.fsPath, uri })),
    { label: 'Another Folder…', uri: undefined },
  ];
  if (workspaceFolders.length > 0) {
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: 'The folder whose clips to list',
    });
    if (!picked || picked.uri) return picked?.uri;
  }
  const chosen = await vscode.window.showOpenDialog({
    title: 'Open Library',
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: workspaceFolders.at(0)?.uri,
  });
  return chosen?.[0];
}
