import * as vscode from 'vscode';
import { fileNameOf } from '../documents/uris';
import { CHOOSE_SKELETON, needsSkeleton } from './chooseSkeleton';
import type { LanguageContext } from './languageContext';
import { plainLabel } from './plainLabel';

/** Names the active AMC's skeleton in the status bar. */
export function registerSkeletonStatus({ documents, pairings }: LanguageContext): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('mocap.skeleton', vscode.StatusBarAlignment.Right, 101);
  item.name = vscode.l10n.t('Mocap Skeleton');
  item.command = CHOOSE_SKELETON;
  let updates = 0;

  const update = async (): Promise<void> => {
    const current = ++updates;
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !needsSkeleton(document)) return item.hide();
    const pairing = await pairings.of(document);
    if (current !== updates) return;
    const summary = pairing
      ? vscode.l10n.t('Skeleton: {0} ({1})', vscode.workspace.asRelativePath(pairing.uri), pairing.reason)
      : vscode.l10n.t('No skeleton was found for this motion');
    item.text = pairing
      ? `$(type-hierarchy-sub) ${plainLabel(fileNameOf(pairing.uri))}`
      : vscode.l10n.t('$(warning) Choose skeleton');
    item.tooltip = pairing
      ? vscode.l10n.t('{0}. Click to choose another ASF.', summary)
      : vscode.l10n.t('{0}. Click to choose an ASF.', summary);
    item.accessibilityInformation = { label: summary, role: 'button' };
    item.backgroundColor = pairing ? undefined : new vscode.ThemeColor('statusBarItem.warningBackground');
    item.show();
  };

  void update();
  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(update),
    // A change of language opens the document again.
    vscode.workspace.onDidOpenTextDocument(update),
    documents.onDidChange(({ changed }) => changed ?? update()),
  );
}
