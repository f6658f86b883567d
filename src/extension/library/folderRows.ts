import * as vscode from 'vscode';
import type { ClipRow } from '../../core/audit/clipRow';
import { formatById, isSidecar, readerFor } from '../../core/formats';
import { reasonOf } from '../../platform/reasonOf';
import { isHiddenName } from '../../platform/walkFolder';
import type { ScanStatus } from '../../protocol/library';
import { isFileNotFound, typeOf } from '../files/fileStats';
import { logFailure } from '../log';
import type { ViewerContext } from '../viewer/viewerContext';
import { FolderScanner } from './folderScanner';

/** A file that is being written changes many times. */
const SETTLE_MILLISECONDS = 300;

/** A folder's rows by path: scanned once, then kept in step with the disk. */
export class FolderRows implements vscode.Disposable {
  readonly rows = new Map<string, ClipRow>();
  readonly scanner: FolderScanner;
  status: ScanStatus = { state: 'reading' };
  private scanning = new AbortController();
  /** Read since the scan began, which may still hold an earlier reading of them. */
  private readonly refreshed = new Set<string>();
  /** Whether each was created, as a folder that is moved in reports none of its files. */
  private readonly stale = new Map<string, { isNew: boolean }>();
  private refreshing?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: vscode.Disposable;

  /** `onChange` gets the path of a row that came, changed or went, and none for a change of status. */
  constructor(
    private readonly folder: vscode.Uri,
    private readonly context: ViewerContext,
    private readonly onChange: (path?: string) => void,
  ) {
    this.scanner = new FolderScanner(folder, context);
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '**/*'));
    const changed = (uri: vscode.Uri): void => this.markStale(uri, false);
    this.subscriptions = vscode.Disposable.from(
      this.scanner,
      watcher,
      watcher.onDidCreate((uri) => this.markStale(uri, true)),
      watcher.onDidChange(changed),
      watcher.onDidDelete(changed),
      context.overrides.onDidChange(changed),
      context.pairings.onDidChoose(changed),
    );
  }

  /** Starts from no rows. */
  async scan(): Promise<void> {
    this.scanning.abort();
    const { signal } = (this.scanning = new AbortController());
    this.rows.clear();
    this.refreshed.clear();
    this.setStatus({ state: 'reading' });
    try {
      await vscode.workspace.fs.readDirectory(this.folder);
      await this.scanner.scan((row) => {
        if (!signal.aborted && !this.refreshed.has(row.path)) this.put(row);
      }, signal);
      if (!signal.aborted) this.setStatus({ state: 'done', passedOverCount: this.scanner.passedOverCount });
    } catch (error) {
      const message = isFileNotFound(error) ? vscode.l10n.t('It was deleted or moved.') : reasonOf(error);
      if (!signal.aborted) this.setStatus({ state: 'failed', message });
    }
  }

  cancel(): void {
    if (this.status.state !== 'reading') return;
    this.scanning.abort();
    this.setStatus({ state: 'cancelled' });
  }

  dispose(): void {
    this.scanning.abort();
    this.stale.clear();
    clearTimeout(this.refreshing);
    this.subscriptions.dispose();
  }

  private setStatus(status: ScanStatus): void {
    this.status = status;
    this.onChange();
  }

  private put(row: ClipRow): void {
    this.rows.set(row.path, row);
    this.onChange(row.path);
  }

  private markStale(uri: vscode.Uri, isNew: boolean): void {
    const path = this.scanner.pathOf(uri);
    if (!path || path.split('/').some(isHiddenName)) return;
    if (isNew || !this.stale.has(path)) this.stale.set(path, { isNew });
    this.refreshing ??= setTimeout(() => void this.refreshStale(), SETTLE_MILLISECONDS);
  }

  /** Iterating a map also visits what is added meanwhile. */
  private async refreshStale(): Promise<void> {
    for (const [path, { isNew }] of this.stale) {
      this.stale.delete(path);
      await this.refresh(path, isNew).catch((error: unknown) => logFailure(`Reading ${path} again`, error));
    }
    this.refreshing = undefined;
  }

  private async refresh(path: string, isNew: boolean): Promise<void> {
    const uri = this.scanner.uriOf(path);
    const type = await typeOf(uri);
    if (type === vscode.FileType.Directory) return isNew ? this.addFolder(path) : undefined;
    // A folder that is deleted reports none of its files either.
    if (type === undefined && !this.rows.has(path)) this.markRows((row) => row.path.startsWith(`${path}/`));
    if (isSidecar(readerFor(path))) this.markRows(({ format }) => formatById(format)?.sidecar !== undefined);
    const row = type === undefined ? undefined : await this.scanner.read(uri);
    if (this.status.state === 'reading') this.refreshed.add(path);
    if (row) this.put(row);
    else if (this.rows.delete(path)) this.onChange(path);
  }

  private markRows(isStale: (row: ClipRow) => boolean): void {
    for (const row of this.rows.values()) if (isStale(row)) this.stale.set(row.path, { isNew: false });
  }

  private async addFolder(path: string): Promise<void> {
    const scanner = new FolderScanner(this.scanner.uriOf(path), this.context);
    try {
      await scanner.scan((row) => this.put({ ...row, path: `${path}/${row.path}` }), this.scanning.signal);
    } finally {
      scanner.dispose();
    }
  }
}
