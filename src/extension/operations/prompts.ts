import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { filesAround } from '../../app/operationFiles';
import type { Overrides } from '../../core/model/clipBase';
import type { Choice, Prompts } from '../../core/operations/prompts';
import { pick, pickSeveral, plainLabel } from '../dialogs';
import { folderOf, resolvePath } from '../documents/uris';
import { encodingOf, uriFiles } from '../files/uriFiles';
import { withoutLinks } from '../notify';

/** What questions take their suggestions from. */
export type Subject = Pick<Prompts, 'clip' | 'facts' | 'selection'>;

export type Questions = Pick<Prompts, 'pick' | 'pickMany' | 'input' | 'isBackingOut'>;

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
    isBackingOut: (error) => error instanceof vscode.CancellationError,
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

/** The files around the one that an operation changes. A path is a URI, or goes from that file's folder. */
export function filesFor(uri: vscode.Uri, overrides: Overrides): Pick<Prompts, 'file' | 'files'> {
  const locate = (path: string): vscode.Uri =>
    /^[a-z][\w+.-]+:\//i.test(path) ? vscode.Uri.parse(path) : resolvePath(folderOf(uri), path);
  return {
    files: filesAround(uriFiles, uri, locate, { encoding: encodingOf(uri), overrides }),
    async file(title) {
      const chosen = await vscode.window.showOpenDialog({ title, defaultUri: folderOf(uri) });
      return answered(chosen?.[0]).toString();
    },
  };
}
