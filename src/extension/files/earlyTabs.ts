import * as vscode from 'vscode';
import { extensionOf, extensionsOf, READABLE } from '../../core/formats';
import { isSameUri } from '../documents/uris';
import { logFailure } from '../log';

/** The files that open in one of our editors by default. */
const BINARY_EXTENSIONS = [
  ...extensionsOf(READABLE.filter(({ reading }) => reading.editor !== 'text')),
  '.pfnn',
];
/** Holds the URIs of such files that the user has open as text on purpose. */
const CHOSEN_KEY = 'textTabs.v1';

/** Resolves once the window has taken all that was sent to it, and its events up to then have arrived. */
export async function windowCaughtUp(): Promise<void> {
  await vscode.commands.executeCommand('noop');
}

function binaryAsText({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputText && BINARY_EXTENSIONS.includes(extensionOf(input.uri.path))
    ? input.uri
    : undefined;
}

/** Opening without naming an editor honours the user's `workbench.editorAssociations`. */
async function reopen(uri: vscode.Uri, { group: { viewColumn }, isPreview }: vscode.Tab): Promise<void> {
  const options = { viewColumn, preview: isPreview, preserveFocus: true };
  await vscode.commands.executeCommand('vscode.open', uri, options);
  // Opening an editor can replace every Tab object, so the text's tab is looked up again.
  const { tabGroups } = vscode.window;
  const tabs = tabGroups.all.find((group) => group.viewColumn === viewColumn)?.tabs ?? [];
  const isReplaced = tabs.some(
    ({ input }) => input instanceof vscode.TabInputCustom && isSameUri(input.uri, uri),
  );
  const text = tabs.find((tab) => isSameUri(binaryAsText(tab), uri));
  if (isReplaced && text) await tabGroups.close(text, true);
}

/**
 * In a new profile VS Code learns of our editors some seconds after its window opens, and a C3D that is clicked
 * sooner gets the page for binary files. Each such tab is reopened as soon as it is in front. A text tab that is
 * opened later is the user's choice, and is remembered so that it outlasts a reload.
 */
export function reopenEarlyTabs(memento: vscode.Memento): vscode.Disposable {
  const { tabGroups } = vscode.window;
  const textTabs = (): { tab: vscode.Tab; uri: vscode.Uri }[] =>
    tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .flatMap((tab) => {
        const uri = binaryAsText(tab);
        return uri ? [{ tab, uri }] : [];
      });
  const chosen = (): string[] => memento.get<string[]>(CHOSEN_KEY, []);
  let early: Set<string>;

  const review = async (): Promise<void> => {
    for (const key of early) {
      const own = textTabs().filter(({ uri }) => uri.toString() === key);
      const inFront = own.filter(({ tab }) => tab.isActive && !tab.isDirty);
      for (const { tab, uri } of inFront) await reopen(uri, tab);
      if (inFront.length === own.length) early.delete(key);
    }
    const keys = textTabs()
      .map(({ uri }) => uri.toString())
      .filter((key) => !early.has(key));
    if (String(keys) !== String(chosen())) await memento.update(CHOSEN_KEY, keys);
  };
  const log = (error: unknown): void => logFailure('Reopening a tab in its editor', error);
  let queue = windowCaughtUp()
    .catch(log)
    .then(() => {
      const keys = textTabs().map(({ uri }) => uri.toString());
      early = new Set(keys.filter((key) => !chosen().includes(key)));
    });
  const reviewInTurn = (): void => void (queue = queue.then(review).catch(log));
  reviewInTurn();
  return tabGroups.onDidChangeTabs(reviewInTurn);
}
