import * as vscode from 'vscode';
import type { C3dEdit } from '../../../core/formats/c3d/edits/c3dEdit';
import { pick } from '../../dialogs';
import { askFrames, askParsed, choicesOf, pickSeveral, type Question } from './inputs';

export async function askRename({ trial, focus, title }: Question): Promise<C3dEdit | undefined> {
  const point =
    focus.selection.at(-1) ??
    (await pick(title, vscode.l10n.t('The marker to rename'), choicesOf(trial.points)));
  if (point === undefined) return undefined;
  const value = trial.points[point].name;
  const isFree = (name: string): boolean =>
    name === value || !trial.points.some((other) => other.name === name);
  const name = await askParsed(
    {
      title,
      prompt: vscode.l10n.t('The new name.'),
      value,
      expected: vscode.l10n.t('a name that no other point has'),
    },
    (text) => [text.trim()].find((name) => name !== '' && isFree(name)),
  );
  return name === undefined ? undefined : { kind: 'renamePoint', point, name };
}

export async function askSwap(question: Question): Promise<C3dEdit | undefined> {
  const { trial, focus, title } = question;
  const choices = choicesOf(trial.points);
  const selection = focus.selection.slice(-2);
  const first = selection.at(0) ?? (await pick(title, vscode.l10n.t('The first marker'), choices));
  if (first === undefined) return undefined;
  const others = choices.filter(
    ({ value }) => value !== first && trial.points[value].kind === trial.points[first].kind,
  );
  const second =
    selection.at(1) ?? (await pick(title, vscode.l10n.t('Swap {0} with', trial.points[first].name), others));
  if (second === undefined) return undefined;
  const frames = await askFrames(
    {
      ...question,
      title: vscode.l10n.t('Swap {0} and {1}', trial.points[first].name, trial.points[second].name),
    },
    vscode.l10n.t('The frames to swap in'),
    focus.frameIndex,
  );
  return frames && { kind: 'swapPoints', points: [first, second], frames };
}

export async function askDeletion({ trial, focus, title }: Question): Promise<C3dEdit | undefined> {
  const points = await pickSeveral(
    title,
    vscode.l10n.t('The markers to delete'),
    choicesOf(trial.points),
    focus.selection,
  );
  return points && { kind: 'deletePoints', points };
}
