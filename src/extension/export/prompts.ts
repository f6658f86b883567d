import * as vscode from 'vscode';
import type { ExportOptions } from '../../core/formats/writing/exporter';
import type { Target } from '../../core/formats/writing/targets';
import type { Clip } from '../../core/model/clip';

const USES: Readonly<Record<string, string>> = {
  '.bvh': vscode.l10n.t('skeleton and motion'),
  '.amc': vscode.l10n.t('motion for the same ASF'),
  '.txt': vscode.l10n.t('for motion-prediction code'),
  '.glb': vscode.l10n.t('for Blender, Unity and Unreal'),
  '.npz': vscode.l10n.t('positions, names, parents and rate'),
  '.npy': vscode.l10n.t('positions alone'),
  '.csv': vscode.l10n.t('a table for a spreadsheet'),
  '.c3d': vscode.l10n.t('markers, or joints as markers'),
  '.trc': vscode.l10n.t('for scaling and inverse kinematics'),
  '.mot': vscode.l10n.t('for inverse dynamics'),
  '.json': vscode.l10n.t('world positions'),
};

export async function pickTarget(
  targets: readonly Target[],
  ownExtension?: string,
): Promise<Target | undefined> {
  const items = targets.map((target) => ({
    label: target.label,
    description: `${target.extension} · ${target.extension === ownExtension ? vscode.l10n.t('this format, written afresh') : USES[target.extension]}`,
    target,
  }));
  const options = {
    title: vscode.l10n.t('Export As'),
    placeHolder: vscode.l10n.t('Choose a format'),
    matchOnDescription: true,
  };
  return (await vscode.window.showQuickPick(items, options))?.target;
}

/** Without a clip, as for a folder, every choice is offered. */
function choicesFor({ extension }: Target, clip?: Clip): { label: string; options: ExportOptions }[] {
  const trial = clip?.kind === 'markers' ? clip : undefined;
  const choice = (isOffered: unknown, label: string, options: ExportOptions): ReturnType<typeof choicesFor> =>
    !clip || isOffered ? [{ label, options }] : [];
  switch (extension) {
    case '.csv':
      return [
        ...choice(true, vscode.l10n.t('Positions'), {}),
        ...choice(!trial, vscode.l10n.t('Joint channels'), { table: 'channels' }),
        ...choice(trial?.analog.channels.length, vscode.l10n.t('Analog channels'), { table: 'analog' }),
        ...choice(trial?.events.length, vscode.l10n.t('Events'), { table: 'events' }),
      ];
    case '.npz':
      return [
        ...choice(true, vscode.l10n.t('Positions'), {}),
        ...choice(!trial, vscode.l10n.t('Positions, and rotations as quaternions'), {
          rotations: 'quaternion',
        }),
        ...choice(!trial, vscode.l10n.t('Positions, and rotations in 6D'), { rotations: '6d' }),
      ];
    case '.mot':
      return [
        ...choice(true, vscode.l10n.t('Forces less their baseline'), {}),
        ...choice(true, vscode.l10n.t('Forces as recorded'), { removeBaseline: false }),
      ];
    default:
      return [];
  }
}

export async function pickOptions(target: Target, clip?: Clip): Promise<ExportOptions | undefined> {
  const choices = choicesFor(target, clip);
  if (choices.length < 2) return {};
  const options = {
    title: vscode.l10n.t('Export As {0}', target.label),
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
