import * as vscode from 'vscode';
import { GroupedNotes } from '../../core/formats/writing/groupedNotes';
import { extensionOf, targetFor, TARGETS, whyNotFrom } from '../../core/formats/writing/targets';
import { Refusal } from '../../core/model/refusal';
import { ClipLoader } from '../../platform/clipLoader';
import { findExportInputs, planExports, type PlannedExport } from '../../platform/exportPlan';
import type { WrittenAmc } from '../../platform/keepSkeletons';
import { askFolder } from '../dialogs';
import { folderOf } from '../documents/uris';
import { isFolder, typeOf } from '../files/fileStats';
import { uriFiles } from '../files/uriFiles';
import type { ViewerContext } from '../viewer/viewerContext';
import { reasonOf } from '../../platform/reasonOf';
import { type ExportArguments, type ExportReport, withProgress } from './exportJob';
import { askToReplace, pickOptions, pickTarget } from './prompts';
import { readInput } from './readInput';
import { copySkeletons, identityOf, writeExport } from './writeExport';

/** Exports several files, or the motion files below folders, to a folder. Undefined if the user leaves a dialog. */
export async function exportMany(
  uris: readonly vscode.Uri[],
  given: ExportArguments,
  context: ViewerContext,
): Promise<ExportReport | undefined> {
  const roots = await Promise.all(
    uris.map(async (location) => ({ location, isFolder: await isFolder(location) })),
  );
  const search = (outFolder?: vscode.Uri): ReturnType<typeof findExportInputs<vscode.Uri>> =>
    withProgress(vscode.l10n.t('Finding motion files'), (signal) => {
      const identify = (uri: vscode.Uri): Promise<string> => {
        signal.throwIfAborted();
        return uri.scheme === 'file' ? identityOf(uri) : uriFiles.identify(uri);
      };
      return findExportInputs(roots, outFolder, { ...uriFiles, identify }, new ClipLoader(uriFiles));
    });
  const extensions = [...new Set((await search(given.output)).map(({ path }) => extensionOf(path)))];
  if (extensions.length === 0) throw new Error(vscode.l10n.t('There are no motion files there.'));
  const offered = TARGETS.filter((each) => extensions.some((extension) => !whyNotFrom(each, extension)));
  const target = given.to === undefined ? await pickTarget(offered) : targetFor(given.to);
  if (!target && given.to !== undefined)
    throw new Error(vscode.l10n.t('No format has the extension "{0}".', given.to));
  const options = target && (given.output ? given : await pickOptions(target));
  if (!target || !options) return undefined;
  const title = vscode.l10n.t('Export As {0}', target.label);
  const outFolder = given.output ?? (await askFolder(title, vscode.l10n.t('Export Here'), folderOf(uris[0])));
  if (!outFolder) return undefined;

  const plan = planExports(await search(outFolder), target);
  const outputOf = ({ output }: PlannedExport<vscode.Uri>): vscode.Uri =>
    vscode.Uri.joinPath(outFolder, ...output);
  const guarded = new Set<string>();
  for (const { file } of plan) guarded.add(await identityOf(file));
  let existing = 0;
  for (const output of plan.filter(({ output }) => output.length > 0).map(outputOf))
    if ((await typeOf(output)) !== undefined && !guarded.has(await identityOf(output))) existing++;
  const overwrite = given.output || existing === 0 ? given.overwrite === true : await askToReplace(existing);
  if (overwrite === undefined) return undefined;

  const report: ExportReport = { written: [], notes: [], skipped: [], failed: [] };
  const notes = new GroupedNotes();
  const skeletons = new Set<string>();
  const amcs: WrittenAmc<vscode.Uri>[] = [];
  const exportOne = async (planned: PlannedExport<vscode.Uri>, signal: AbortSignal): Promise<void> => {
    const { file, path, refusal, failure } = planned;
    if (failure) throw failure;
    if (skeletons.has(file.toString())) return;
    if (refusal) throw new Refusal('export', vscode.l10n.t('{0}.', refusal));
    const input = await readInput(file, context, signal);
    if (input.skeletonUri) skeletons.add(input.skeletonUri.toString());
    const [output, name] = [outputOf(planned), planned.output.join('/')];
    if (guarded.has(await identityOf(output)))
      throw new Refusal('export', vscode.l10n.t('{0} is one of the inputs.', name));
    if (!overwrite && (await typeOf(output)) !== undefined)
      throw new Refusal('export', vscode.l10n.t('{0} exists.', name));
    const written = await writeExport(output, { input, target, options }, context.jobs, signal);
    report.written.push(output);
    if (planned.isRenamed)
      notes.add(path, vscode.l10n.t('It shares its name with another input, so it became {0}.', name));
    for (const note of [...input.notes, ...written]) notes.add(path, note);
    if (target.extension === '.amc' && input.skeletonUri) amcs.push({ amc: output, asf: input.skeletonUri });
  };
  await withProgress(vscode.l10n.t('Exporting as {0}', target.label), async (signal, progress) => {
    for (const [index, planned] of plan.entries()) {
      progress.report({
        message: vscode.l10n.t('file {0} of {1}', index + 1, plan.length),
        increment: 100 / plan.length,
      });
      await exportOne(planned, signal).catch((error: unknown) => {
        const lines = error instanceof Refusal ? report.skipped : report.failed;
        if (!signal.aborted) lines.push(`${planned.path}: ${reasonOf(error)}`);
      });
      if (signal.aborted) break;
    }
    report.isCancelled = signal.aborted;
  });
  return { ...report, notes: [...notes.lines(), ...(await copySkeletons(amcs))] };
}
