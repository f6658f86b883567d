import type * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';
import { ModelEditor } from './modelEditor';

export function start(context: ViewerContext): {
  showFile(uri: vscode.Uri, panel: vscode.WebviewPanel): void;
} {
  return { showFile: (uri, panel) => void new ModelEditor(uri, panel, context) };
}
