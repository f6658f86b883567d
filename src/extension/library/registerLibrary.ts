import * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';

export function registerLibrary(_context: ViewerContext): vscode.Disposable {
  return vscode.Disposable.from(); // PLACEHOLDER
}
