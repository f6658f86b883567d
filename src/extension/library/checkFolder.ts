import * as vscode from 'vscode';
import { counted } from '../../core/formats/text/phrases';
import { asConfigured } from '../diagnosticSettings';
import { askFolder } from '../dialogs';
import type { Commands } from '../lazyArea';
import type { ViewerContext } from '../viewer/viewerContext';
import { CheckedFolder } from './checkedFolder';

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
    const { passedOverCount } = checked;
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
