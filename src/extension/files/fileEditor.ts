import * as vscode from 'vscode';
import { isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import { chooseDefaultViewer } from './defaultViewer';
import { addEditorSession } from './editorSessions';
import { FileViewer } from './fileViewer';
import { browseFromEditor, restoreFolderViewer } from './folderViewer';
import { offerViewer } from './offerViewer';
import { openInViewer } from './openInViewer';

interface FileEditor extends Commands<'mocap.openInViewer' | 'mocap.chooseDefaultViewer'> {
  showFile(uri: vscode.Uri, panel: vscode.WebviewPanel): void;
  restoreFolderViewer(panel: vscode.WebviewPanel, state: Parameters<typeof restoreFolderViewer>[1]): void;
  offerViewer: typeof offerViewer;
}

/** A click on an array opens a text tab, which holds nothing but VS Code's notice that the file is binary. */
async function closeBinaryNotice(uri: vscode.Uri): Promise<void> {
  if (!/\.np[yz]$/i.test(uri.path)) return;
  const { tabGroups } = vscode.window;
  const notices = tabGroups.activeTabGroup.tabs.filter(
    ({ input, isDirty }) => !isDirty && input instanceof vscode.TabInputText && isSameUri(input.uri, uri),
  );
  await tabGroups.close(notices);
}

/** The viewer that needs no text, and the ways to it. */
export function fileEditor(context: ViewerContext): FileEditor {
  return {
    showFile(uri, panel) {
      const viewer = new FileViewer(panel, context, browseFromEditor(panel, uri, context));
      viewer.showFile(uri);
      addEditorSession(uri, viewer.session);
    },
    // The Explorer passes the clicked file and the whole selection.
    async 'mocap.openInViewer'(clicked, selection) {
      const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
      const input = tab?.input;
      const given: unknown[] = Array.isArray(selection) && selection.length > 0 ? selection : [clicked];
      const uris = given.filter((uri) => uri instanceof vscode.Uri);
      if (uris.length === 0 && input instanceof vscode.TabInputText) uris.push(input.uri);
      if (uris.length === 0 || uris[0].scheme === 'untitled')
        return notify('information', vscode.l10n.t('Open a saved motion file to show it in the viewer.'));
      for (const uri of uris) await openInViewer(uri, { preview: false });
      if (input instanceof vscode.TabInputText && uris.some((uri) => isSameUri(uri, input.uri)))
        await closeBinaryNotice(input.uri);
    },
    'mocap.chooseDefaultViewer': chooseDefaultViewer,
    restoreFolderViewer: (panel, state) => restoreFolderViewer(panel, state, context),
    offerViewer,
  };
}
