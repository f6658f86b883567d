import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { reasonOf } from '../../platform/reasonOf';
import { askFolder } from '../dialogs';
import type { ExtensionState } from '../extensionState';
import { isMissing } from '../files/fileStats';
import { writeWholeFile } from '../files/writeWholeFile';
import type { Commands } from '../lazyArea';
import { ask, notify } from '../notify';
import { askWhere } from '../saveAsked';
import { C3D_EDITOR, PREVIEW } from '../viewTypes';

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
  for (const name of ['opensim', 'walks']) await fs.createDirectory(vscode.Uri.joinPath(folder, name));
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
  'opensim/gait_grf.mot',
  'opensim/gait_ik.mot',
  'opensim/legs.osim',
  'walk.amc',
  'walk.asf',
  'walk.bvh',
  'walk.c3d',
  ...walks(['slow', 'easy', 'brisk', 'fast'], ['straight', 'left', 'right']),
  ...walks(['slow', 'easy', 'brisk'], ['start', 'stop']),
];

const { executeCommand } = vscode.commands;

/**
 * VS Code reads the extensions' walkthroughs at the first command about one, and too late for that command. Were it
 * the request to open ours, VS Code would show its own, whose title then stays on the tab. So a command that shows
 * nothing goes first, and fails, as no step has that name.
 */
async function openWalkthrough(id: string): Promise<void> {
  await executeCommand('welcome.markStepIncomplete', id).then(undefined, () => undefined);
  await executeCommand('workbench.action.openWalkthrough', id);
}

/** A sample's tab, or the preview that follows it. */
function showsSample({ input, label }: vscode.Tab, folder: vscode.Uri): boolean {
  if (input instanceof vscode.TabInputWebview)
    return input.viewType.endsWith(PREVIEW) && SAMPLE_NAMES.some((name) => label.endsWith(` ${name}`));
  const hasFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return hasFile && input.uri.path.startsWith(`${folder.path}/`);
}

/**
 * Closes the samples of earlier steps, then focuses the group after the walkthrough's and gives its column. A button's
 * own `toSide:` does nothing once the walkthrough is narrow, which it is after the first step.
 */
async function makeRoomBeside(folder: vscode.Uri): Promise<vscode.ViewColumn> {
  const { tabGroups } = vscode.window;
  const column = tabGroups.activeTabGroup.viewColumn;
  const tabs = tabGroups.all.flatMap((group) => group.tabs);
  await tabGroups.close(
    tabs.filter((tab) => !tab.isDirty && showsSample(tab, folder)),
    true,
  );
  const hasNext = tabGroups.all.some(({ viewColumn }) => viewColumn > column);
  await executeCommand(hasNext ? 'workbench.action.focusNextGroup' : 'workbench.action.newGroupRight');
  return column + 1;
}

/** Opens a text with the cursor at the first `sought`, and its preview beside it. */
async function previewAt(uri: vscode.Uri, sought: RegExp, viewColumn: vscode.ViewColumn): Promise<void> {
  // With the instructions that makes three columns, which a laptop has no room for beside the Explorer.
  await executeCommand('workbench.action.closeSidebar');
  const document = await vscode.workspace.openTextDocument(uri);
  const cursor = document.positionAt(Math.max(0, document.getText().search(sought)));
  const selection = new vscode.Range(cursor, cursor);
  await vscode.window.showTextDocument(document, { viewColumn, preview: false, selection });
  await executeCommand('mocap.showPreviewToSide', uri);
}

/** Gives a copy the text of its original, as an edit, so that Undo brings back what the user made of it. */
async function restoreText(copy: vscode.Uri, original: vscode.Uri): Promise<void> {
  const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(original));
  const document = await vscode.workspace.openTextDocument(copy);
  if (document.getText() === text) return;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(copy, new vscode.Range(0, 0, document.lineCount, 0), text);
  await vscode.workspace.applyEdit(edit);
}

/** The samples are in a hidden folder, which is no place for a model that the user may want to keep. */
async function askWhereModelGoes(): Promise<vscode.Uri | undefined> {
  const { modelSaving } = await import('../pfnn/folderTraining');
  const root = vscode.workspace.workspaceFolders?.at(0)?.uri;
  return askWhere(modelSaving(root && vscode.Uri.joinPath(root, 'walker.pfnn')));
}

/** The walkthrough's buttons. They work on a copy of the samples in the extension's own storage. */
export function start({ extension }: ExtensionState): Commands<`mocap.${string}`> {
  const { extensionUri, globalStorageUri } = extension;
  const folder = vscode.Uri.joinPath(globalStorageUri, 'samples');
  const sample = (name: string): vscode.Uri => vscode.Uri.joinPath(folder, name);

  let copying: Promise<unknown> | undefined;
  const step = (run: (viewColumn: vscode.ViewColumn) => unknown) => async (): Promise<unknown> => {
    await (copying ??= copyMissingSamples(extensionUri, folder).finally(() => (copying = undefined)));
    return run(await makeRoomBeside(folder));
  };

  return {
    'mocap.getStarted': () => openWalkthrough(`${extension.extension.id}#start`),
    'mocap.copySamples': (given) => copyCommand(extensionUri, given),
    'mocap.try.preview': step((viewColumn) =>
      previewAt(sample('walk.bvh'), /(?<=^Frame Time:.*\r?\n)/m, viewColumn),
    ),
    'mocap.try.fix': step(async (viewColumn) => {
      await restoreText(sample('broken.bvh'), vscode.Uri.joinPath(extensionUri, 'samples', 'broken.bvh'));
      // A fault near the margin: a narrow editor that scrolls to one further right hides the light bulb.
      await previewAt(sample('broken.bvh'), /(?<=CHANNELS )4/, viewColumn);
    }),
    'mocap.try.c3d': step((viewColumn) =>
      executeCommand('vscode.openWith', sample('walk.c3d'), C3D_EDITOR, { viewColumn, preview: false }),
    ),
    'mocap.try.compare': step(() =>
      executeCommand('mocap.compare', sample('walks/easy-straight.bvh'), [
        sample('walks/easy-right.bvh'),
        sample('walks/brisk-straight.bvh'),
      ]),
    ),
    'mocap.try.audit': step(() => executeCommand('mocap.openLibrary', folder)),
    'mocap.try.train': async () => {
      const out = await askWhereModelGoes();
      return out && step(() => executeCommand('mocap.train', sample('walks'), { out }))();
    },
  };
}
