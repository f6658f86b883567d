import * as vscode from 'vscode';
import type { ViewerSession } from '../viewer/viewerSession';
import { C3D_EDITOR, FILE_VIEWER } from '../viewTypes';
import { editorSessionOf } from './editorSessions';

export function isC3d({ path }: vscode.Uri): boolean {
  return path.toLowerCase().endsWith('.c3d');
}

/** Opens a file in a viewer of its own, a C3D in its editor. The clip may still be loading. */
export async function openInViewer(
  uri: vscode.Uri,
  options: vscode.TextDocumentShowOptions = {},
): Promise<ViewerSession> {
  await vscode.commands.executeCommand(
    'vscode.openWith',
    uri,
    isC3d(uri) ? C3D_EDITOR : FILE_VIEWER,
    options,
  );
  return editorSessionOf(uri);
}
