import type * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';
import { saveCapture } from './saveCapture';

export function registerCapture({ viewers }: ViewerContext): vscode.Disposable {
  return viewers.onDidReceive((message, session) =>
    message.type === 'save' ? saveCapture(message, session.content?.uri) : undefined,
  );
}
