import * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';
import { chooseDefaultViewer } from './defaultViewer';
import { addEditorSession } from './editorSessions';
import { FileViewer } from './fileViewer';
import { browseFromEditor, registerFolderViewer } from './folderViewer';
import { offerViewerForLargeTexts } from './offerViewer';
import { FILE_VIEWER, openInViewer } from './openInViewer';
import { rememberSettings } from './rememberSettings';

/** The viewer that needs no text, and the ways to it. */
export function registerFileViewers(context: ViewerContext): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    resolveCustomEditor({ uri }, panel) {
      const viewer = new FileViewer(panel, context, browseFromEditor(panel, uri, context));
      viewer.showFile(uri);
      addEditorSession(uri, viewer.session);
    },
  };

  /** The Explorer passes the clicked file and the whole selection. */
  async function open(clicked: unknown, selection: unknown): Promise<void> {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    const given: unknown[] = Array.isArray(selection) && selection.length > 0 ? selection : [clicked];
    const uris = given.filter((uri) => uri instanceof vscode.Uri);
    if (uris.length === 0 && input instanceof vscode.TabInputText) uris.push(input.uri);
    if (uris.length === 0 || uris[0].scheme === 'untitled')
      return void vscode.window.showInformationMessage('Open a saved motion file to show it in the viewer.');
    for (const uri of uris) await openInViewer(uri, context, { preview: false });
  }

  return vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(FILE_VIEWER, provider, {
      supportsMultipleEditorsPerDocument: true,
    }),
    vscode.commands.registerCommand('mocap.openInViewer', open),
    vscode.commands.registerCommand('mocap.chooseDefaultViewer', chooseDefaultViewer),
    registerFolderViewer(context),
    offerViewerForLargeTexts(),
    rememberSettings(context),
  );
}
