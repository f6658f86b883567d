import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import { convertFolder, countReplaced, planFolder, withoutEarlierOutputs } from '../../app/convert';
import { GroupedNotes } from '../../app/notes';
import { scan, type Scanned } from '../../app/scan';
import { readerFor, whyNotFrom, WRITABLE } from '../../core/formats';
import { counted, nameList } from '../../core/formats/text/phrases';
import { Refusal } from '../../core/model/refusal';
import { reasonOf } from '../../platform/reasonOf';
import { askFolder } from '../dialogs';
import { fileNameOf, folderOf } from '../documents/uris';
import { holdsClip } from '../files/clipSource';
import { isFolder, rootsOf } from '../files/fileStats';
import { openInViewer } from '../files/openInViewer';
import { walkedFiles } from '../files/uriFiles';
import type { Commands } from '../lazyArea';
import { ask, notify, notifyOfNotes, showDetails, withProgress } from '../notify';
import type { Characters } from '../retarget/characters';
import { type RetargetArguments, retargetStep } from '../retarget/retargetStep';
import type { ViewerContext } from '../viewer/viewerContext';
import { createConverter, type ExportStep, isInputOf, readInput } from './converter';
import {
  type ExportArguments,
  exportFile,
  type ExportReport,
  formatsForCharacter,
  reportingFailure,
} from './exportFile';
import { askToReplace, formatNamed, pickFormat, pickOptions } from './prompts';

function passedOverNotes({ unrecognized, otherCount }: Scanned<vscode.Uri>): string[] {
  const [count, names] = [counted(unrecognized.length, 'file'), nameList(unrecognized.map(fileNameOf))];
  return [
    unrecognized.length > 0 && t`Passed over ${count} with no motion that can be read: ${names}.`,
    otherCount > 0 && t`Passed over ${counted(otherCount, 'file')} of another type.`,
  ].filter((note) => note !== false);
}

/** Exports several files, or the motion files below folders, to a folder. Undefined if the user leaves a dialog. */
async function exportMany(
  uris: readonly vscode.Uri[],
  given: ExportArguments,
  context: ViewerContext,
  step?: ExportStep,
): Promise<ExportReport | undefined> {
  const roots = await rootsOf(uris);
  const search = (exclude?: vscode.Uri): Promise<Scanned<vscode.Uri>> =>
    withProgress(t`Finding motion files`, async (signal) => {
      const scanned = await scan(walkedFiles, roots, {
        exclude,
        signal,
        holdsClip: (file) => holdsClip(file, context),
      });
      const found = [];
      for (const each of scanned.found) if (!(await isInputOf(step, each.file))) found.push(each);
      return { ...scanned, found };
    });
  const first = await search(given.output);
  if (first.found.length === 0) throw new Refusal('export', t`There are no motion files there.`);
  const offered = WRITABLE.filter((each) =>
    first.found.some(({ path }) => !whyNotFrom(each, step?.extension ?? path)),
  );
  const format =
    given.to === undefined
      ? await pickFormat(t`Export As`, step ? formatsForCharacter(offered) : offered)
      : formatNamed(given.to);
  const options = format && (given.output ? given : await pickOptions(format));
  if (!format || !options) return undefined;
  const title = t`Export As ${format.label}`;
  const outFolder = given.output ?? (await askFolder(title, t`Export Here`, folderOf(uris[0])));
  if (!outFolder) return undefined;

  const scanned = given.output ? first : await search(outFolder);
  const inputs = await withoutEarlierOutputs(walkedFiles, scanned.found, outFolder, format);
  const plan = planFolder(walkedFiles, inputs, outFolder, format, { extension: step?.extension });
  const folders = roots.map(({ location, isFolder }) => (isFolder ? location : folderOf(location)));
  const converter = createConverter(
    (file, signal) => readInput(file, context, signal, { step }),
    options,
    folders,
  );
  const existing = given.output ? 0 : await countReplaced(converter, plan);
  const overwrite = existing === 0 ? given.overwrite === true : await askToReplace(existing);
  if (overwrite === undefined) return undefined;

  const report: ExportReport = { written: [], notes: [], skipped: [], failed: [] };
  const grouped = new GroupedNotes();
  const count = plan.files.length;
  return withProgress(t`Exporting as ${format.label}`, async (signal, progress) => {
    const sidecarNotes = await convertFolder({ ...converter, sidecar: step?.sidecar }, plan, {
      overwrite,
      signal,
      onStart: (index) =>
        progress.report({
          message: t`file ${index + 1} of ${count}`,
          increment: 100 / count,
        }),
      onDone({ path, output, outputPath, isRenamed }, outcome) {
        if (outcome.status !== 'converted')
          return void report[outcome.status].push(`${path}: ${reasonOf(outcome.error)}`);
        report.written.push(output);
        if (isRenamed)
          grouped.add(path, t`It shares its name with another input, so it became ${outputPath}.`);
        for (const { message } of outcome.notes) grouped.add(path, message);
      },
    });
    return {
      ...report,
      notes: [...grouped.lines(), ...sidecarNotes.map(({ message }) => message), ...passedOverNotes(scanned)],
      passedOverCount:
        scanned.unrecognized.length + scanned.otherCount + scanned.found.length - inputs.length,
      isCancelled: signal.aborted,
    };
  });
}

