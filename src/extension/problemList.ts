// A file's problems, as the user's settings and the Problems view want them.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { listedProblems, withSeverities } from '../core/language/problems';
import type { Problem, TextProblem } from '../core/model/problem';
import { toRange } from './documents/motionDocument';
import { DIAGNOSTIC_SOURCE } from './viewTypes';

const SECTION = 'mocap.diagnostics';

export function listsQuality(uri: vscode.Uri): boolean {
  return vscode.workspace.getConfiguration(SECTION, uri).get('quality') === true;
}

/** The severity that the user has set for each code. */
export function severityChoices(uri: vscode.Uri): Record<string, unknown> {
  return (
    vscode.workspace.getConfiguration(SECTION, uri).get<Record<string, unknown> | null>('severity') ?? {}
  );
}

/** A file's problems with the severities that the user has set, less those turned off. */
export function asConfigured<T extends Pick<Problem, 'code' | 'severity'>>(
  problems: readonly T[],
  uri: vscode.Uri,
): T[] {
  return withSeverities(problems, severityChoices(uri));
}

export function onDidChangeDiagnosticSettings(listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration(
    (event) => event.affectsConfiguration(SECTION) && listener(),
  );
}

const SEVERITIES = { error: 'Error', warning: 'Warning', information: 'Information', hint: 'Hint' } as const;

/** The view knows only lines and columns, so a byte's place goes into the message. */
function withRange(problem: Problem): TextProblem {
  if (!('offset' in problem)) return problem;
  const start = { line: 0, character: 0 };
  return { ...problem, message: t`Byte ${problem.offset}: ${problem.message}`, range: { start, end: start } };
}

function toDiagnostic(
  { range, message, severity, code, related }: TextProblem,
  uri: vscode.Uri,
): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(
    toRange(range),
    message,
    vscode.DiagnosticSeverity[SEVERITIES[severity]],
  );
  diagnostic.source = DIAGNOSTIC_SOURCE;
  diagnostic.code = code;
  diagnostic.relatedInformation = related?.map(
    (place) =>
      new vscode.DiagnosticRelatedInformation(new vscode.Location(uri, toRange(place.range)), place.message),
  );
  return diagnostic;
}

/** With the user's severities, and no more than the view takes. */
export function listedDiagnostics(problems: readonly Problem[], uri: vscode.Uri): vscode.Diagnostic[] {
  // The cap ranks by the user's severities, and adds a problem of its own.
  const listed = listedProblems(asConfigured(problems, uri).map(withRange));
  return asConfigured(listed, uri).map((problem) => toDiagnostic(problem, uri));
}
