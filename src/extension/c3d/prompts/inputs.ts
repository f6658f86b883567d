import * as vscode from 'vscode';
import type { EditSource } from '../../../core/formats/c3d/edits/c3dEdit';
import type { FrameSpan } from '../../../core/model/frames';
import type { ViewerFocus } from '../../../protocol';
import type { Choice } from '../../dialogs';
import { plainLabel } from '../../language/plainLabel';
import { formatFrames, parseFrames } from './typedFrames';

/** What a prompt starts from. */
export interface Question extends EditSource {
  readonly focus: ViewerFocus;
  readonly title: string;
}

/** A choice for each point or channel; its value is the index. */
export function choicesOf(items: readonly { name: string; description: string }[]): Choice<number>[] {
  return items.map(({ name, description }, value) => ({
    label: plainLabel(name) || vscode.l10n.t('Unnamed {0}', value + 1),
    description: plainLabel(description),
    value,
  }));
}

/** Those that are `ticked` come first, where they are seen. Ticking none is backing out. */
export async function pickSeveral(
  title: string,
  placeHolder: string,
  choices: readonly Choice<number>[],
  ticked: readonly number[] = [],
): Promise<number[] | undefined> {
  const items = choices
    .map((choice) => ({ ...choice, picked: ticked.includes(choice.value) }))
    .sort((a, b) => Number(b.picked) - Number(a.picked));
  const picked = await vscode.window.showQuickPick(items, {
    title,
    placeHolder,
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.length ? picked.map(({ value }) => value) : undefined;
}

/** Asks until `parse` gives a value. `prompt` and `expected` can hold links, so no text from a file belongs there. */
export async function askParsed<T>(
  options: { title: string; prompt: string; value: string; expected: string },
  parse: (text: string) => T | undefined,
): Promise<T | undefined> {
  const text = await vscode.window.showInputBox({
    ...options,
    // A click in the viewer, to look up a frame, does not end the question.
    ignoreFocusOut: true,
    validateInput: (typed) =>
      parse(typed) === undefined ? vscode.l10n.t('Expected {0}.', options.expected) : undefined,
  });
  return text === undefined ? undefined : parse(text);
}

export function askName(title: string, prompt: string): Promise<string | undefined> {
  return askParsed(
    { title, prompt, value: '', expected: vscode.l10n.t('a name') },
    (text) => text.trim() || undefined,
  );
}

/** Suggests the marked frames, or else those from `start` on. */
export function askFrames(
  { trial, focus, title }: Question,
  what: string,
  start = 0,
): Promise<FrameSpan | undefined> {
  const all = formatFrames(trial, { start: 0, end: trial.frameCount });
  return askParsed(
    {
      title,
      prompt: vscode.l10n.t('{0}, first and last included. The trial has frames {1}.', what, all),
      value: formatFrames(trial, focus.range ?? { start, end: trial.frameCount }),
      expected: vscode.l10n.t('first-last, within {0}', all),
    },
    (text) => parseFrames(trial, text),
  );
}
