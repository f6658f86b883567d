import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { type WritableFormat, writerFor } from '../../core/formats';
import { missingBodyJoint } from '../../core/formats/smpl/joints';
import type { ExportOptions } from '../../core/formats/writing/exporter';
import type { Clip } from '../../core/model/clip';
import { namesOf } from '../../core/model/positions';
import { Refusal } from '../../core/model/refusal';
import { hasKnownBones } from '../../core/operations/fit/jointTree';
import { type Choice, pick } from '../dialogs';

export function formatNamed(extension: string): WritableFormat {
  const format = writerFor(extension);
  if (!format) throw new Refusal('export', t`No format has the extension "${extension}".`);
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
    const purpose = isOwn ? t`this format, written afresh` : writing.purpose;
    return { label, description: `${extensions[0]} · ${purpose}`, format };
  });
  const options = { title, placeHolder: t`Choose a format`, matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.format;
}

/** Without a clip, as for a folder, every choice is offered. */
function choicesFor({ writing }: WritableFormat, clip?: Clip): Choice<ExportOptions>[] {
  const trial = clip?.kind === 'markers' ? clip : undefined;
  const isFitted = trial && hasKnownBones(trial);
  const choice = (isOffered: unknown, label: string, value: ExportOptions): Choice<ExportOptions>[] =>
    !clip || isOffered ? [{ label, value }] : [];
  switch (writing.options?.[0]) {
    case 'table':
      return [
        ...choice(true, t`Positions`, {}),
        ...choice(!trial || isFitted, t`Joint channels`, { table: 'channels' }),
        ...choice(trial?.analog.channels.length, t`Analog channels`, { table: 'analog' }),
        ...choice(trial?.events.length, t`Events`, { table: 'events' }),
      ];
    case 'rotations':
      return [
        ...choice(true, t`Positions`, {}),
        ...choice(!trial || isFitted, t`Positions, and rotations as quaternions`, {
          rotations: 'quaternion',
        }),
        ...choice(!trial || isFitted, t`Positions, and rotations in 6D`, { rotations: '6d' }),
        ...choice(clip && !missingBodyJoint(namesOf(clip)), t`SMPL parameters, as AMASS has them`, {
          smpl: true,
        }),
      ];
    case 'keepPoints':
      return isFitted
        ? [
            ...choice(true, t`A skeleton fitted to the points`, {}),
            ...choice(true, t`The points alone`, { keepPoints: true }),
          ]
        : [];
    case 'removeBaseline':
      return [
        ...choice(true, t`Forces less their baseline`, {}),
        ...choice(true, t`Forces as recorded`, { removeBaseline: false }),
      ];
    default:
      return [];
  }
}

export async function pickOptions(format: WritableFormat, clip?: Clip): Promise<ExportOptions | undefined> {
  const choices = choicesFor(format, clip);
  if (choices.length < 2) return {};
  return pick(t`Export As ${format.label}`, t`Choose what it holds`, choices);
}

/** Undefined if the user cancels. */
export async function askToReplace(count: number): Promise<boolean | undefined> {
  const message =
    count === 1 ? t`One of the outputs exists already.` : t`${count} of the outputs exist already.`;
  const replace = t`Replace`;
  const answer = await vscode.window.showWarningMessage(message, { modal: true }, t`Keep Existing`, replace);
  return answer === undefined ? undefined : answer === replace;
}
