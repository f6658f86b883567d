import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Overrides } from '../../core/model/clipBase';
import { Refusal } from '../../core/model/refusal';
import type { DocumentEdit } from '../../core/operations/editC3d';
import { digestSteps } from '../../platform/digest';
import { reasonOf } from '../../platform/reasonOf';
import { runInTurns } from '../../platform/turns';
import { confirm } from '../dialogs';
import { fileNameOf, folderOf, isSameUri } from '../documents/uris';
import { isFileNotFound, watchFile } from '../files/fileStats';
import { makePrivateFolder, writeWholeFile } from '../files/writeWholeFile';
import { logFailure } from '../log';
import { notify } from '../notify';
import type { OverrideStore } from '../viewer/overrideStore';
import { CHANGED_MEANWHILE } from '../viewer/viewerSession';
import { decodeBackup, encodeBackup } from './backupFormat';
import { type C3dState, editorOf, readDisk, remakerOf, stateOf } from './c3dState';
import type { OriginalKeeper } from './originalKeeper';
import { type Version, versionFrom, Versions } from './versions';

export interface EditOutcome {
  readonly changed: boolean;
  readonly notes: readonly string[];
}

interface DocumentServices {
  readonly overrides: OverrideStore;
  readonly originals: OriginalKeeper;
}

export type DocumentEvent =
  | vscode.CustomDocumentEditEvent<C3dDocument>
  | vscode.CustomDocumentContentChangeEvent<C3dDocument>;

/**
 * One open C3D file, shared by its editors. VS Code owns the undo stack and offers no way to clear it, so the
 * document has a version for each position in that stack, and reading the disk replaces the one at the saved
 * position. Undo and redo then stay in step with the dirty flag, whatever happened in between.
 */
export class C3dDocument implements vscode.CustomDocument {
  private current: C3dState = { kind: 'loading' };
  private readonly versions = new Versions();
  private readonly stack: (Version | undefined)[] = [undefined];
  private position = 0;
  private savedPosition = 0;
  /** The file as last read or written. After a restore, its digest alone is known. */
  private disk: { readonly version?: Version; readonly digest?: string } = {};
  /** The digest of the change on disk that the user was last notified of. */
  private warnedDigest?: string;
  private undoCount = 0;
  /** Runs one task at a time, so that a save, an edit and a change on disk never interleave. */
  private readonly inTurn = pLimit(1);
  /** The position at which subject details were removed, until a save has warned that the original has them. */
  private removalPosition?: number;
  isDisposed = false;
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly disposal = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  readonly onDidChange = this.changes.event;
  readonly onDidDispose = this.disposal.event;

