import * as vscode from 'vscode';
import type { C3dDocument } from './c3dDocument';

const { Error, Warning, Information, Hint } = vscode.DiagnosticSeverity;
const SEVERITIES = { error: Error, warning: Warning, information: Information, hint: Hint };

/** Lists a document's problems in the Problems view for as long as it is open. */
export function reportProblems(document: C3dDocument, collection: vscode.DiagnosticCollection): void {
  document.onDidChange(() => {
    const { state } = document;
    const diagnostics = (state.kind === 'read' ? state.problems : []).map(
      ({ code, severity, message, offset }) => {
        // The view knows only lines and columns, so the place goes into the message.
        const diagnostic = new vscode.Diagnostic(
          new vscode.Range(0, 0, 0, 0),
          `Byte ${offset}: ${message}`,
          SEVERITIES[severity],
        );
        diagnostic.code = code;
        diagnostic.source = 'mocap';
        return diagnostic;
      },
    );
    collection.set(document.uri, diagnostics);
  });
  document.onDidDispose(() => collection.delete(document.uri));
}
