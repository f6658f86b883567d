import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { reasonOf } from '../../platform/reasonOf';
import { askFolder } from '../dialogs';
import type { ExtensionState } from '../extensionState';
import { isMissing } from '../files/fileStats';
import { writeWholeFile } from '../files/writeWholeFile';
import type { Commands } from '../lazyArea';
import { ask, notify } from '../notify';
import { C3D_EDITOR } from '../viewTypes';

const FOLDER_NAME = 'mocap-samples';

async function offerToOpen(folder: vscode.Uri, message: string): Promise<void> {
  if (vscode.workspace.getWorkspaceFolder(folder)) {
    notify('information', message);
    await vscode.commands.executeCommand('revealInExplorer', folder);
  } else if (await ask('information', message, { title: t`Open Folder` })) {
    const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
    await vscode.commands.executeCommand('vscode.openFolder', folder, { forceNewWindow });
  }
}

/** Makes a folder of samples inside the one given, or asks where. */
async function copyCommand(extensionUri: vscode.Uri, given: unknown): Promise<void> {
  const parent =
    given instanceof vscode.Uri
      ? given
      : await askFolder(t`Where to put the folder ${FOLDER_NAME}`, t`Copy Here`);
  if (!parent) return;
  const folder = vscode.Uri.joinPath(parent, FOLDER_NAME);
  try {
    const message =
      (await copyMissingSamples(extensionUri, folder)) > 0
        ? t`The samples are in ${folder.fsPath}.`
        : t`${folder.fsPath} already has the samples. No file was replaced.`;
    void offerToOpen(folder, message);
  } catch (error) {
    notify('error', t`Cannot copy the samples: ${reasonOf(error)}`);
  }
}

/** Writes the samples that `folder` lacks, and leaves every file that it has. Gives the number written. */
async function copyMissingSamples(extensionUri: vscode.Uri, folder: vscode.Uri): Promise<number> {
  const { fs } = vscode.workspace;
  await fs.createDirectory(vscode.Uri.joinPath(folder, 'walks'));
  let writtenCount = 0;
  for (const name of SAMPLE_NAMES) {
    const target = vscode.Uri.joinPath(folder, name);
    if (!(await isMissing(target))) continue;
    await writeWholeFile(target, await fs.readFile(vscode.Uri.joinPath(extensionUri, 'samples', name)));
    writtenCount++;
  }
  return writtenCount;
}

const walks = (paces: string[], ways: string[]): string[] =>
  paces.flatMap((pace) => ways.map((way) => `walks/${pace}-${way}.bvh`));

/** The files in samples/. In a browser an extension's own folder cannot be listed. */
const SAMPLE_NAMES = [
  'README.md',
  'broken.amc',
  'broken.bvh',
  'character.glb',
  'walk.amc',
  'walk.asf',
  'walk.bvh',
  'walk.c3d',
  ...walks(['slow', 'easy', 'brisk', 'fast'], ['straight', 'left', 'right']),
  ...walks(['slow', 'easy', 'brisk'], ['start', 'stop']),
];

const { executeCommand } = vscode.commands;

/** VS Code reads extensions' walkthroughs when a window first asks for one, and meanwhile shows its own. */
async function openWalkthrough(id: string): Promise<void> {
  await executeCommand('workbench.action.openWalkthrough', id);
  await executeCommand('workbench.action.openWalkthrough', id);
}

/** Opens a text with the cursor at the first `sought`, and its preview beside it. */
async function previewAt(uri: vscode.Uri, sought: RegExp): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const cursor = document.positionAt(Math.max(0, document.getText().search(sought)));
  // A preview tab would take the walkthrough's place.
  await vscode.window.showTextDocument(document, {
    preview: false,
    selection: new vscode.Range(cursor, cursor),
  });
  await executeCommand('mocap.showPreviewToSide', uri);
}

/** The walkthrough's buttons. They work on a copy of the samples in the extension's own storage. */
export function start({ extension }: ExtensionState): Commands<`mocap.${string}`> {
  const { extensionUri, globalStorageUri } = extension;
  const folder = vscode.Uri.joinPath(globalStorageUri, 'samples');
  const sample = (name: string): vscode.Uri => vscode.Uri.joinPath(folder, name);

  let copying: Promise<unknown> | undefined;
  const onSamples = (run: () => unknown) => async (): Promise<unknown> => {
    await (copying ??= copyMissingSamples(extensionUri, folder).finally(() => (copying = undefined)));
    return run();
  };

  return {
    'mocap.getStarted': () => openWalkthrough(`${extension.extension.id}#start`),
    'mocap.copySamples': (given) => copyCommand(extensionUri, given),
    'mocap.try.preview': onSamples(() => previewAt(sample('walk.bvh'), /(?<=^Frame Time:.*\r?\n)/m)),
    'mocap.try.fix': onSamples(() => previewAt(sample('broken.bvh'), /Yrotaton/)),
    'mocap.try.c3d': onSamples(() =>
      executeCommand('vscode.openWith', sample('walk.c3d'), C3D_EDITOR, { preview: false }),
    ),
    'mocap.try.compare': onSamples(() =>
      executeCommand('mocap.compare', sample('walks/easy-straight.bvh'), [
        sample('walks/easy-right.bvh'),
        sample('walks/brisk-straight.bvh'),
      ]),
    ),
    'mocap.try.audit': onSamples(() => executeCommand('mocap.openLibrary', folder)),
    'mocap.try.train': onSamples(() =>
      executeCommand('mocap.train', sample('walks'), {
        out: vscode.Uri.joinPath(globalStorageUri, 'walker.pfnn'),
      }),
    ),
  };
}