  constructor(
    readonly uri: vscode.Uri,
    private readonly services: DocumentServices,
    private readonly notifyEditor: (event: DocumentEvent) => void,
    /** The backup to start from, until a save or a revert makes it needless. */
    private restoredFrom?: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      watchFile(uri, () => void this.reload()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('mocap.c3d.encoding', uri) && this.current.kind === 'read')
          void this.inTurn(() => this.showVersion());
      }),
      this.changes,
      this.disposal,
    );
    void this.inTurn(() => (restoredFrom ? this.restore(restoredFrom) : this.followDisk()));
  }

  get state(): C3dState {
    return this.current;
  }

  get hasUnsavedEdits(): boolean {
    return this.version !== this.disk.version;
  }

  /** The user's rate, unit and up axis, by which edits count. */
  get overrides(): Overrides {
    return this.services.overrides.get(this.uri);
  }

  /** The state once all that was asked for is done. */
  settled(): Promise<C3dState> {
    return this.inTurn(() => this.current);
  }

  /** Takes up what is on disk, unless there are unsaved edits. What goes wrong becomes the state. */
  reload(): Promise<void> {
    return this.inTurn(() => this.followDisk());
  }

  /** Makes one undo step. `basis` is the state that the edits' indices refer to. Throws `Refusal`. */
  edit(label: string, edits: readonly DocumentEdit[], basis: C3dState): Promise<EditOutcome> {
    const { undoCount } = this;
    return this.inTurn(async () => {
      await afterSaveIsReported();
      const { current: state, version } = this;
      if (state !== basis || this.isDisposed) throw new Refusal('edit', CHANGED_MEANWHILE);
      if (state.kind !== 'read' || !state.file || !version)
        throw new Refusal('edit', t`There is no trial to edit.`);
      this.refuseReadOnly();
      const { bytes: before, encoding } = state.file;
      const edit = editorOf(edits, encoding, this.overrides);
      const { bytes, notes } = await edit(before);
      if (bytes === before) return { changed: false, notes };
      const edited = await stateOf(this.uri, bytes);
      // An undo or redo while the worker ran has moved VS Code's stack from under this edit.
      if (this.isDisposed || this.undoCount !== undoCount) throw new Refusal('edit', CHANGED_MEANWHILE);
      this.push(label, this.versions.derive(version, remakerOf(edit), bytes));
      if (edits.some(({ kind }) => kind === 'removeSubjectDetails')) this.removalPosition = this.position;
      this.setState(edited);
      return { changed: true, notes };
    });
  }

  /** Puts other content in place of the whole file, as one undo step. False if it is the same. */
  replace(label: string, bytes: Uint8Array): Promise<boolean> {
    return this.inTurn(async () => {
      await afterSaveIsReported();
      this.refuseReadOnly();
      if (this.current.kind === 'unrestored' || this.isDisposed) throw new Refusal('edit', CHANGED_MEANWHILE);
      const digestOf = (content: Uint8Array): Promise<string> => runInTurns(digestSteps(content));
      if (this.current.kind === 'read' && (await digestOf(await this.bytes())) === (await digestOf(bytes)))
        return false;
      this.push(label, versionFrom(bytes));
      this.removalPosition = undefined;
      await this.showVersion();
      return true;
    });
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      const digest = await this.write(this.uri);
      this.disk = { version: this.version, digest };
      this.savedPosition = this.position;
      this.dropRestoredBackup();
    });
  }

  saveAs(destination: vscode.Uri): Promise<void> {
    if (isSameUri(destination, this.uri)) return this.save();
    return this.inTurn(async () => void (await this.write(destination)));
  }

  revert(): Promise<void> {
    return this.inTurn(async () => {
      this.position = Math.min(this.savedPosition, this.stack.length - 1);
      this.stack.length = this.position + 1;
      this.stack[this.position] = undefined;
      this.disk = {};
      this.removalPosition = undefined;
      // One that could not be read stays, for a rescue by hand.
      if (this.current.kind === 'unrestored') this.restoredFrom = undefined;
      this.current = { kind: 'loading' };
      this.dropRestoredBackup();
      await this.followDisk();
    });
  }

  backUp(destination: vscode.Uri): Promise<vscode.CustomDocumentBackup> {
    return this.inTurn(async () => {
      if (this.current.kind === 'unrestored') return { id: this.current.backup.toString(), delete: () => {} };
      const stored = await runInTurns(
        encodeBackup({ bytes: await this.bytes(), diskDigest: this.disk.digest }),
      );
      await makePrivateFolder(folderOf(destination));
      await writeWholeFile(destination, stored, [this.uri]);
      return { id: destination.toString(), delete: () => deleteBackup(destination) };
    });
  }

  dispose(): void {
    this.isDisposed = true;
    this.disposal.fire();
    this.subscriptions.dispose();
  }

  private get version(): Version | undefined {
    return this.stack[this.position];
  }

  private setState(state: C3dState): void {
    this.current = state;
    this.changes.fire();
  }

  private async bytes(): Promise<Uint8Array> {
    if (!this.version) throw new Error(t`There is nothing to save: the trial could not be read.`);
    return this.versions.bytesOf(this.version);
  }

  private refuseReadOnly(): void {
    if (vscode.workspace.fs.isWritableFileSystem(this.uri.scheme) === false)
      throw new Refusal('edit', t`This file is on a read-only file system.`);
  }

  /** Writes the current version, having kept the capture that it replaces. Gives its digest. */
  private async write(target: vscode.Uri): Promise<string> {
    const bytes = await this.bytes();
    const digest = await runInTurns(digestSteps(bytes));
    const isOwn = target === this.uri;
    const found = await readDisk(target);
    if (found.kind === 'inaccessible') throw new Error(found.reason);
    if (found.kind === 'bytes') {
      if (found.digest === digest) return digest;
      if (isOwn && found.digest !== this.disk.digest) await confirmOverwrite(target);
      await this.services.originals.keep(target, found, digest);
    }
    await writeWholeFile(target, bytes, isOwn ? [] : [this.uri]);
    if (this.removalPosition !== undefined && this.position >= this.removalPosition) {
      this.removalPosition = undefined;
      void this.services.originals.offerDiscarding(target, digest);
    }
    return digest;
  }

  private async showVersion(): Promise<void> {
    if (!this.version) return this.followDisk();
    try {
      this.setState(await stateOf(this.uri, await this.bytes()));
    } catch (error) {
      this.setState({ kind: 'failed', error });
    }
  }

  private push(label: string, version: Version): void {
    this.stack.length = this.position + 1;
    if ((this.removalPosition ?? 0) > this.position) this.removalPosition = undefined;
    const position = (this.position = this.stack.push(version) - 1);
    this.notifyEditor({
      document: this,
      label,
      undo: () => this.moveTo(position - 1),
      redo: () => this.moveTo(position),
    });
    // VS Code calls a document clean at the saved position even when no undo leads to the saved content any
    // more: after a restore, or an edit in place of saved ones. A content change keeps it dirty until saved.
    if (this.restoredFrom || this.savedPosition >= position) this.notifyEditor({ document: this });
  }

  private moveTo(position: number): Promise<void> {
    this.undoCount++;
    return this.inTurn(async () => {
      this.position = position;
      await this.showVersion();
      // The disk may have changed under the edits that are now undone.
      if (this.version === this.disk.version) await this.followDisk();
    });
  }

  private async followDisk(): Promise<void> {
    if (this.current.kind === 'unrestored') return;
    const found = await readDisk(this.uri);
    const { hasUnsavedEdits } = this;
    if (found.kind !== 'bytes') return hasUnsavedEdits ? undefined : this.setState(found);
    const { digest } = found;
    if (digest === this.disk.digest) return this.current.kind === 'read' ? undefined : this.showVersion();
    if (hasUnsavedEdits) return this.warnOfChange(digest);
    const version = (this.stack[this.position] = versionFrom(found.bytes));
    this.disk = { version, digest };
    await this.showVersion();
  }

  private warnOfChange(digest: string): void {
    if (digest === this.warnedDigest || this.isDisposed) return;
    this.warnedDigest = digest;
    notify(
      'warning',
      t`${fileNameOf(this.uri)} changed on disk. Your unsaved edits are kept; Revert File loads the new file.`,
    );
  }

  private async restore(backup: vscode.Uri): Promise<void> {
    try {
      const { bytes, diskDigest } = await runInTurns(
        decodeBackup(await vscode.workspace.fs.readFile(backup)),
      );
      this.stack[0] = versionFrom(bytes);
      this.disk = { digest: diskDigest };
    } catch (error) {
      return this.setState({ kind: 'unrestored', backup, reason: reasonOf(error) });
    }
    await this.showVersion();
    await this.followDisk();
  }

  /** VS Code deletes just the backups that were made since the document was opened. */
  private dropRestoredBackup(): void {
    if (this.restoredFrom) deleteBackup(this.restoredFrom);
    this.restoredFrom = undefined;
  }
}

/** Throws unless the user agrees: a save that returns counts as done. */
async function confirmOverwrite(uri: vscode.Uri): Promise<void> {
  const message = t`${fileNameOf(uri)} changed on disk since you began editing it.`;
  const detail = t`Overwriting loses that change. To keep both, cancel and use Save As.`;
  if (!(await confirm(message, detail, t`Overwrite`)))
    throw new Error(t`The file changed on disk, and was left as it is.`);
}

/** VS Code must get the end of a save before the next edit, or it counts that edit as saved. */
function afterSaveIsReported(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

function deleteBackup(uri: vscode.Uri): void {
  vscode.workspace.fs.delete(uri).then(undefined, (error: unknown) => {
    if (!isFileNotFound(error)) logFailure('Deleting a backup', error);
  });
}