async function showSummary(report: ExportReport): Promise<void> {
  const { written, notes, skipped, failed, passedOverCount = 0, isCancelled } = report;
  const sections = Object.entries({
    [t`Failed`]: failed,
    [t`Skipped`]: skipped,
    [t`Notes`]: notes,
  }).filter(([, lines]) => lines.length > 0);
  const files = counted(written.length, 'file');
  const counts = [
    isCancelled ? t`Cancelled after ${files}` : t`Exported ${files}`,
    skipped.length > 0 && t`${skipped.length} skipped`,
    failed.length > 0 && t`${failed.length} failed`,
    passedOverCount > 0 && t`${passedOverCount} passed over`,
    notes.length > 0 && counted(notes.length, 'note'),
  ];
  const summary = t`${counts.filter(Boolean).join(t`; `)}.`;
  const buttons = sections.length > 0 ? [{ title: t`Show Details` }] : [];
  if (!(await ask(failed.length > 0 ? 'warning' : 'information', summary, ...buttons))) return;
  const content = sections
    .map(([title, lines]) => `${title}\n${lines.map((line) => `  ${line}\n`).join('')}`)
    .join('\n');
  showDetails(content);
}

function announceExported({ written: [output], notes }: ExportReport): void {
  const open = { title: t`Open in Viewer`, run: () => openInViewer(output, { preview: false }) };
  notifyOfNotes(
    [t`Exported ${fileNameOf(output)}.`, ...notes],
    ...(readerFor(output.path)?.stores.skeleton ? [open] : []),
  );
}

/** The Explorer passes the clicked file and the selection. A caller may pass `ExportArguments` after or for either. */
export function callOf(
  context: ViewerContext,
  parameters: unknown[],
): [uris: vscode.Uri[], given: ExportArguments & RetargetArguments] {
  const isUri = (value: unknown): value is vscode.Uri => value instanceof vscode.Uri;
  const selection = parameters.find(Array.isArray)?.filter(isUri) ?? [];
  const uris =
    selection.length > 0 ? selection : [parameters.find(isUri) ?? context.viewers.activeFile].filter(isUri);
  const passed: ExportArguments & RetargetArguments =
    parameters.find(
      (value): value is object =>
        typeof value === 'object' && value !== null && !isUri(value) && !Array.isArray(value),
    ) ?? {};
  return [uris, { ...passed, to: passed.to?.toLowerCase().replace(/^\.?/, '.') }];
}

/** With `characters`, the clips are retargeted. */
async function run(
  context: ViewerContext,
  parameters: unknown[],
  characters?: Characters,
): Promise<ExportReport | undefined> {
  const [uris, given] = callOf(context, parameters);
  if (uris.length === 0) return void notify('information', t`Open a motion file to export it.`);
  const subject = uris.length > 1 ? t`The files` : fileNameOf(uris[0]);
  const failed = (reason: string): string => t`${subject} could not be exported. ${reason}`;
  return reportingFailure(failed, async () => {
    const step = characters && (await retargetStep(given, context, characters));
    if (characters && !step) return undefined;
    if (uris.length > 1 || (await isFolder(uris[0]))) {
      const report = await exportMany(uris, given, context, step);
      if (report) void showSummary(report);
      return report;
    }
    const report = await exportFile(uris[0], given, context, undefined, step);
    if (report) announceExported(report);
    return report;
  });
}

export function start(
  context: ViewerContext & { readonly characters: Characters },
): Commands<'mocap.export' | 'mocap.retarget' | 'mocap.join'> {
  return {
    'mocap.export': (...parameters) => run(context, parameters),
    'mocap.retarget': (...parameters) => run(context, parameters, context.characters),
    // Imported lazily: it imports every operation, which an export does not need.
    'mocap.join': async (...parameters) =>
      (await import('./joinCommand')).joinFiles(...callOf(context, parameters), context),
  };
}
