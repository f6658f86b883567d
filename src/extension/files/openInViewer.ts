import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import { isSameUri } from '../documents/uris';
import type { ViewerSession } from '../viewer/viewerSession';
import { DEFAULT_VIEWER, FILE_VIEWER } from '../viewTypes';

const files = new Map<ViewerSession, vscode.Uri>();
const additions = new vscode.EventEmitter<void>();

/** Notes the viewer of a custom editor, as the command that opens one returns nothing. */
export function addEditorSession(uri: vscode.Uri, session: ViewerSession): void {
  files.set(session, uri);
  session.panel.onDidDispose(() => files.delete(session));
  additions.fire();
}

/** The viewer of a custom editor that has been told to open. VS Code may create it a moment later. */
function editorSessionOf(uri: vscode.Uri): Promise<ViewerSession> {
  return new Promise((resolve) => {
    const look = (): void => {
      const sessions = [...files.keys()].filter((session) => isSameUri(files.get(session), uri));
      const session = sessions.find(({ panel }) => panel.active) ?? sessions.at(-1);
      if (!session) return;
      subscription.dispose();
      resolve(session);
    };
    const subscription = additions.event(look);
    look();
  });
}

export function hasOwnEditor({ path }: vscode.Uri): boolean {
  return readerFor(path)?.reading.editor === 'own';
}

/** Opens a file in a viewer of its own, or in its format's editor. The clip may still be loading. */
export async function openInViewer(
  uri: vscode.Uri,
  options: vscode.TextDocumentShowOptions = {},
): Promise<ViewerSession> {
  const format = readerFor(uri.path);
  const viewTypes = { text: FILE_VIEWER, viewer: DEFAULT_VIEWER, own: `mocap.${format?.id}` };
  await vscode.commands.executeCommand(
    'vscode.openWith',
    uri,
    viewTypes[format?.reading.editor ?? 'text'],
    options,
  );
  return editorSessionOf(uri);
}
