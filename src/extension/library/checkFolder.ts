import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { isSidecar, readerFor } from '../../core/formats';
import { counted } from '../../core/formats/text/phrases';
import type { Problem } from '../../core/model/problem';
import { isClipName } from '../../platform/clipLoader';
import { asConfigured } from '../diagnosticSettings';
import { askFolder } from '../dialogs';
import type { Commands } from '../lazyArea';
import { logFailure } from '../log';
import type { ViewerContext } from '../viewer/viewerContext';
import { FolderProblems } from './folderProblems';
import { FolderScanner } from './folderScanner';

/** A file that is being written changes many times. */
const SETTLE_MILLISECONDS = 200;

/** Keeps the Problems list true to the files below a folder, until it is disposed. */
class CheckedFolder implements vscode.Disposable {
  private readonly problems = new FolderProblems();
  readonly scanner: FolderScanner;
  private readonly subscriptions: vscode.Disposable;
  /** Every AMC met: a change to any ASF may give one another skeleton. */
  private readonly motions = new Map<string, vscode.Uri>();
  private readonly stale = new Map<string, vscode.Uri>();
  private timer?: ReturnType<typeof setTimeout>;
  /** Rounds of reading again queue behind each other, so a slow one cannot overwrite a newer result. */
  private readonly inTurn = pLimit(1);
  private isDisposed = false;

  constructor(folder: vscode.Uri, context: ViewerContext) {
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
    if (!isClipName(uri.path) || this.scanner.pathOf(uri) === undefined) return;
    this.stale.set(uri.toString(), uri);
    this.timer ??= setTimeout(() => {
      this.inTurn(() => this.refresh()).catch((error: unknown) =>
        logFailure('Checking changed files', error),
      );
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

const PROGRESS_MILLISECONDS = 200;

interface Tally {
  fileCount: number;
  errorCount: number;
  warningCount: number;
}

const tallyText = ({ fileCount, errorCount, warningCount }: Tally): string =>
  vscode.l10n.t(
    '{0} checked: {1}, {2}',
    counted(fileCount, 'file'),
    counted(errorCount, 'error'),
    counted(warningCount, 'warning'),
  );

async function checkWithProgress(checked: CheckedFolder, cancellation: AbortController): Promise<Tally> {
  const tally = { fileCount: 0, errorCount: 0, warningCount: 0 };
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: vscode.l10n.t('Checking motion files'),
    cancellable: true,
  };
  await vscode.window.withProgress(options, (progress, token) => {
    token.onCancellationRequested(() => cancellation.abort());
    const timer = setInterval(() => progress.report({ message: tallyText(tally) }), PROGRESS_MILLISECONDS);
    return checked
      .check((uri, problems) => {
        tally.fileCount++;
        for (const { severity } of asConfigured(problems, uri)) {
          if (severity === 'error') tally.errorCount++;
          if (severity === 'warning') tally.warningCount++;
        }
      }, cancellation.signal)
      .finally(() => clearInterval(timer));
  });
  return tally;
}

/** "Check Folder". One folder's problems are listed at a time: the next check replaces them. */
export function checkCommands(
  context: ViewerContext,
): Commands<'mocap.checkFolder' | 'mocap.clearFolderProblems'> & { dispose: () => void } {
  let current: CheckedFolder | undefined;
  const replace = (next?: CheckedFolder): void => {
    current?.dispose();
    current = next;
    void vscode.commands.executeCommand('setContext', 'mocap.hasCheckedFolder', next !== undefined);
  };

  const checkFolder = async (target?: unknown): Promise<void> => {
    const folder =
      target instanceof vscode.Uri
        ? target
        : await askFolder(vscode.l10n.t('Check Folder'), vscode.l10n.t('Check'));
    if (!folder) return;
    replace();
    const checked = new CheckedFolder(folder, context);
    replace(checked);
    const cancellation = new AbortController();
    const tally = await checkWithProgress(checked, cancellation);
    if (current !== checked) return;
    if (tally.errorCount + tally.warningCount > 0)
      await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
    const outcome = cancellation.signal.aborted
      ? vscode.l10n.t('Cancelled. {0}.', tallyText(tally))
      : tally.fileCount > 0
        ? vscode.l10n.t('{0}.', tallyText(tally))
        : vscode.l10n.t('The folder has no motion files.');
    const { passedOverCount } = checked.scanner;
    void vscode.window.showInformationMessage(
      passedOverCount > 0
        ? vscode.l10n.t(
            '{0} Passed over {1} with no motion that can be read.',
            outcome,
            counted(passedOverCount, 'file'),
          )
        : outcome,
    );
  };

  return {
    'mocap.checkFolder': checkFolder,
    'mocap.clearFolderProblems': () => replace(),
    dispose: () => current?.dispose(),
  };
}
