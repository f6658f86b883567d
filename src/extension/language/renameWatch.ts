import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import { nameList, quoted } from '../../core/formats/text/phrases';
import { isTextModel } from '../../core/formats/text/textModel';
import type { PairedFile } from '../documents/pairedMotions';
import { readSkeletonFile } from '../documents/skeletonFile';
import { takeSnapshot } from '../documents/snapshot';
import { fileNameOf, isSameUri } from '../documents/uris';
import { logFailure } from '../log';
import { ask } from '../notify';
import { UndoneSaves } from './undoneSaves';

/** An undo or a Close All reaches its files one after another. */
const SETTLE_MILLISECONDS = 500;
const MAX_REMEMBERED = 20;

export interface BoneRename {
  readonly skeleton: PairedFile;
  /** Those that the rename edits. */
  readonly motions: readonly PairedFile[];
  readonly jointIndex: number;
  readonly names: readonly [before: string, after: string];
}

function involves({ skeleton, motions }: BoneRename, uri: vscode.Uri): boolean {
  return [skeleton, ...motions].some((file) => isSameUri(file.uri, uri));
}

/**
 * Warns when the files of a bone's rename come to disagree. An undo can miss one: VS Code forgets the history of a large closed
 * file, and changes can be discarded file by file. A closed motion has no problems listed, so nothing else would show it.
 */
export class RenameWatch implements vscode.Disposable {
  private readonly renames: BoneRename[] = [];
  private readonly due = new Set<BoneRename>();
  /** Each rename's last warning, which is not repeated. */
  private readonly warnings = new WeakMap<BoneRename, string | undefined>();
  private readonly stop = new vscode.CancellationTokenSource();
  private readonly saves = new UndoneSaves((uri) => this.renames.some((rename) => involves(rename, uri)));
  private readonly subscriptions: vscode.Disposable;
  private timer?: ReturnType<typeof setTimeout>;

  constructor() {
    const { workspace } = vscode;
    const dirty = new WeakSet<vscode.TextDocument>();
    this.subscriptions = vscode.Disposable.from(
      this.saves,
      workspace.onDidSaveTextDocument((document) => dirty.delete(document)),
      workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
        if (document.isDirty) dirty.add(document);
        const isReverted = contentChanges.length > 0 && !document.isDirty && dirty.delete(document);
        if (reason !== undefined || isReverted) this.schedule(document.uri);
      }),
      workspace.onDidCloseTextDocument((document) => dirty.has(document) && this.schedule(document.uri)),
    );
  }

  add(rename: BoneRename): void {
    if (this.renames.push(rename) > MAX_REMEMBERED) this.renames.shift();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.stop.cancel();
    this.subscriptions.dispose();
  }

  private schedule(uri: vscode.Uri): void {
    const touched = this.renames.filter((rename) => involves(rename, uri));
    if (touched.length === 0) return;
    for (const rename of touched) this.due.add(rename);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.checkDue(), SETTLE_MILLISECONDS);
  }

  private async checkDue(): Promise<void> {
    await this.saves.settled();
    for (const rename of this.due) {
      this.due.delete(rename);
      await this.check(rename).catch((error: unknown) => logFailure('Checking a rename', error));
    }
  }

  private async check(rename: BoneRename): Promise<void> {
    const { clip } = await readSkeletonFile(rename.skeleton.uri, rename.skeleton.format);
    const name = clip.skeleton.joints.at(rename.jointIndex)?.name ?? '';
    const other = rename.names.find((candidate) => candidate !== name);
    if (other === undefined || !rename.names.includes(name)) return;
    const left: vscode.Uri[] = [];
    for (const { uri, format } of rename.motions) {
      // A file that has been deleted, or is being typed in, is no concern of the rename.
      const file = await takeSnapshot(uri, format, this.stop.token, clip).catch(() => undefined);
      const findings = file && isTextModel(file.model) ? file.model.findings : [];
      const hasOther = findings.some(
        ({ code, cause }) => code === 'unknown-bone' && cause.toLowerCase() === other.toLowerCase(),
      );
      if (hasOther) left.push(uri);
    }
    const message = t`The bone is ${quoted(name)} in ${fileNameOf(rename.skeleton.uri)}, but ${quoted(other)} in ${nameList(left.map(fileNameOf))}.`;
    const isNew = left.length > 0 && this.warnings.get(rename) !== message;
    this.warnings.set(rename, left.length > 0 ? message : undefined);
    if (isNew) void offerToOpen(message, left[0]);
  }
}

async function offerToOpen(message: string, uri: vscode.Uri): Promise<void> {
  if (await ask('warning', message, { title: t`Open ${fileNameOf(uri)}` }))
    await vscode.window.showTextDocument(uri);
}
