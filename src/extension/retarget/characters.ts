import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { requireClip } from '../../app/open';
import { extensionsOf, READABLE, readerFor } from '../../core/formats';
import type { Clip } from '../../core/model/clip';
import { Refusal } from '../../core/model/refusal';
import { reasonOf } from '../../platform/reasonOf';
import { Analyst } from '../analysts';
import { findChoices, inBothCases, plainLabel } from '../dialogs';
import { compareNames, fileNameOf, folderOf, isSameUri, namesBeside, siblingOf } from '../documents/uris';
import type { Current } from '../export/converter';
import { type ClipSource, SavedFile } from '../files/clipSource';
import type { ViewerContext } from '../viewer/viewerContext';
import type { Character } from '../worker/readScene';
import { CharacterStore, SAMPLE } from './characterStore';

const SAMPLE_NAME = 'character.glb';

/** With its skin, and in its first take as on the command line. Throws `Refusal`. */
export async function readCharacter(
  uri: vscode.Uri,
  file: ClipSource,
): Promise<Pick<Current, 'clip' | 'skeleton'>> {
  try {
    const reading = await file.read({ item: 0, meshes: 'skin' });
    if (reading.failure) throw reading.failure;
    return requireClip(reading);
  } catch (error) {
    throw new Refusal('no-clip', t`${fileNameOf(uri)} could not be read. ${reasonOf(error)}`);
  }
}

export interface LoadedCharacter {
  readonly clip: Clip;
  readonly meshes?: Character;
}

/** The workspace's character. It is read once for all viewers, and again when its file changes. */
export class Characters implements vscode.Disposable {
  readonly store: CharacterStore;
  /** Keeps the character and the latest clips, so that each crosses to it once. */
  readonly analyst = new Analyst('lengthy');
  private readonly changes = new vscode.EventEmitter<void>();
  /** The choice, a map or the character's file has changed. */
  readonly onDidChange = this.changes.event;
  private held?: { readonly uri: vscode.Uri; readonly loaded: Promise<LoadedCharacter> } & vscode.Disposable;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly context: ViewerContext) {
    this.store = new CharacterStore(context.extension.workspaceState);
    this.subscriptions = vscode.Disposable.from(
      this.store,
      this.analyst,
      this.changes,
      this.store.onDidChange(() => this.changes.fire()),
      context.overrides.onDidChange((uri) => isSameUri(uri, this.held?.uri) && this.changes.fire()),
    );
  }

  uriOf(character: string): vscode.Uri {
    return character === SAMPLE
      ? vscode.Uri.joinPath(this.context.extensionUri, 'samples', SAMPLE_NAME)
      : vscode.Uri.parse(character);
  }

  /** Throws `Refusal`. */
  load(uri: vscode.Uri): Promise<LoadedCharacter> {
    if (this.held && isSameUri(this.held.uri, uri)) return this.held.loaded;
    this.release();
    const file = new SavedFile(uri, this.context);
    const watcher = file.watch(() => {
      this.release();
      this.changes.fire();
    });
    const loaded = readCharacter(uri, file).then(async ({ clip }) => ({
      clip,
      meshes: await this.analyst.run('packCharacter', [{ clip }], []),
    }));
    this.held = { uri, loaded, dispose: () => void watcher.dispose() };
    return loaded;
  }

  /** Frees the character, so that its next use reads it afresh. */
  release(): void {
    this.held?.dispose();
    this.held = undefined;
  }

  /** Gives what `uriOf` takes, or nothing if the user leaves the dialog. */
  async pick(title: string): Promise<string | undefined> {
    const last = this.store.choice?.character;
    const itemOf = (character: string): vscode.QuickPickItem & { character?: string } => {
      const uri = this.uriOf(character);
      if (character === SAMPLE) return { label: t`$(person) Sample character`, character };
      const folder = folderOf(uri);
      const isAtTop = isSameUri(folder, vscode.workspace.getWorkspaceFolder(uri)?.uri);
      const description = isAtTop ? undefined : plainLabel(vscode.workspace.asRelativePath(folder));
      return { label: plainLabel(fileNameOf(uri)), description, character };
    };
    const items = findCharacters(this.context.viewers.activeFile).then((found) => [
      ...[...new Set([last ?? SAMPLE, SAMPLE])].map(itemOf),
      { label: t`$(folder-opened) Browse…`, alwaysShow: true, character: undefined },
      ...found.filter((character) => character !== last).map(itemOf),
    ]);
    const placeHolder = t`Choose a character or a skeleton`;
    const picked = await vscode.window.showQuickPick(items, { title, placeHolder, matchOnDescription: true });
    if (!picked || picked.character) return picked?.character;
    const files = await vscode.window.showOpenDialog({
      title,
      defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
      filters: { [t`Characters and skeletons`]: inBothCases(extensionsOf(READABLE)) },
    });
    return files?.[0].toString();
  }

  dispose(): void {
    this.release();
    this.subscriptions.dispose();
  }
}

/** Those beside the motion come first. They are listed apart, as a slow or virtual workspace's search finds nothing. */
async function findCharacters(motion: vscode.Uri | undefined): Promise<string[]> {
  const extensions = inBothCases(extensionsOf(READABLE.filter(({ stores }) => stores.skin)));
  const beside = motion
    ? (await namesBeside(motion)).sort(compareNames).map((name) => siblingOf(motion, name))
    : [];
  const found = await findChoices(`**/*.{${extensions.join()}}`, '**/node_modules/**');
  const all = [...beside.filter(({ path }) => readerFor(path)?.stores.skin), ...found];
  return [...new Set(all.map(String))];
}
