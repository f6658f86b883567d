import * as vscode from 'vscode';
import type { ExportOptions } from '../../core/formats/writing/exporter';
import { stemOf } from '../../core/formats/writing/exportSource';
import { extensionOf, type Target, targetFor, whyNotFrom } from '../../core/formats/writing/targets';
import { fileNameOf, folderOf } from '../documents/uris';
import { typeOf } from '../files/fileStats';
import type { ViewerContext } from '../viewer/viewerContext';
import { type ExportArguments, type ExportReport, withProgress } from './exportJob';
import { pickOptions, pickTarget } from './prompts';
import { type ExportInput, readInput } from './readInput';
import { copySkeletons, identityOf, writeExport } from './writeExport';

async function askWhere(
  uri: vscode.Uri,
  input: ExportInput,
  { extension, label }: Target,
  { table = 'positions' }: ExportOptions,
): Promise<vscode.Uri | undefined> {
  const { workspace, window } = vscode;
  const folder = workspace.fs.isWritableFileSystem(uri.scheme)
    ? folderOf(uri)
    : workspace.workspaceFolders?.[0]?.uri;
  const suffix = extension === input.extension ? '-export' : table === 'positions' ? '' : `-${table}`;
  const name = `${stemOf(fileNameOf(uri))}${suffix}${extension}`;
  let defaultUri = folder && vscode.Uri.joinPath(folder, name);
  for (;;) {
    const filters = { [label]: [extension.slice(1)] };
    const chosen = await window.showSaveDialog({
      title: vscode.l10n.t('Export As {0}', label),
      defaultUri,
      filters,
    });
    if (!chosen || extensionOf(chosen.path) === extension) return chosen;
    // Not every dialog adds the extension, and it has asked about replacing just the name that was typed.
    defaultUri = chosen.with({ path: chosen.path + extension });
    if ((await typeOf(defaultUri)) === undefined) return defaultUri;
  }
}

/** Undefined if the user leaves a dialog. */
export async function exportFile(
  uri: vscode.Uri,
  given: ExportArguments,
  context: ViewerContext,
): Promise<ExportReport | undefined> {
  const input = await withProgress(vscode.l10n.t('Reading'), (signal) => readInput(uri, context, signal));
  const { source, extension, skeletonUri } = input;
  const named = given.output ? extensionOf(given.output.path) : given.to;
  const target =
    named === undefined
      ? await pickTarget(await context.jobs.targetsFor(input.shared, extension), extension)
      : targetFor(named);
  if (!target && named !== undefined)
    throw new Error(vscode.l10n.t('No format has the extension "{0}".', named));
  if (!target) return undefined;
  const refusal = whyNotFrom(target, extension);
  if (refusal) throw new Error(vscode.l10n.t('{0}.', refusal));
  const options = given.output ? given : await pickOptions(target, source.clip);
  const output = options && (given.output ?? (await askWhere(uri, input, target, options)));
  if (!options || !output) return undefined;

  const identity = await identityOf(output);
  for (const own of [uri, skeletonUri])
    if (own && (await identityOf(own)) === identity)
      throw new Error(vscode.l10n.t('{0} is the input. Choose another name.', fileNameOf(output)));
  if (given.output && !given.overwrite && (await typeOf(output)) !== undefined)
    throw new Error(vscode.l10n.t('{0} exists.', fileNameOf(output)));
  return withProgress(vscode.l10n.t('Exporting as {0}', target.label), async (signal) => {
    const notes = await writeExport(output, { input, target, options }, context.jobs, signal);
    const copies = await copySkeletons(
      target.extension === '.amc' && skeletonUri ? [{ amc: output, asf: skeletonUri }] : [],
    );
    return { written: [output], notes: [...input.notes, ...notes, ...copies], skipped: [], failed: [] };
  });
}
