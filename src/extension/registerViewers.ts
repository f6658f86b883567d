import * as vscode from 'vscode';
import { readerFor } from '../core/formats';
import type { Areas } from './areas';
import type { ExtensionState } from './extensionState';
import { reopenEarlyTabs } from './files/earlyTabs';
import { isAboveSyncLimit } from './files/fileStats';
import { logFailure } from './log';
import { reportUnfinishedRuns } from './pfnn/unfinishedRuns';
import {
  C3D_EDITOR,
  DEFAULT_VIEWER,
  FILE_VIEWER,
  FOLDER_VIEWER,
  LIBRARY,
  MODEL_EDITOR,
  PREVIEW,
} from './viewTypes';

/** The editors, panels and commands of everything that shows the viewer or serves it. */
export function registerViewers(state: ExtensionState, areas: Areas): vscode.Disposable {
  const { viewers, library, exporting, reporting, training, models } = areas;
  const { window } = vscode;
  const supportsMultipleEditorsPerDocument = true;
  reportUnfinishedRuns(state.extension.workspaceState);
  return vscode.Disposable.from(
    window.registerCustomEditorProvider(
      C3D_EDITOR,
      {
        onDidChangeCustomDocument: state.c3dEdits.event,
        openCustomDocument: viewers.handler('openCustomDocument'),
        resolveCustomEditor: viewers.handler('resolveCustomEditor'),
        saveCustomDocument: viewers.handler('saveCustomDocument'),
        saveCustomDocumentAs: viewers.handler('saveCustomDocumentAs'),
        revertCustomDocument: viewers.handler('revertCustomDocument'),
        backupCustomDocument: viewers.handler('backupCustomDocument'),
      },
      { supportsMultipleEditorsPerDocument },
    ),
    ...[FILE_VIEWER, DEFAULT_VIEWER].map((viewType) =>
      window.registerCustomEditorProvider(viewType, readonlyEditor(viewers), {
        supportsMultipleEditorsPerDocument,
      }),
    ),
    // The page holds the character and its recording, so it is kept while hidden.
    window.registerCustomEditorProvider(MODEL_EDITOR, readonlyEditor(models), {
      supportsMultipleEditorsPerDocument,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    registerRestorer(PREVIEW, async () => (await viewers.load()).restorePreview),
    registerRestorer(FOLDER_VIEWER, async () => (await viewers.load()).restoreFolderViewer),
    registerRestorer(LIBRARY, async () => (await library.load()).restoreLibrary),
    // These run the viewer's own commands, so that the palette and users' own keys reach them.
    registerFamily(state, 'mocap.viewer.', viewers.handler('runInViewer')),
    registerFamily(state, 'mocap.c3d.', viewers.handler('promptForC3dEdit')),
    viewers.registerCommands(
      'mocap.showPreviewToSide',
      'mocap.togglePreviewLock',
      'mocap.openInViewer',
      'mocap.chooseDefaultViewer',
      'mocap.c3d.applyEdit',
      'mocap.restoreOriginal',
      'mocap.discardOriginals',
      'mocap.compare',
      'mocap.compareWithHead',
    ),
    library.registerCommands('mocap.openLibrary', 'mocap.checkFolder', 'mocap.clearFolderProblems'),
    exporting.registerCommands('mocap.export', 'mocap.retarget', 'mocap.join'),
    reporting.registerCommands('mocap.report'),
    training.registerCommands('mocap.train'),
    reopenEarlyTabs(state.extension.workspaceState),
    watchForLargeTexts(viewers.handler('offerViewer')),
  );
}

/** The area loads before VS Code asks for the panel to be filled, so that it cannot be closed meanwhile. */
function readonlyEditor(area: Areas['viewers' | 'models']): vscode.CustomReadonlyEditorProvider {
  return {
    async openCustomDocument(uri) {
      await area.load();
      return { uri, dispose: () => undefined };
    },
    resolveCustomEditor: async ({ uri }, panel) => (await area.load()).showFile(uri, panel),
  };
}

/** Brings a panel back after a window reload, unless it is closed while its area loads. */
function registerRestorer<State>(
  viewType: string,
  load: () => Promise<(panel: vscode.WebviewPanel, state: State) => void>,
): vscode.Disposable {
  return vscode.window.registerWebviewPanelSerializer(viewType, {
    async deserializeWebviewPanel(panel, state: State) {
      const closing = new AbortController();
      panel.onDidDispose(() => closing.abort());
      const restore = await load();
      if (!closing.signal.aborted) restore(panel, state);
    },
  });
}

/** Each of the manifest's commands with that prefix calls `run` with the rest of its id. */
function registerFamily(
  { extension }: ExtensionState,
  prefix: string,
  run: (id: string) => unknown,
): vscode.Disposable {
  const { commands } = extension.extension.packageJSON.contributes as { commands: { command: string }[] };
  return vscode.Disposable.from(
    ...commands
      .filter(({ command }) => command.startsWith(prefix))
      .map(({ command }) =>
        vscode.commands.registerCommand(command, () => run(command.slice(prefix.length))),
      ),
  );
}

/** A text above the sync limit raises no document or editor event, so its tab is the one sign of it. */
function watchForLargeTexts(onOpen: (uri: vscode.Uri) => Promise<void>): vscode.Disposable {
  const { tabGroups } = vscode.window;
  const examine = (tabs: readonly (vscode.Tab | undefined)[]): void => {
    for (const tab of tabs) {
      if (!(tab?.input instanceof vscode.TabInputText) || !readerFor(tab.input.uri.path)?.language) continue;
      const { uri } = tab.input;
      isAboveSyncLimit(uri)
        .then((isLarge) => (isLarge ? onOpen(uri) : undefined))
        .catch((error: unknown) => logFailure('Offering the viewer', error));
    }
  };
  examine(tabGroups.all.map(({ activeTab }) => activeTab));
  return tabGroups.onDidChangeTabs(({ opened }) => examine(opened));
}
