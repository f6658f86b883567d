import * as vscode from 'vscode';
import { listedProblems } from '../../core/language/listedProblems';
import type { TextProblem } from '../../core/model/problem';
import { diagnosticAt } from '../diagnostic';
import { asConfigured } from '../diagnosticSettings';
import { toRange } from './ranges';

/** A file's problems as the Problems view lists them: with the user's severities, and no more than it takes. */
export function listedDiagnostics(problems: readonly TextProblem[], uri: vscode.Uri): vscode.Diagnostic[] {
  // The cap ranks by the user's severities, and adds a problem of its own.
  return asConfigured(listedProblems(asConfigured(problems, uri)), uri).map((problem) =>
    toDiagnostic(problem, uri),
  );
}

function toDiagnostic(problem: TextProblem, uri: vscode.Uri): vscode.Diagnostic {
  const diagnostic = diagnosticAt(toRange(problem.range), problem);
  diagnostic.relatedInformation = problem.related?.map(
    (place) =>
      new vscode.DiagnosticRelatedInformation(new vscode.Location(uri, toRange(place.range)), place.message),
  );
  return diagnostic;
}
