import * as vscode from 'vscode';
import { isTableName } from '../../core/formats';
import { fileNameOf } from '../documents/uris';
import { logFailure } from '../log';

/** The names of the open files that are motion, although neither their extension nor a language says so. */
const CONTEXT_KEY = 'mocap.recognizedFiles';

function candidateIn({ input }: vscode.Tab): vscode.Uri[] {
  return input instanceof vscode.TabInputText && isTableName(input.uri.path) ? [input.uri] : [];
}

async function isMotion(uri: vscode.Uri): Promise<boolean> {
  const [{ ClipLoader }, { encodingOf, uriFiles }] = await Promise.all([
    import('../../platform/clipLoader'),
    import('./uriFiles'),
  ]);
  return new ClipLoader(uriFiles, { encoding: encodingOf(uri) }).accepts(uri);
}

/** Lets the menus offer our commands for a table of markers, and for no other table. It goes by tabs, as a large text has no document. */
export function publishRecognizedFiles(): vscode.Disposable {
  const { tabGroups } = vscode.window;
  /** By URI, for the files that are open. */
  let results = new Map<string, Promise<string[]>>();
  const publish = async (): Promise<void> => {
    const open = tabGroups.all.flatMap(({ tabs }) => tabs).flatMap(candidateIn);
    if (open.length === 0 && results.size === 0) return;
    const namesIfMotion = async (uri: vscode.Uri): Promise<string[]> =>
      (await isMotion(uri)) ? [fileNameOf(uri)] : [];
    const current = (results = new Map(
      open.map((uri) => [uri.toString(), results.get(uri.toString()) ?? namesIfMotion(uri)]),
    ));
    const names = (await Promise.all(current.values())).flat();
    if (current === results) await vscode.commands.executeCommand('setContext', CONTEXT_KEY, names);
  };
  const update = (): void =>
    void publish().catch((error: unknown) => logFailure('Recognizing a table', error));
  update();
  return vscode.Disposable.from(
    tabGroups.onDidChangeTabs(update),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => results.delete(uri.toString()) && update()),
  );
}
