import * as vscode from 'vscode';
import { reasonOf } from '../../platform/reasonOf';
import { ask, notify } from '../notify';
import { copyMissingSamples } from './sampleCopy';

const FOLDER_NAME = 'mocap-samples';

async function pickParent(): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: vscode.l10n.t('Where to put the folder {0}', FOLDER_NAME),
    openLabel: vscode.l10n.t('Copy Here'),
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: vscode.workspace.workspaceFolders?.at(0)?.uri,
  });
  return picked?.[0];
}

async function offerToOpen(folder: vscode.Uri, message: string): Promise<void> {
  if (vscode.workspace.getWorkspaceFolder(folder)) {
    notify('information', message);
    await vscode.commands.executeCommand('revealInExplorer', folder);
  } else if (await ask('information', message, { title: vscode.l10n.t('Open Folder') })) {
    const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
    await vscode.commands.executeCommand('vscode.openFolder', folder, { forceNewWindow });
  }
}

/** Makes a folder of samples inside the one given, or asks where. */
export async function copyCommand(extensionUri: vscode.Uri, given: unknown): Promise<void> {
  const parent = given instanceof vscode.Uri ? given : await pickParent();
  if (!parent) return;
  const folder = vscode.Uri.joinPath(parent, FOLDER_NAME);
  try {
    const message =
      (await copyMissingSamples(extensionUri, folder)) > 0
        ? vscode.l10n.t('The samples are in {0}.', folder.fsPath)
        : vscode.l10n.t('{0} already has the samples. No file was replaced.', folder.fsPath);
    void offerToOpen(folder, message);
  } catch (error) {
    notify('error', vscode.l10n.t('Cannot copy the samples: {0}', reasonOf(error)));
  }
}
