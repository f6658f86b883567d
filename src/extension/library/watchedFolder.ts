import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isSidecar, readerFor } from '../../core/formats';
import { createSkeletonSearch, isClipName } from '../../platform/clipLoader';
import { coreCount } from '../../platform/node/threads';
import { reasonOf } from '../../platform/reasonOf';
import { failedScan, type ScanJob, type ScanResult, type ScanSource } from '../../platform/scanJob';
import { isHiddenName, walkFolder } from '../../platform/walkFolder';
import { type JobOptions, WorkerPool } from '../../platform/workerPool';
import type { ScanStatus } from '../../protocol/library';
import { SkeletonChoices } from '../documents/skeletonChoices';
import { bodyModelFor, onDidChangeBodyModel } from '../files/bodyModel';
import { isFile, isFileNotFound, typeOf } from '../files/fileStats';
import { diskOf, encodingOf, serveFiles, uriFiles, walkedFiles } from '../files/uriFiles';
import { logFailure } from '../log';
import { severityChoices } from '../problemList';
import type { ViewerContext } from '../viewer/viewerContext';
import type { WorkerFunctions } from '../worker/functions';

/** A core stays free for the editor. With at least two workers, one long file does not hold up the rest. */
const SCAN_WORKERS = Math.max(2, Math.min(4, coreCount() - 1));

/** Half of what V8 would let a clip's garbage fill. With less, it collects so often that a scan slows. */
const YOUNG_GENERATION_MEGABYTES = 24;

type SkeletonSearch = (motion: vscode.Uri) => Promise<vscode.Uri | undefined>;

async function sourceOf(uri: vscode.Uri): Promise<ScanSource> {
  return diskOf(uri) ? { path: uri.fsPath } : { path: uri.path, bytes: await uriFiles.readBytes(uri) };
}

/** Reads the motion files below a folder, as saved, on worker threads. Nothing rejects for a bad file. */
export class FolderScanner implements vscode.Disposable {
  isDisposed = false;
  private readonly pool = new WorkerPool<WorkerFunctions>({
    size: SCAN_WORKERS,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
  });
  private readonly choices: SkeletonChoices;

  constructor(
    private readonly folder: vscode.Uri,
    private readonly context: Pick<ViewerContext, 'extension' | 'overrides'>,
  ) {
    this.choices = new SkeletonChoices(context.extension.workspaceState);
  }

  uriOf(path: string): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, path);
  }

  /** The `path` that a file's row has; undefined outside the folder. */
  pathOf(uri: vscode.Uri): string | undefined {
    // `toString` evens out the case of a drive letter, which `path` keeps.
    if (!`${uri.toString()}/`.startsWith(this.folder.toString().replace(/\/?$/, '/'))) return undefined;
    return uri.path.slice(this.folder.path.replace(/\/?$/, '/').length) || '.';
  }

  dispose(): void {
    this.isDisposed = true;
    this.pool.dispose();
  }

  /**
   * Gives each result as it is read, in no set order. Resolves with how many files it left out: those of other
   * types, and those that hold no motion.
   */
  async readAll(
    wanted: ScanJob['wanted'],
    below: vscode.Uri,
    signal: AbortSignal,
    onResult: (path: string, result: ScanResult) => void,
  ): Promise<number> {
    this.pool.warmUp();
    const search = createSkeletonSearch(walkedFiles);
    let passedOverCount = 0;
    const found = walkFolder(walkedFiles, below, ({ path }) => {
      // Accepting everything after an abort brings the walk back here, where it ends.
      if (signal.aborted || isClipName(path)) return true;
      passedOverCount++;
      return false;
    });
    const lane = async (): Promise<void> => {
      for await (const { file, failure } of found) {
        const path = this.pathOf(file) ?? file.path;
        const result = failure
          ? failedScan(path, failure, 'folder')
          : await this.run(wanted, file, search, { signal });
        if (signal.aborted) return;
        if (!result.row && !result.problems) passedOverCount++;
        onResult(path, result);
      }
    };
    // With twice as many lanes as workers, a worker's next file is found by the time it is free.
    await Promise.all(Array.from({ length: 2 * SCAN_WORKERS }, lane));
    return passedOverCount;
  }

  /** One file afresh, ahead of the queue. The result is empty if it is gone or no clip. */
  async read(wanted: ScanJob['wanted'], path: string): Promise<ScanResult> {
    const uri = this.uriOf(path);
    if (!isClipName(path) || !(await isFile(uri))) return {};
    return this.run(wanted, uri, createSkeletonSearch(walkedFiles), { isUrgent: true });
  }

  private run(
    wanted: ScanJob['wanted'],
    uri: vscode.Uri,
    search: SkeletonSearch,
    options: JobOptions,
  ): Promise<ScanResult> {
    const rowPath = this.pathOf(uri) ?? uri.path;
    const { overrides } = this.context;
    const model = readerFor(uri.path)?.stores.bodyParameters && bodyModelFor(uri);
    const isOnDisk = [uri, model ?? uri].every(diskOf);
    const prepare = async (): Promise<ScanJob> => {
      const chosen = readerFor(uri.path)?.sidecar ? this.choices.get(uri) : undefined;
      const skeleton = chosen && (await isFile(chosen)) ? chosen : await search(uri);

      return {
        wanted,
        rowPath,
        file: await sourceOf(uri),
        skeleton: skeleton && (await sourceOf(skeleton)),
        bodyModel: isOnDisk ? model?.fsPath : model?.path,
        isCandidate: true,
        encoding: encodingOf(uri),
        overrides: { ...overrides.get(uri), arrayChoice: overrides.arrayFor(uri) },
        // A setting's value is a proxy, which cannot be sent to a thread.
        severities: { ...severityChoices(uri) },
      };
    };
    return this.pool
      .run(
        async (worker) => worker.scanFile(await prepare(), isOnDisk ? undefined : serveFiles(uri, model)),
        options,
      )
      .catch((error: unknown) => failedScan(rowPath, error));
  }
}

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
    if (type === undefined && !this.found.has(path)) this.markAll((other) => other.startsWith(`${path}/`));
    if (isSidecar(readerFor(path))) this.markAll((other) => readerFor(other)?.sidecar !== undefined);
    const result = await this.scanner.read(this.wanted, path);
    if (this.status.state === 'reading') this.refreshed.add(path);
    if (!this.scanner.isDisposed) this.put(path, result);
  }

  private markAll(isStale: (path: string) => boolean): void {
    for (const path of this.found.keys()) if (isStale(path)) this.stale.set(path, { isNew: false });
  }
}
