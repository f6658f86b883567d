import * as vscode from 'vscode';
import { listedProblems } from '../../core/language/listedProblems';
import type { TextProblem } from '../../core/model/problem';
import { DIAGNOSTIC_SOURCE, diagnosticAt } from '../diagnostic';
import type { MotionDocument } from '../documents/motionDocument';
import { isSameUri } from '../documents/uris';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

export function registerDiagnostics({ documents }: LanguageContext): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection(DIAGNOSTIC_SOURCE);
  /** Documents that outlive their last tab, as they do for minutes once an extension has opened them. */
  const dismissed = new WeakSet<vscode.TextDocument>();

  const publish = ({ document, model }: MotionDocument): void => {
    // Git opens the committed text of a file to mark changed lines; its problems would double the list.
    if (dismissed.has(document) || document.uri.scheme === 'git') return;
    const diagnostics = listedProblems(model.problems).map((problem) => toDiagnostic(problem, document.uri));
    collection.set(document.uri, diagnostics);
  };

  const followTabs = async ({ opened, closed }: vscode.TabChangeEvent): Promise<void> => {
    const remaining = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
    for (const document of closed.flatMap(documentsIn)) {
      if (remaining.some((tab) => isSameUri(uriIn(tab), document.uri))) continue;
      dismissed.add(document);
      collection.delete(document.uri);
    }
    for (const document of opened.flatMap(documentsIn)) {
      const motion = dismissed.delete(document) && (await documents.get(document));
      if (motion) publish(motion);
    }
  };

  return vscode.Disposable.from(
    collection,
    documents.onDidChange(({ motion }) => publish(motion)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
    vscode.window.tabGroups.onDidChangeTabs(followTabs),
  );
}

function uriIn({ input }: vscode.Tab): vscode.Uri | undefined {
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return input instanceof vscode.TabInputText ? input.uri : undefined;
}

function documentsIn(tab: vscode.Tab): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ uri }) => isSameUri(uri, uriIn(tab)));
}

function toDiagnostic(problem: TextProblem, uri: vscode.Uri): vscode.Diagnostic {
  const diagnostic = diagnosticAt(toRange(problem.range), problem);
  diagnostic.relatedInformation = problem.related?.map(
    (place) =>
      new vscode.DiagnosticRelatedInformation(new vscode.Location(uri, toRange(place.range)), place.message),
  );
  return diagnostic;
}
