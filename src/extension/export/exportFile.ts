import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { convertFile } from '../../app/convert';
import {
  extensionOf,
  readerFor,
  stemOf,
  whyNotFrom,
  WRITABLE,
  type WritableFormat,
} from '../../core/formats';
import type { ExportOptions } from '../../core/formats/writing/exporter';
import { Refusal } from '../../core/model/refusal';
import type { OperationRequest } from '../../core/operations';
import { reasonOf } from '../../platform/reasonOf';
import { clipFrom } from '../../platform/sharedMemory';
import { fileNameOf } from '../documents/uris';
import { typeOf } from '../files/fileStats';
import { openInViewer } from '../files/openInViewer';
import { logFailure } from '../log';
import { notify, notifyOfNotes, withProgress } from '../notify';
import { suggestedUri } from '../saveAsked';
import type { ViewerContext } from '../viewer/viewerContext';
import { workers } from '../workers';
import { createConverter, type ExportStep, type Input, readInput } from './converter';
import { formatNamed, pickFormat, pickOptions } from './prompts';

/** The command's optional argument. With `output`, nothing is asked. */
export interface ExportArguments extends ExportOptions {
  /** A file for one file; a folder for several, or for a folder. */
  readonly output?: vscode.Uri;
  /** The format, such as `glb`. One file's comes from `output`. */
  readonly to?: string;
  readonly overwrite?: boolean;
}

/** What the command returns. `skipped` and `failed` have a line for each file. */
export interface ExportReport {
  readonly written: vscode.Uri[];
  readonly notes: string[];
  readonly skipped: string[];
  readonly failed: string[];
  /** The files in the folders that hold no motion. */
  readonly passedOverCount?: number;
  readonly isCancelled?: boolean;
}

/** Those that hold a character come first. */
export function formatsForCharacter(formats: readonly WritableFormat[]): WritableFormat[] {
  const rank = ({ stores }: WritableFormat): number => (stores.skin ? 0 : stores.skeleton ? 1 : 2);
  return formats.toSorted((a, b) => rank(a) - rank(b));
}

/** A result goes back to its own format by default, unless that has no place for a changed skeleton. */
async function askFormat(
  { source, extension }: Input,
  operations: readonly OperationRequest[] | undefined,
): Promise<WritableFormat | undefined> {
  const ids = await workers.run((worker) => worker.formatsFor(source, extension));
  const addsAngles = operations?.some(({ kind }) => kind === 'jointAngles');
  const offered = WRITABLE.filter(
    ({ id, stores }) => ids.includes(id) && (stores.modelOutputs || !addsAngles),
  );
  if (source.target) return pickFormat(t`Save As`, formatsForCharacter(offered));
  if (!operations) return pickFormat(t`Export As`, offered, extension);
  const isLikeliest = ({ extensions, stores }: WritableFormat): number =>
    Number(extensions.includes(extension) && (!stores.channels || stores.skeleton === true));
  offered.sort((a, b) => isLikeliest(b) - isLikeliest(a));
  return pickFormat(t`Save As`, offered);
}

async function askOutput(
  uri: vscode.Uri,
  suffix: string,
  { extensions, label }: WritableFormat,
): Promise<vscode.Uri | undefined> {
  let defaultUri = suggestedUri(uri, stemOf(fileNameOf(uri)) + suffix + extensions[0]);
  const title = t`Export As ${label}`;
  const filters = { [label]: extensions.map((extension) => extension.slice(1)) };
  for (;;) {
    const chosen = await vscode.window.showSaveDialog({ title, defaultUri, filters });
    if (!chosen || extensions.includes(extensionOf(chosen.path))) return chosen;
    // Not every dialog adds the extension, and it has asked about replacing just the name that was typed.
    defaultUri = chosen.with({ path: chosen.path + extensions[0] });
    if ((await typeOf(defaultUri)) === undefined) return defaultUri;
  }
}

/** Export As, or with `operations` or a `step` the Save As of their result. Undefined if the user leaves a dialog. */
export async function exportFile(
  uri: vscode.Uri,
  given: ExportArguments,
  context: ViewerContext,
  operations?: readonly OperationRequest[],
  step?: ExportStep,
): Promise<ExportReport | undefined> {
  const isSaveAs = operations !== undefined;
  const input = await withProgress(t`Reading`, (signal) =>
    readInput(uri, context, signal, { mayPatch: isSaveAs, step }),
  );
  return exportInput(input, given, operations);
}

/** `exportFile`, for what has been read. */
export async function exportInput(
  input: Input,
  given: ExportArguments,
  operations?: readonly OperationRequest[],
): Promise<ExportReport | undefined> {
  const { uri, step } = input;
  const named = given.output ? extensionOf(given.output.path) : given.to;
  const format = named === undefined ? await askFormat(input, operations) : formatNamed(named);
  if (!format) return undefined;
  const refusal = whyNotFrom(format, input.extension);
  if (refusal) throw new Refusal('export', t`${refusal}.`);
  const options = given.output
    ? given
    : await pickOptions(format, input.source.target ? clipFrom(input.source.target.source.clip) : input.clip);
  if (!options) return undefined;
  const purpose =
    step?.suffix ??
    operations?.[0].kind ??
    (format.extensions.includes(input.extension) ? 'export' : options.table);
  const output = given.output ?? (await askOutput(uri, purpose ? `-${purpose}` : '', format));
  if (!output) return undefined;

  const converter = createConverter(() => Promise.resolve(input), { ...options, operations });
  // The dialog has asked about replacing.
  const overwrite = given.output ? given.overwrite : true;
  const { notes } = await withProgress(t`Exporting as ${format.label}`, (signal) =>
    convertFile({ ...converter, sidecar: step?.sidecar }, uri, output, { overwrite, signal }),
  );
  return { written: [output], notes: notes.map(({ message }) => message), skipped: [], failed: [] };
}

/** Says what a Save As wrote, and opens it if the user chose the name. Gives the message. */
export function announceSaved({ written: [output], notes }: ExportReport, given: ExportArguments): string {
  if (!given.output && readerFor(output.path)) void openInViewer(output, { preview: false });
  const sentences = [t`Saved ${fileNameOf(output)}.`, ...notes];
  notifyOfNotes(sentences);
  return sentences.join(' ');
}

/** Runs an export. A failure is shown as `failed` words it, and listed in the report. */
export async function reportingFailure(
  failed: (reason: string) => string,
  work: () => Promise<ExportReport | undefined>,
): Promise<ExportReport | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof vscode.CancellationError) return undefined;
    if (!(error instanceof Refusal)) logFailure('Exporting', error);
    notify('error', failed(reasonOf(error)));
    return { written: [], notes: [], skipped: [], failed: [reasonOf(error)] };
  }
}
