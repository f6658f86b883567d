import * as vscode from 'vscode';
import { type WritableFormat, writerFor } from '../../core/formats';
import type { ExportOptions } from '../../core/formats/writing/exporter';
import type { Clip } from '../../core/model/clip';
import { Refusal } from '../../core/model/refusal';
import { signalOf } from '../workers';

export async function withProgress<T>(
  title: string,
  work: (
    signal: AbortSignal,
    progress: vscode.Progress<{ message?: string; increment?: number }>,
  ) => Promise<T>,
): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => work(signalOf(token), progress));
}

export function formatNamed(extension: string): WritableFormat {
  const format = writerFor(extension);
  if (!format) throw new Refusal('export', vscode.l10n.t('No format has the extension "{0}".', extension));
  return format;
}

export async function pickFormat(
  title: string,
  formats: readonly WritableFormat[],
  ownExtension = '',
): Promise<WritableFormat | undefined> {
  const items = formats.map((format) => {
    const { label, extensions, writing } = format;
    const isOwn = extensions.includes(ownExtension);
    const purpose = isOwn ? vscode.l10n.t('this format, written afresh') : writing.purpose;
    return { label, description: `${extensions[0]} · ${purpose}`, format };
  });
  const options = { title, placeHolder: vscode.l10n.t('Choose a format'), matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.format;
}

/** Without a clip, as for a folder, every choice is offered. */
function choicesFor({ writing }: WritableFormat, clip?: Clip): { label: string; options: ExportOptions }[] {
  const trial = clip?.kind === 'markers' ? clip : undefined;
  const choice = (isOffered: unknown, label: string, options: ExportOptions): ReturnType<typeof choicesFor> =>
    !clip || isOffered ? [{ label, options }] : [];
  switch (writing.options?.[0]) {
    case 'table':
      return [
        ...choice(true, vscode.l10n.t('Positions'), {}),
        ...choice(!trial, vscode.l10n.t('Joint channels'), { table: 'channels' }),
        ...choice(trial?.analog.channels.length, vscode.l10n.t('Analog channels'), { table: 'analog' }),
        ...choice(trial?.events.length, vscode.l10n.t('Events'), { table: 'events' }),
      ];
    case 'rotations':
      return [
        ...choice(true, vscode.l10n.t('Positions'), {}),
        ...choice(!trial, vscode.l10n.t('Positions, and rotations as quaternions'), {
          rotations: 'quaternion',
        }),
        ...choice(!trial, vscode.l10n.t('Positions, and rotations in 6D'), { rotations: '6d' }),
      ];
    case 'removeBaseline':
      return [
        ...choice(true, vscode.l10n.t('Forces less their baseline'), {}),
        ...choice(true, vscode.l10n.t('Forces as recorded'), { removeBaseline: false }),
      ];
    default:
      return [];
  }
}

export async function pickOptions(format: WritableFormat, clip?: Clip): Promise<ExportOptions | undefined> {
  const choices = choicesFor(format, clip);
  if (choices.length < 2) return {};
  const options = {
    title: vscode.l10n.t('Export As {0}', format.label),
    placeHolder: vscode.l10n.t('Choose what it holds'),
  };
  return (await vscode.window.showQuickPick(choices, options))?.options;
}

/** Undefined if the user cancels. */
export async function askToReplace(count: number): Promise<boolean | undefined> {
  const message =
    count === 1
      ? vscode.l10n.t('One of the outputs exists already.')
      : vscode.l10n.t('{0} of the outputs exist already.', count);
  const replace = vscode.l10n.t('Replace');
  const answer = await vscode.window.showWarningMessage(
    message,
    { modal: true },
    vscode.l10n.t('Keep Existing'),
    replace,
  );
  return answer === undefined ? undefined : answer === replace;
}
