import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { askFolder } from '../dialogs';
import { fileNameOf, folderOf, resolvePath } from '../documents/uris';
import { isFolder } from '../files/fileStats';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import { askWhere } from '../saveAsked';
import type { ViewerContext } from '../viewer/viewerContext';
import { FolderTraining, modelSaving } from './folderTraining';
import { trackRun } from './unfinishedRuns';

function uriOf(place: unknown): vscode.Uri | undefined {
  if (typeof place !== 'string') return place instanceof vscode.Uri ? place : undefined;
  const root = vscode.workspace.workspaceFolders?.at(0)?.uri;
  return root ? resolvePath(root, place) : vscode.Uri.file(place);
}

function isCount(value: unknown, least: number): value is number | undefined {
  return value === undefined || (Number.isSafeInteger(value) && Number(value) >= least);
}

function refuse(message: string): { state: 'failed'; message: string } {
  notify('error', message);
  return { state: 'failed', message };
}

/**
 * Takes a folder, `{ folder, out, steps, seed }`, or the one and then the other, and asks for the places that are
 * missing. The Explorer passes its selection second, which is ignored.
 */
export async function trainCommand(context: ViewerContext, given: readonly unknown[]): Promise<unknown> {
  const named = (given.find((it) => it && typeof it === 'object' && !Array.isArray(it) && !uriOf(it)) ??
    {}) as Record<string, unknown>;
  const folder =
    uriOf(given[0]) ??
    uriOf(named.folder) ??
    (await askFolder(t`The folder of walks and runs to train on`, t`Train`));
  if (!folder) return undefined;
  if (!(await isFolder(folder)))
    return refuse(t`Training needs a folder of clips, and that is not a folder.`);
  const { seed } = named;
  const steps =
    named.steps ?? vscode.workspace.getConfiguration('mocap.training', folder).get('steps') ?? undefined;
  if (!isCount(steps, 1)) return refuse(t`The number of training steps must be a whole number from 1.`);
  if (!isCount(seed, 0)) return refuse(t`The seed must be a whole number from 0.`);
  const home = vscode.workspace.getWorkspaceFolder(folderOf(folder)) ? folderOf(folder) : folder;
  const suggested = vscode.Uri.joinPath(home, `${fileNameOf(folder)}.pfnn`);
  const out = uriOf(named.out) ?? (await askWhere(modelSaving(suggested)));
  if (!out) return undefined;
  const request = { folder, out, options: { steps, seed } };
  return trackRun(context.extension.workspaceState, folder, () => new FolderTraining(request, context).run());
}

export function start(context: ViewerContext): Commands<'mocap.train'> {
  return { 'mocap.train': (...given) => trainCommand(context, given) };
}
