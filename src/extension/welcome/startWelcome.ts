import * as vscode from 'vscode';
import type { ExtensionState } from '../extensionState';
import type { Commands } from '../lazyArea';
import { C3D_EDITOR } from '../viewTypes';
import { copyCommand } from './copyCommand';
import { copyMissingSamples } from './sampleCopy';

type Step = 'preview' | 'fix' | 'c3d' | 'compare' | 'audit' | 'train';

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
export function start({
  extension,
}: ExtensionState): Commands<'mocap.getStarted' | 'mocap.copySamples' | `mocap.try.${Step}`> {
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
