import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Choice, Prompts } from '../../core/operations/prompts';
import { pick, pickSeveral, plainLabel } from '../dialogs';
import { withoutLinks } from '../notify';

/** What questions take their suggestions from. */
export type Subject = Pick<Prompts, 'clip' | 'facts' | 'selection'>;

export interface Questions extends Pick<Prompts, 'pick' | 'input'> {
  pickMany<T>(placeHolder: string, choices: readonly Choice<T>[], ticked?: readonly T[]): Promise<T[]>;
}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

function escaped<T>({ label, description, value }: Choice<T>): Choice<T> {
  return { label: plainLabel(label), description: description && plainLabel(description), value };
}

/** The editor's questions under one title. Each rejects with `CancellationError` if the user backs out. */
export function questionsUnder(title: string): Questions {
  return {
    async pick(placeHolder, choices) {
      // By index, as a choice's own value may be undefined.
      const items = choices.map((choice, value) => escaped({ ...choice, value }));
      return choices[answered(await pick(title, placeHolder, items))].value;
    },
    pickMany: async (placeHolder, choices, ticked) =>
      answered(await pickSeveral(title, placeHolder, choices.map(escaped), ticked)),
    async input(prompt, value, { parse, expected }) {
      const text = await vscode.window.showInputBox({
        title,
        prompt: withoutLinks(prompt),
        value,
        // A click in the viewer, to look up a frame, does not end the question.
        ignoreFocusOut: true,
        validateInput: (typed) =>
          parse(typed) === undefined ? withoutLinks(t`Expected ${expected}.`) : undefined,
      });
      return answered(parse(answered(text)));
    },
  };
}
