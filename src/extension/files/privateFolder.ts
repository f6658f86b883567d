import * as vscode from 'vscode';
import { disk } from '../../platform/node/disk';

/**
 * Makes a folder in the extension's storage, closed to other users. Outside a browser that storage is on this
 * machine's disk, although desktop VS Code gives it the scheme `vscode-userdata`.
 */
export async function makePrivateFolder(uri: vscode.Uri): Promise<void> {
  await (disk ? disk.makePrivateFolder(uri.fsPath) : vscode.workspace.fs.createDirectory(uri));
}
