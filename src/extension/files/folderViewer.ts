import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { StoredViewerState } from '../../protocol';
import { fileNameOf } from '../documents/uris';
import type { ViewerContext } from '../viewer/viewerContext';
import { tabIcon } from '../viewer/viewerPage';
import type { ViewerSession } from '../viewer/viewerSession';
import { FOLDER_VIEWER } from '../viewTypes';
import { FileViewer } from './fileViewer';
import { neighbourFile } from './neighbourFile';
import { hasOwnEditor, openInViewer } from './openInViewer';

/** A panel that goes from file to file. */
export interface FolderViewer {
  readonly session: ViewerSession;
  show(uri: vscode.Uri): void;
}

const openViewers = new Set<FolderViewer>();

/** Shows a file in such a panel outside the group of `neighbour`, opening one if need be. The focus stays put. */
export function showBeside(
  neighbour: vscode.WebviewPanel,
  uri: vscode.Uri,
  context: ViewerContext,
): FolderViewer {
  const others = [...openViewers].filter(({ session }) => session.panel.viewColumn !== neighbour.viewColumn);
  const found = others.find(({ session }) => session.panel.visible) ?? others.at(-1);
  if (!found) {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    return adopt(vscode.window.createWebviewPanel(FOLDER_VIEWER, fileNameOf(uri), place), uri, context);
  }
  const { panel } = found.session;
  found.show(uri);
  if (!panel.visible) panel.reveal(panel.viewColumn, true);
  return found;
}

/**
 * Steps from an editor's file to its neighbour. VS Code ties a custom editor's tab to one file for good, so the
 * tab gives way to a panel that can go from file to file, or to that file's own editor if it has one.
 */
export function browseFromEditor(
  panel: vscode.WebviewPanel,
  uri: vscode.Uri,
  context: ViewerContext,
): (step: 1 | -1) => Promise<void> {
  let isLeaving = false;
  return async (step) => {
    if (isLeaving) return;
    isLeaving = true;
    try {
      const next = await neighbourFile(uri, step, context);
      if (next) await replacePanel(panel, next, context);
    } finally {
      isLeaving = false;
    }
  };
}

/** Brings back a panel that was browsing a folder when the window closed. */
export function restoreFolderViewer(
  panel: vscode.WebviewPanel,
  state: Partial<StoredViewerState> | undefined,
  context: ViewerContext,
): void {
  const source = state?.version === 1 ? state.source : undefined;
  if (typeof source === 'string') adopt(panel, vscode.Uri.parse(source), context);
  else panel.dispose();
}

async function replacePanel(
  old: vscode.WebviewPanel,
  uri: vscode.Uri,
  context: ViewerContext,
): Promise<void> {
  const viewColumn = old.viewColumn ?? vscode.ViewColumn.Active;
  const hasUnsavedEdits = vscode.window.tabGroups.all.find((group) => group.viewColumn === viewColumn)
    ?.activeTab?.isDirty;
  if (hasOwnEditor(uri)) await openInViewer(uri, { viewColumn });
  else adopt(vscode.window.createWebviewPanel(FOLDER_VIEWER, fileNameOf(uri), viewColumn), uri, context);
  if (!hasUnsavedEdits) old.dispose();
}

function adopt(panel: vscode.WebviewPanel, first: vscode.Uri, context: ViewerContext): FolderViewer {
  panel.iconPath = tabIcon(context.extensionUri, 'motion');
  const show = (uri: vscode.Uri): void => {
    panel.title = fileNameOf(uri);
    viewer.showFile(uri);
  };
  const browse = async (step: 1 | -1): Promise<void> => {
    const next = await neighbourFile(viewer.uri ?? first, step, context);
    if (!next || !openViewers.has(adopted)) return;
    if (hasOwnEditor(next)) await replacePanel(panel, next, context);
    else show(next);
  };
  // Each of a run of key presses starts where the last one ended.
  const inTurn = pLimit(1);
  const viewer: FileViewer = new FileViewer(panel, context, (step) => inTurn(browse, step));
  const adopted: FolderViewer = { session: viewer.session, show };
  openViewers.add(adopted);
  panel.onDidDispose(() => openViewers.delete(adopted));
  show(first);
  return adopted;
}
