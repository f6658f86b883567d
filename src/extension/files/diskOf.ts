import type * as vscode from 'vscode';
import { disk } from '../../platform/node/disk';
import type { Disk } from '../../platform/platform';

/** The disk on which `uri.fsPath` lies. Undefined for what just `workspace.fs` reaches, as all is in a browser. */
export function diskOf(uri: vscode.Uri): Disk | undefined {
  return uri.scheme === 'file' ? disk : undefined;
}
