import * as vscode from 'vscode';
import { isSameUri } from '../documents/uris';
import type { ViewerSession } from '../viewer/viewerSession';

const files = new Map<ViewerSession, vscode.Uri>();
const additions = new vscode.EventEmitter<void>();

/** Notes the viewer of a custom editor, as the command that opens one returns nothing. */
export function addEditorSession(uri: vscode.Uri, session: ViewerSession): void {
  files.set(session, uri);
  session.panel.onDidDispose(() => files.delete(session));
  additions.fire();
}

/** The viewer of a custom editor that has been told to open. VS Code may create it a moment later. */
export function editorSessionOf(uri: vscode.Uri): Promise<ViewerSession> {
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
