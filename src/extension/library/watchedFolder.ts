import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isSidecar, readerFor } from '../../core/formats';
import { reasonOf } from '../../platform/reasonOf';
import type { ScanJob, ScanResult } from '../../app/scanJob';
import { isHiddenName } from '../../platform/walkFolder';
import type { ScanStatus } from '../../protocol/library';
import { onDidChangeBodyModel } from '../files/bodyModel';
import { isFileNotFound, typeOf } from '../files/fileStats';
import { logFailure } from '../log';
import type { ViewerContext } from '../viewer/viewerContext';
import { FolderScanner } from './folderScanner';

/** A file that is being written changes many times. */
const SETTLE_MILLISECONDS = 300;

type Wanted = 'row' | 'problems';

/** The row or the problems of each file below a folder: scanned once, then kept in step with the disk. */
export class WatchedFolder<Kind extends Wanted> implements vscode.Disposable {
  /** By path. */
  readonly found = new Map<string, NonNullable<ScanResult[Kind]>>();
  readonly scanner: FolderScanner;
  status: ScanStatus = { state: 'reading' };
  private scanning = new AbortController();
  /** Read since the scan began, which may still hold an earlier reading of them. */
  private readonly refreshed = new Set<string>();
  /** Whether each was created, as a folder that is moved in reports none of its files. */
  private readonly stale = new Map<string, { isNew: boolean }>();
  private refreshing?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: vscode.Disposable;

  /** `onChange` gets the path of a file that came, changed or went, and none for a change of status. */
  constructor(
    readonly folder: vscode.Uri,
    private readonly wanted: Kind,
    context: ViewerContext,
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
      // Watchers miss excluded folders and some network drives.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => changed(uri)),
      // A choice for a folder, like the body model, bears on its files, so the folder is read as if it were new.
      context.overrides.onDidChange((uri) => this.markStale(uri, true)),
      onDidChangeBodyModel(folder, () => this.markStale(folder, true)),
      context.pairings.onDidChoose(changed),
    );
  }

  /** Starts from nothing. Resolves at the end or, at once, when cancelled. */
  async scan(): Promise<void> {
    this.scanning.abort();
    const { signal } = (this.scanning = new AbortController());
    this.found.clear();
    this.refreshed.clear();
    this.setStatus({ state: 'reading' });
    try {
      await vscode.workspace.fs.readDirectory(this.folder);
      const readAll = (wanted: ScanJob['wanted']): Promise<number> =>
        this.scanner.readAll(wanted, this.folder, signal, (path, result) => {
          if (!this.refreshed.has(path)) this.put(path, result);
        });
      if (this.wanted === 'row') {
        // Measuring takes most of the time, so the whole folder is listed first.
        await readAll('listing');
        if (signal.aborted) return;
        this.setStatus({ state: 'reading', isListed: true });
      }
      const passedOverCount = await readAll(this.wanted);
      if (!signal.aborted) this.setStatus({ state: 'done', passedOverCount });
    } catch (error) {
      const message = isFileNotFound(error) ? t`It was deleted or moved.` : reasonOf(error);
      if (!signal.aborted) this.setStatus({ state: 'failed', message });
    }
  }

  cancel(): void {
    if (this.status.state !== 'reading') return;
    this.scanning.abort();
    this.setStatus({ ...this.status, state: 'cancelled' });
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

  private put(path: string, result: ScanResult): void {
    const found = result[this.wanted];
    if (found) this.found.set(path, found);
    if (found || this.found.delete(path)) this.onChange(path);
  }

  private markStale(uri: vscode.Uri, isNew: boolean): void {
    const path = this.scanner.pathOf(uri);
    if (!path || (path !== '.' && path.split('/').some(isHiddenName))) return;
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
    if (type === vscode.FileType.Directory) {
      if (isNew) await this.scanner.readAll(this.wanted, uri, this.scanning.signal, this.put.bind(this));
      return;
    }
    // A folder that is deleted reports none of its files either.
    if (type === undefined && !this.found.has(path))
      this.markAll((other) => path === '.' || other.startsWith(`${path}/`));
    if (isSidecar(readerFor(path))) this.markAll((other) => readerFor(other)?.sidecar !== undefined);
    const result = await this.scanner.read(this.wanted, path);
    if (this.status.state === 'reading') this.refreshed.add(path);
    if (!this.scanner.isDisposed) this.put(path, result);
  }

  private markAll(isStale: (path: string) => boolean): void {
    for (const path of this.found.keys()) if (isStale(path)) this.stale.set(path, { isNew: false });
  }
}
