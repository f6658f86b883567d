import * as vscode from 'vscode';
import { isSidecar, readerFor } from '../../core/formats';
import type { Problem } from '../../core/model/problem';
import { isClipName } from '../../platform/clipLoader';
import { logFailure } from '../log';
import type { ViewerContext } from '../viewer/viewerContext';
import { FolderProblems } from './folderProblems';
import { FolderScanner } from './folderScanner';

/** A file that is being written changes many times. */
const SETTLE_MILLISECONDS = 200;

/** Keeps the Problems list true to the files below a folder, until it is disposed. */
export class CheckedFolder implements vscode.Disposable {
  private readonly problems = new FolderProblems();
  private readonly scanner: FolderScanner;
  private readonly subscriptions: vscode.Disposable;
  /** Every AMC met: a change to any ASF may give one another skeleton. */
  private readonly motions = new Map<string, vscode.Uri>();
  private readonly stale = new Map<string, vscode.Uri>();
  private timer?: ReturnType<typeof setTimeout>;
  /** Rounds of reading again queue behind each other, so a slow one cannot overwrite a newer result. */
  private refreshed = Promise.resolve();
  private isDisposed = false;

  constructor(
    readonly folder: vscode.Uri,
    context: ViewerContext,
  ) {
    this.scanner = new FolderScanner(folder, context);
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '**'));
    this.subscriptions = vscode.Disposable.from(
      this.problems,
      this.scanner,
      watcher,
      watcher.onDidCreate((uri) => this.touch(uri)),
      watcher.onDidChange((uri) => this.touch(uri)),
      watcher.onDidDelete((uri) => this.forget(uri)),
      // Watchers miss excluded folders and some network drives.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.touch(uri)),
      context.pairings.onDidChoose((uri) => this.touch(uri)),
    );
  }

  check(onFile: (uri: vscode.Uri, problems: readonly Problem[]) => void, signal: AbortSignal): Promise<void> {
    return this.scanner.check((uri, problems) => {
      this.list(uri, problems);
      onFile(uri, problems);
    }, signal);
  }

  get passedOverCount(): number {
    return this.scanner.passedOverCount;
  }

  contains(uri: vscode.Uri): boolean {
    return this.scanner.pathOf(uri) !== undefined;
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private list(uri: vscode.Uri, problems: readonly Problem[]): void {
    if (readerFor(uri.path)?.sidecar) this.motions.set(uri.toString(), uri);
    this.problems.set(uri, problems);
  }

  /** A deleted folder comes as one event, without its files. */
  private forget(uri: vscode.Uri): void {
    if (isClipName(uri.path)) return this.touch(uri);
    // `toString` evens out the case of a drive letter, which `path` keeps.
    for (const file of this.problems.uris)
      if (`${file.toString()}/`.startsWith(`${uri.toString()}/`)) this.problems.set(file, []);
  }

  private touch(uri: vscode.Uri): void {
    if (!isClipName(uri.path) || !this.contains(uri)) return;
    this.stale.set(uri.toString(), uri);
    this.timer ??= setTimeout(() => {
      this.refreshed = this.refreshed
        .then(() => this.refresh())
        .catch((error: unknown) => logFailure('Checking changed files', error));
    }, SETTLE_MILLISECONDS);
  }

  private async refresh(): Promise<void> {
    const hasSkeleton = [...this.stale.values()].some(({ path }) => isSidecar(readerFor(path)));
    const files = new Map([...this.stale, ...(hasSkeleton ? this.motions : [])]);
    this.stale.clear();
    this.timer = undefined;
    for (const uri of files.values()) {
      const problems = await this.scanner.problems(uri);
      if (this.isDisposed) return;
      this.list(uri, problems);
    }
  }
}
