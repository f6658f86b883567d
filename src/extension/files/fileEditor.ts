import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import { ClipLoader } from '../../platform/clipLoader';
import { isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { ask, notify } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import { abilitiesOf } from '../viewer/wireClip';
import { chooseDefaultViewer } from './defaultViewer';
import { FileViewer } from './fileViewer';
import { browseFromEditor, restoreFolderViewer } from './folderViewer';
import { addEditorSession, openInViewer } from './openInViewer';
import { uriFiles } from './uriFiles';

async function closeTextTabs(uri: vscode.Uri, groups: readonly vscode.TabGroup[]): Promise<void> {
  const isSavedText = ({ input, isDirty }: vscode.Tab): boolean =>
    !isDirty && input instanceof vscode.TabInputText && isSameUri(input.uri, uri);
  await vscode.window.tabGroups.close(groups.flatMap(({ tabs }) => tabs).filter(isSavedText), true);
}

/** For a text above the sync limit. */
async function offerViewer(uri: vscode.Uri): Promise<void> {
  if (!(await new ClipLoader(uriFiles).accepts(uri))) return;
  const choice = await ask(
    'information',
    t`This motion file is over 50 MB, so its text gets no checks and no preview. The viewer can play it.`,
    { title: t`Open in Viewer` },
  );
  if (!choice) return;
  await openInViewer(uri);
  // Opening an editor can replace every Tab object, so the text's tab is looked up afterwards.
  await closeTextTabs(uri, vscode.window.tabGroups.all);
}

interface FileEditor extends Commands<'mocap.openInViewer' | 'mocap.chooseDefaultViewer'> {
  showFile(uri: vscode.Uri, panel: vscode.WebviewPanel): void;
  restoreFolderViewer(panel: vscode.WebviewPanel, state: Parameters<typeof restoreFolderViewer>[1]): void;
  offerViewer: typeof offerViewer;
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
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
      const given: unknown[] = Array.isArray(selection) && selection.length > 0 ? selection : [clicked];
      const uris = given.filter((uri) => uri instanceof vscode.Uri);
      if (uris.length === 0 && input instanceof vscode.TabInputText) uris.push(input.uri);
      if (uris.length === 0 || uris[0].scheme === 'untitled')
        return notify('information', t`Open a saved motion file to show it in the viewer.`);
      for (const uri of uris) await openInViewer(uri, { preview: false });
      // A click on a binary file opens a text tab, which holds nothing but VS Code's notice that the file is binary.
      const asText = uris.find((uri) => input instanceof vscode.TabInputText && isSameUri(uri, input.uri));
      if (asText && !abilitiesOf(readerFor(asText.path)).hasText)
        await closeTextTabs(asText, [vscode.window.tabGroups.activeTabGroup]);
    },
    'mocap.chooseDefaultViewer': chooseDefaultViewer,
    restoreFolderViewer: (panel, state) => restoreFolderViewer(panel, state, context),
    offerViewer,
  };
}
