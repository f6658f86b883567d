import * as vscode from 'vscode';
import type { Problem, Severity } from '../core/model/problem';

export const DIAGNOSTIC_SOURCE = 'mocap';
export const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append(DIAGNOSTIC_SOURCE);

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** A problem of any format, as the Problems view takes it. */
export function diagnosticAt(
  range: vscode.Range,
  { code, severity, message }: Pick<Problem, 'code' | 'severity' | 'message'>,
): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(range, message, SEVERITIES[severity]);
  diagnostic.source = DIAGNOSTIC_SOURCE;
  diagnostic.code = code;
  return diagnostic;
}
