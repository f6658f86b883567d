import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { counted } from '../../core/formats/text/phrases';
import type { Problem } from '../../core/model/problem';
import type { ScanStatus } from '../../protocol/library';
import { askFolder } from '../dialogs';
import { isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import { asConfigured, listedDiagnostics, onDidChangeDiagnosticSettings } from '../problemList';
import type { ViewerContext } from '../viewer/viewerContext';
import { DIAGNOSTIC_SOURCE } from '../viewTypes';
import { WatchedFolder } from './watchedFolder';

interface Entry {
  readonly uri: vscode.Uri;
  readonly problems: readonly Problem[];
  isShown?: boolean;
}

function uriIn({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom
    ? input.uri
    : undefined;
}

/** The problems of saved files. A file's are hidden while its editor lists its own, or holds unsaved changes. */
class FolderProblems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('mocap.folder');
  private readonly entries = new Map<string, Entry>();
  private readonly subscriptions = vscode.Disposable.from(
    this.collection,
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.review(uri))),
    vscode.window.tabGroups.onDidChangeTabs(({ changed, closed }) =>
      [...changed, ...closed].forEach((tab) => this.review(uriIn(tab))),
    ),
    onDidChangeDiagnosticSettings(() => {
      for (const entry of this.entries.values()) this.publish(entry);
    }),
  );

  /** Files are set one by one, since VS Code cuts a batch short. */
  set(uri: vscode.Uri, problems: readonly Problem[]): void {
    if (problems.length > 0) {
      const entry = { uri, problems };
      this.entries.set(uri.toString(), entry);
      this.publish(entry);
    } else if (this.entries.delete(uri.toString())) this.collection.delete(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private review(uri: vscode.Uri | undefined): void {
    const entry = uri && this.entries.get(uri.toString());
    if (entry && entry.isShown === this.isListedByEditor(entry.uri)) this.publish(entry);
  }

  private publish(entry: Entry): void {
    entry.isShown = !this.isListedByEditor(entry.uri);
    this.collection.set(entry.uri, entry.isShown ? listedDiagnostics(entry.problems, entry.uri) : undefined);
  }

  /** A tab is no proof: a restored one has no document yet, and the viewer of a text file lists nothing. */
  private isListedByEditor(uri: vscode.Uri): boolean {
    const listed = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === DIAGNOSTIC_SOURCE);
    return (
      listed.length > (this.collection.get(uri)?.length ?? 0) ||
      vscode.window.tabGroups.all.some(({ tabs }) =>
        tabs.some((tab) => tab.isDirty && isSameUri(uriIn(tab), uri)),
      )
    );
  }
}

const PROGRESS_MILLISECONDS = 200;

interface Tally {
  fileCount: number;
  errorCount: number;
  warningCount: number;
}

const tallyText = ({ fileCount, errorCount, warningCount }: Tally): string =>
  t`${counted(fileCount, 'file')} checked: ${counted(errorCount, 'error')}, ${counted(warningCount, 'warning')}`;

function showProgress(watched: WatchedFolder<'problems'>, tally: Tally): Thenable<void> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: t`Checking motion files`,
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) => {
    token.onCancellationRequested(() => watched.cancel());
    const timer = setInterval(() => progress.report({ message: tallyText(tally) }), PROGRESS_MILLISECONDS);
    return watched.scan().finally(() => clearInterval(timer));
  });
}

function outcomeText(status: ScanStatus, tally: Tally): string {
  if (status.state === 'failed') return t`The folder could not be read. ${status.message}`;
  if (status.state !== 'done') return t`Cancelled. ${tallyText(tally)}.`;
  const outcome = tally.fileCount > 0 ? t`${tallyText(tally)}.` : t`The folder has no motion files.`;
  const { passedOverCount = 0 } = status;
  if (passedOverCount === 0) return outcome;
  return t`${outcome} Passed over ${counted(passedOverCount, 'file')} with no motion that can be read.`;
}

/** "Check Folder". One folder's problems are listed at a time: the next check replaces them. */
export function checkCommands(
  context: ViewerContext,
): Commands<'mocap.checkFolder' | 'mocap.clearFolderProblems'> & { dispose: () => void } {
  let current: vscode.Disposable | undefined;
  const replace = (next?: vscode.Disposable): void => {
    current?.dispose();
    current = next;
    void vscode.commands.executeCommand('setContext', 'mocap.hasCheckedFolder', next !== undefined);
  };

  const checkFolder = async (target?: unknown): Promise<void> => {
    const folder = target instanceof vscode.Uri ? target : await askFolder(t`Check Folder`, t`Check`);
    if (!folder) return;
    replace();
    const listed = new FolderProblems();
    const tally = { fileCount: 0, errorCount: 0, warningCount: 0 };
    const watched = new WatchedFolder(folder, 'problems', context, (path) => {
      if (path === undefined) return;
      const [uri, problems = []] = [watched.scanner.uriOf(path), watched.found.get(path)];
      listed.set(uri, problems);
      tally.fileCount = watched.found.size;
      for (const { severity } of asConfigured(problems, uri)) {
        if (severity === 'error') tally.errorCount++;
        if (severity === 'warning') tally.warningCount++;
      }
    });
    const checked = vscode.Disposable.from(watched, listed);
    replace(checked);
    await showProgress(watched, tally);
    if (current !== checked) return;
    if (tally.errorCount + tally.warningCount > 0)
      await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
    notify('information', outcomeText(watched.status, tally));
  };

  return {
    'mocap.checkFolder': checkFolder,
    'mocap.clearFolderProblems': () => replace(),
    dispose: () => current?.dispose(),
  };
}
