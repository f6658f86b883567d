import * as vscode from 'vscode';
import { diagnosticAt } from '../diagnostic';
import { asConfigured, onDidChangeDiagnosticSettings } from '../diagnosticSettings';
import type { C3dDocument } from './c3dDocument';

/** Lists a document's problems in the Problems view for as long as it is open. */
export function reportProblems(document: C3dDocument, collection: vscode.DiagnosticCollection): void {
  const publish = (): void => {
    const { state } = document;
    // The view knows only lines and columns, so the place goes into the message.
    const diagnostics = asConfigured(state.kind === 'read' ? state.problems : [], document.uri).map(
      (problem) =>
        diagnosticAt(new vscode.Range(0, 0, 0, 0), {
          ...problem,
          message: vscode.l10n.t('Byte {0}: {1}', problem.offset, problem.message),
        }),
    );
    collection.set(document.uri, diagnostics);
  };
  const settings = onDidChangeDiagnosticSettings(publish);
  document.onDidChange(publish);
  document.onDidDispose(() => {
    settings.dispose();
    collection.delete(document.uri);
  });
}
