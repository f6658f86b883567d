import * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';

export function registerFileViewers(_context: ViewerContext): vscode.Disposable {
  return vscode.Disposable.from(); // PLACEHOLDER
}
