import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BLEND_SECONDS, DEFAULT_BLEND_SECONDS } from '../../core/operations/cleanup/join';
import { isClipName } from '../../platform/clipLoader';
import { clipFrom } from '../../platform/sharedMemory';
import { askClips } from '../compare/compareCommands';
import { compareNames, fileNameOf, folderOf } from '../documents/uris';
import { withProgress } from '../notify';
import { questionsUnder } from '../operations/prompts';
import type { ViewerContext } from '../viewer/viewerContext';
import { workers } from '../workers';
import { type Input, readInput } from './converter';
import {
  announceSaved,
  type ExportArguments,
  exportInput,
  type ExportReport,
  reportingFailure,
} from './exportFile';

/** With `output`, the files are joined in the order given, and nothing is asked. */
export interface JoinArguments extends ExportArguments {
  readonly blendSeconds?: number;
}

/** A selection has no order that the user can see, so it is asked for. One file alone comes first, and the rest are chosen. */
async function askFiles(given: readonly vscode.Uri[], title: string): Promise<vscode.Uri[]> {
  const files = given.length > 1 ? [] : [...given];
  const rest =
    given.length > 1
      ? given.filter(({ path }) => isClipName(path))
      : await askClips(title, t`Join`, files[0] && folderOf(files[0]));
  if (rest.length === 0) throw new vscode.CancellationError();
  rest.sort((a, b) => compareNames(a.path, b.path));
  while (rest.length > 1) {
    const all = { label: t`In this order`, description: rest.map(fileNameOf).join(', '), value: -1 };
    const prompt =
      files.length > 0 ? t`The clip after ${fileNameOf(files[files.length - 1])}` : t`The first clip`;
    const next = await questionsUnder(title).pick(prompt, [
      all,
      ...rest.map((uri, value) => ({ label: fileNameOf(uri), value })),
    ]);
    if (next < 0) break;
    files.push(...rest.splice(next, 1));
  }
  return [...files, ...rest];
}

async function join(
  uris: readonly vscode.Uri[],
  given: JoinArguments,
  context: ViewerContext,
): Promise<ExportReport | undefined> {
  const title = t`Join Clips`;
  const files = given.output ? uris : await askFiles(uris, title);
  const prompt = t`How many seconds each blend takes.`;
  const blendSeconds =
    given.blendSeconds ??
    (given.output
      ? undefined
      : await questionsUnder(title).input(prompt, String(DEFAULT_BLEND_SECONDS), BLEND_SECONDS));
  const inputs: Input[] = [];
  const { source, notes } = await withProgress(title, async (signal) => {
    for (const file of files) inputs.push(await readInput(file, context, signal));
    return workers.run(
      (worker) =>
        worker.joinClips(
          inputs.map((input) => input.source),
          blendSeconds,
        ),
      { signal },
    );
  });
  const joined: Input = {
    ...inputs[0],
    source,
    clip: clipFrom(source.clip),
    step: {
      inputs: inputs.slice(1).flatMap(({ uri, skeleton }) => (skeleton ? [uri, skeleton.file] : [uri])),
      suffix: 'joined',
      targetFor: () => undefined,
    },
    errorCount: inputs.reduce((count, { errorCount }) => count + errorCount, 0),
  };
  const saved = await exportInput(joined, given, []);
  const report = saved && { ...saved, notes: [...notes, ...saved.notes] };
  if (report) announceSaved(report, given);
  return report;
}

/** Joins the files into a new one. A failure is shown, and listed in the report. */
export function joinFiles(
  uris: readonly vscode.Uri[],
  given: JoinArguments,
  context: ViewerContext,
): Promise<ExportReport | undefined> {
  return reportingFailure(
    (reason) => t`The clips could not be joined. ${reason}`,
    () => join(uris, given, context),
  );
}
