import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { StoredLibraryState } from '../../protocol/library';
import { askFolder } from '../dialogs';
import { isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import type { ViewerContext } from '../viewer/viewerContext';
import { LIBRARY } from '../viewTypes';
import { checkCommands } from './checkFolder';
import { LibraryPanel } from './libraryPanel';

interface Library extends Commands<'mocap.openLibrary'>, ReturnType<typeof checkCommands> {
  restoreLibrary(panel: vscode.WebviewPanel, state: Partial<StoredLibraryState> | undefined): void;
}

/** The library view, one per folder, and Check Folder. */
export function start(context: ViewerContext): Library {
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
    else adopt(vscode.window.createWebviewPanel(LIBRARY, t`Library`, vscode.ViewColumn.Active), folder);
  }

  return {
    ...checkCommands(context),
    'mocap.openLibrary': open,
    restoreLibrary(panel, state) {
      const folder = state?.version === 1 ? state.folder : undefined;
      if (typeof folder === 'string') adopt(panel, vscode.Uri.parse(folder));
      else panel.dispose();
    },
  };
}

async function pickFolder(): Promise<vscode.Uri | undefined> {
  const { workspaceFolders = [] } = vscode.workspace;
  const items = [
    ...workspaceFolders.map(({ name, uri }) => ({ label: name, description: uri.fsPath, uri })),
    { label: t`Another Folder…`, uri: undefined },
  ];
  if (workspaceFolders.length > 0) {
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: t`The folder whose clips to list`,
    });
    if (!picked || picked.uri) return picked?.uri;
  }
  return askFolder(t`Open Library`);
}
