import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { StoredViewerState } from '../../../protocol';
import type { DocumentStore } from '../../documents/documentStore';
import { isSameUri, openDocumentOf } from '../../documents/uris';
import type { Commands } from '../../lazyArea';
import { notify } from '../../notify';
import { PREVIEW } from '../../viewTypes';
import type { ViewerServices } from '../viewerSession';
import { activeMotionFile } from './motionFiles';
import { Preview } from './preview';

interface Previews
  extends Commands<'mocap.showPreviewToSide' | 'mocap.togglePreviewLock'>, vscode.Disposable {
  restorePreview(panel: vscode.WebviewPanel, state: Partial<StoredViewerState> | undefined): void;
}

/** The preview's commands, and its return after a window reload. */
export function startPreviews(documents: DocumentStore, services: ViewerServices): Previews {
  const previews = new Set<Preview>();

  function adopt(panel: vscode.WebviewPanel, uri: vscode.Uri | undefined, locked: boolean): void {
    const preview = new Preview(panel, documents, services, uri, locked);
    previews.add(preview);
    panel.onDidDispose(() => previews.delete(preview));
  }

  function showToSide(argument: unknown): void {
    const uri = argument instanceof vscode.Uri ? argument : activeMotionFile();
    if (!uri) return notify('information', t`Open a motion file as text to preview it.`);
    const all = [...previews];
    const existing = all.find((it) => isSameUri(it.uri, uri)) ?? all.find((it) => !it.isLocked);
    const viewColumn = vscode.ViewColumn.Beside;
    if (!existing) {
      const panel = vscode.window.createWebviewPanel(PREVIEW, t`Preview`, {
        viewColumn,
        preserveFocus: true,
      });
      return adopt(panel, uri, false);
    }
    existing.showFile(uri);
    const { panel } = existing;
    const isBehindText =
      !panel.visible && panel.viewColumn === vscode.window.tabGroups.activeTabGroup.viewColumn;
    panel.reveal(isBehindText ? viewColumn : panel.viewColumn, true);
  }

  function toggleLock(): void {
    const visible = [...previews].filter(({ panel }) => panel.visible);
    const preview =
      visible.find(({ panel }) => panel.active) ??
      visible.find(({ uri }) => isSameUri(uri, activeMotionFile())) ??
      visible.at(0);
    if (preview) preview.toggleLock();
    else notify('information', t`No mocap preview is showing.`);
  }

  const follow = (): void => previews.forEach((preview) => preview.followActiveEditor());

  const subscriptions = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(follow),
    // A file above the sync limit raises no editor event, and neither does a change of language.
    vscode.window.tabGroups.onDidChangeTabs(({ opened, changed }) => {
      const lacksDocument = ({ input, isActive }: vscode.Tab): boolean =>
        isActive && input instanceof vscode.TabInputText && !openDocumentOf(input.uri);
      if ([...opened, ...changed].some(lacksDocument)) follow();
    }),
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (document === vscode.window.activeTextEditor?.document) follow();
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files)
        previews.forEach((preview) => preview.followRename(oldUri, newUri));
    }),
  );

  return {
    'mocap.showPreviewToSide': showToSide,
    'mocap.togglePreviewLock': toggleLock,
    restorePreview(panel, state) {
      const { source, locked } = state?.version === 1 ? state : {};
      const stored = typeof source === 'string' ? vscode.Uri.parse(source) : undefined;
      const isLocked = stored !== undefined && locked === true;
      adopt(panel, isLocked ? stored : (activeMotionFile() ?? stored), isLocked);
    },
    dispose: () => void subscriptions.dispose(),
  };
}
