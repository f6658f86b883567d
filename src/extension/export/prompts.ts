import * as vscode from 'vscode';
import type { ExportOptions } from '../../core/export/exporter';
import type { Target } from '../../core/export/targets';
import type { Clip } from '../../core/model/clip';

const USES: Readonly<Record<string, string>> = {
  '.bvh': 'skeleton and motion',
  '.amc': 'motion for the same ASF',
  '.txt': 'for motion-prediction code',
  '.glb': 'for Blender, Unity and Unreal',
  '.npz': 'positions, names, parents and rate',
  '.npy': 'positions alone',
  '.csv': 'a table for a spreadsheet',
  '.c3d': 'markers, or joints as markers',
  '.trc': 'for scaling and inverse kinematics',
  '.mot': 'for inverse dynamics',
  '.json': 'world positions',
};

export async function pickTarget(
  targets: readonly Target[],
  ownExtension?: string,
): Promise<Target | undefined> {
  const items = targets.map((target) => ({
    label: target.label,
    description: `${target.extension} · ${target.extension === ownExtension ? 'this format, written afresh' : USES[target.extension]}`,
    target,
  }));
  const options = { title: 'Export As', placeHolder: 'Choose a format', matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.target;
}

/** Without a clip, as for a folder, every choice is offered. */
function choicesFor({ extension }: Target, clip?: Clip): { label: string; options: ExportOptions }[] {
  const trial = clip?.kind === 'markers' ? clip : undefined;
  const choice = (
    isOffered: unknown,
    label: string,
    options: ExportOptions,
  ): ReturnType<typeof choicesFor> => (!clip || isOffered ? [{ label, options }] : []);
  switch (extension) {
    case '.csv':
      return [
        ...choice(true, 'Positions', {}),
        ...choice(!trial, 'Joint channels', { table: 'channels' }),
        ...choice(trial?.analog.channels.length, 'Analog channels', { table: 'analog' }),
        ...choice(trial?.events.length, 'Events', { table: 'events' }),
      ];
    case '.npz':
      return [
        ...choice(true, 'Positions', {}),
        ...choice(!trial, 'Positions, and rotations as quaternions', { rotations: 'quaternion' }),
        ...choice(!trial, 'Positions, and rotations in 6D', { rotations: '6d' }),
      ];
    case '.mot':
      return [
        ...choice(true, 'Forces as recorded', {}),
        ...choice(
          trial?.forcePlates.some(({ baseline }) => baseline),
          'Forces less their baseline',
          { removeBaseline: true },
        ),
      ];
    default:
      return [];
  }
}

export async function pickOptions(target: Target, clip?: Clip): Promise<ExportOptions | undefined> {
  const choices = choicesFor(target, clip);
  if (choices.length < 2) return {};
  const options = { title: `Export As ${target.label}`, placeHolder: 'Choose what it holds' };
  return (await vscode.window.showQuickPick(choices, options))?.options;
}

/** Undefined if the user cancels. */
export async function askToReplace(count: number): Promise<boolean | undefined> {
  const message =
    count === 1 ? 'One of the outputs exists already.' : `${count} of the outputs exist already.`;
  const answer = await vscode.window.showWarningMessage(message, { modal: true }, 'Keep Existing', 'Replace');
  return answer && answer === 'Replace';
}
