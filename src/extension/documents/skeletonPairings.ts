import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import type { Format } from '../../core/formats/format';
import { logFailure } from '../log';
import { formatOf } from './languages';
import { findPairedMotions, type PairedFile } from './pairedMotions';
import type { SkeletonChoices } from './skeletonChoices';
import { readSkeletonFile, searchSkeleton, SKELETON_GLOB, type SkeletonFile } from './skeletonFile';
import { fileNameOf, folderOf, hasFolder, isSameUri } from './uris';

/** Keystrokes and file events come in bursts. */
const SETTLE_MILLISECONDS = 60;

export interface Pairing extends SkeletonFile {
  /** Why this file, as plain text for the user. */
  readonly reason: string;
  readonly isChosen: boolean;
}

interface Entry {
  pairing: Promise<Pairing | undefined>;
  /** The file of the last pairing that was settled. */
  skeletonUri?: vscode.Uri;
  watchers?: vscode.Disposable;
  timer?: ReturnType<typeof setTimeout>;
}

/** Pairs each open motion with its skeleton file, and keeps up as files are edited, created and deleted. */
export class SkeletonPairings implements vscode.Disposable {
  private readonly entries = new Map<vscode.TextDocument, Entry>();
  private readonly changes = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly choosings = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;
  /** Fires with a motion document whose skeleton is another file, or has another text. */
  readonly onDidChange = this.changes.event;
  /** Fires with a motion file, open or not, for which the user has made or dropped a choice. */
  readonly onDidChoose = this.choosings.event;

  constructor(private readonly choices: SkeletonChoices) {
    const { workspace, window } = vscode;
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      this.choosings,
      this.watch(`**/${SKELETON_GLOB}`),
      workspace.onDidChangeTextDocument(({ document }) => this.scheduleUsersOf(document.uri)),
      // Closing drops unsaved edits.
      workspace.onDidCloseTextDocument(({ uri }) => this.scheduleUsersOf(uri)),
      workspace.onDidRenameFiles(() => this.scheduleAll()),
      // Watchers miss excluded folders, some network drives, and the files in a folder that moves.
      window.onDidChangeActiveTextEditor((editor) => editor && this.schedule(editor.document)),
    );
  }

  /** The document's pairing, which is kept up to date from now until `release`. */
  of(document: vscode.TextDocument): Promise<Pairing | undefined> {
    let entry = this.entries.get(document);
    if (!entry) {
      entry = { pairing: this.pair(document) };
      this.entries.set(document, entry);
    }
    return entry.pairing;
  }

  /** The pairing of a file that need not be open, as it is now. */
  find(motion: vscode.Uri): Promise<Pairing | undefined> {
    return resolvePairing(motion, this.choices.get(motion));
  }

  release(document: vscode.TextDocument): void {
    const entry = this.entries.get(document);
    if (!entry) return;
    clearTimeout(entry.timer);
    entry.watchers?.dispose();
    this.entries.delete(document);
    // The next untitled document takes the same name.
    if (document.isUntitled) void this.choices.set(document.uri, undefined);
  }

  /** Remembers a skeleton for a motion file, open or not; undefined goes back to searching. */
  async choose(motion: vscode.Uri, skeleton: vscode.Uri | undefined): Promise<void> {
    await this.choices.set(motion, skeleton);
    this.choosings.fire(motion);
    const document = [...this.entries.keys()].find(({ uri }) => isSameUri(uri, motion));
    if (document) await this.refresh(document);
  }

  /** The motion files, open or not, that use a skeleton. */
  motionsOf(skeleton: vscode.Uri, format: Format): Promise<PairedFile[]> {
    return findPairedMotions(skeleton, format, this.choices);
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const document of this.entries.keys()) this.release(document);
  }

  private scheduleAll(): void {
    for (const document of this.entries.keys()) this.schedule(document);
  }

  private scheduleUsersOf(skeleton: vscode.Uri): void {
    for (const [document, entry] of this.entries) {
      if (isSameUri(entry.skeletonUri, skeleton)) this.schedule(document);
    }
  }

  private schedule(document: vscode.TextDocument): void {
    const entry = this.entries.get(document);
    if (!entry) return;
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => void this.refresh(document), SETTLE_MILLISECONDS);
  }

  /** Refreshes queue behind each other, so a slow one cannot overwrite a newer result. */
  private async refresh(document: vscode.TextDocument): Promise<void> {
    const entry = this.entries.get(document);
    if (!entry) return;
    const earlier = entry.pairing;
    entry.pairing = earlier.then(() => this.pair(document));
    const [before, after] = await Promise.all([earlier, entry.pairing]);
    const isSame =
      isSameUri(before?.uri, after?.uri) && before?.text === after?.text && before?.reason === after?.reason;
    if (!isSame) this.changes.fire(document);
  }

  private async pair(document: vscode.TextDocument): Promise<Pairing | undefined> {
    const chosen = this.choices.get(document.uri);
    const pairing = await resolvePairing(document.uri, chosen);
    const entry = this.entries.get(document);
    if (entry && !(entry.watchers && isSameUri(entry.skeletonUri, pairing?.uri))) {
      entry.skeletonUri = pairing?.uri;
      entry.watchers?.dispose();
      entry.watchers = this.watchBeside([document.uri, pairing?.uri, chosen]);
    }
    return pairing;
  }

  /** The workspace's watcher does not reach folders outside it. */
  private watchBeside(files: readonly (vscode.Uri | undefined)[]): vscode.Disposable {
    const outside = files.flatMap((uri) =>
      uri && hasFolder(uri) && !vscode.workspace.getWorkspaceFolder(uri) ? [folderOf(uri)] : [],
    );
    const folders = new Map(outside.map((folder) => [folder.toString(), folder]));
    return vscode.Disposable.from(
      ...[...folders.values()].map((folder) => this.watch(new vscode.RelativePattern(folder, SKELETON_GLOB))),
    );
  }

  private watch(pattern: vscode.GlobPattern): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    return vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(() => this.scheduleAll()),
      watcher.onDidDelete(() => this.scheduleAll()),
      watcher.onDidChange((uri) => this.scheduleUsersOf(uri)),
    );
  }
}

/** A choice that cannot be read stays remembered, and the search stands in until it is back. */
async function resolvePairing(
  motion: vscode.Uri,
  chosen: vscode.Uri | undefined,
): Promise<Pairing | undefined> {
  const format = formatOf(motion)?.sidecar?.format;
  if (!format) return undefined;
  const choice = chosen && (await readSkeletonFile(chosen, format).catch(() => undefined));
  if (choice) return { ...choice, reason: t`chosen by you`, isChosen: true };
  try {
    const found = await searchSkeleton(motion);
    if (!found) return undefined;
    const lost = chosen ? t`; your choice, ${fileNameOf(chosen)}, cannot be read` : '';
    return { ...(await readSkeletonFile(found.uri, format)), reason: found.reason + lost, isChosen: false };
  } catch (error) {
    logFailure(`Reading the skeleton of ${motion.toString(true)}`, error);
    return undefined;
  }
}
