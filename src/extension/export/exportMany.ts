import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { convertFolder, countReplaced, planFolder } from '../../app/convert';
import { GroupedNotes } from '../../app/notes';
import { scan, type Scanned } from '../../app/scan';
import { whyNotFrom, WRITABLE } from '../../core/formats';
import { counted, nameList } from '../../core/formats/text/phrases';
import { Refusal } from '../../core/model/refusal';
import { reasonOf } from '../../platform/reasonOf';
import { askFolder } from '../dialogs';
import { fileNameOf, folderOf } from '../documents/uris';
import { isFolder } from '../files/fileStats';
import { walkedFiles } from '../files/uriFiles';
import type { ViewerContext } from '../viewer/viewerContext';
import { createConverter, readInput } from './converter';
import type { ExportArguments, ExportReport } from './exportFile';
import { askToReplace, formatNamed, pickFormat, pickOptions, withProgress } from './prompts';

function passedOverNotes({ unrecognized, otherCount }: Scanned<vscode.Uri>): string[] {
  const [count, names] = [counted(unrecognized.length, 'file'), nameList(unrecognized.map(fileNameOf))];
  return [
    unrecognized.length > 0 && t`Passed over ${count} with no motion that can be read: ${names}.`,
    otherCount > 0 && t`Passed over ${counted(otherCount, 'file')} of another type.`,
  ].filter((note) => note !== false);
}

/** Exports several files, or the motion files below folders, to a folder. Undefined if the user leaves a dialog. */
export async function exportMany(
  uris: readonly vscode.Uri[],
  given: ExportArguments,
  context: ViewerContext,
): Promise<ExportReport | undefined> {
  const roots = await Promise.all(
    uris.map(async (location) => ({ location, isFolder: await isFolder(location) })),
  );
  const search = (exclude?: vscode.Uri): Promise<Scanned<vscode.Uri>> =>
    withProgress(t`Finding motion files`, (signal) => scan(walkedFiles, roots, { exclude, signal }));
  const first = await search(given.output);
  if (first.found.length === 0) throw new Refusal('export', t`There are no motion files there.`);
  const offered = WRITABLE.filter((each) => first.found.some(({ path }) => !whyNotFrom(each, path)));
  const format = given.to === undefined ? await pickFormat(t`Export As`, offered) : formatNamed(given.to);
  const options = format && (given.output ? given : await pickOptions(format));
  if (!format || !options) return undefined;
  const title = t`Export As ${format.label}`;
  const outFolder = given.output ?? (await askFolder(title, t`Export Here`, folderOf(uris[0])));
  if (!outFolder) return undefined;

  const scanned = given.output ? first : await search(outFolder);
  const plan = planFolder(walkedFiles, scanned.found, outFolder, format);
  const folders = roots.map(({ location, isFolder }) => (isFolder ? location : folderOf(location)));
  const converter = createConverter((file, signal) => readInput(file, context, signal), options, folders);
  const existing = given.output ? 0 : await countReplaced(converter, plan);
  const overwrite = existing === 0 ? given.overwrite === true : await askToReplace(existing);
  if (overwrite === undefined) return undefined;

  const report: ExportReport = { written: [], notes: [], skipped: [], failed: [] };
  const grouped = new GroupedNotes();
  const count = plan.files.length;
  return withProgress(t`Exporting as ${format.label}`, async (signal, progress) => {
    const sidecarNotes = await convertFolder(converter, plan, {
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
      passedOverCount: scanned.unrecognized.length + scanned.otherCount,
      isCancelled: signal.aborted,
    };
  });
}
