import * as vscode from 'vscode';
import { withSeverities } from '../core/language/problems';
import type { Problem } from '../core/model/problem';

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
