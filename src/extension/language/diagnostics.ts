import * as vscode from 'vscode';
import type { QualityFinding } from '../../core/analysis/quality/finding';
import { qualityProblems } from '../../core/language/problems';
import type { TextProblem } from '../../core/model/problem';
import { curesFor } from '../../core/operations/cleanup/cures';
import { isCurrent, type MotionDocument } from '../documents/motionDocument';
import { isSameUri } from '../documents/uris';
import { logFailure } from '../log';
import { listedDiagnostics, listsQuality, onDidChangeDiagnosticSettings } from '../problemList';
import { scanInBackground } from '../qualityScan';
import type { DocumentContext } from '../documents/startDocuments';
import { DIAGNOSTIC_SOURCE } from '../viewTypes';

export function registerDiagnostics({
  documents,
  factsOf,
  overrides,
}: DocumentContext): vscode.Disposable & { provideCures: vscode.CodeActionProvider['provideCodeActions'] } {
  const collection = vscode.languages.createDiagnosticCollection(DIAGNOSTIC_SOURCE);
  /** Documents that outlive their last tab, as they do for minutes once an extension has opened them. */
  const dismissed = new WeakSet<vscode.TextDocument>();

  /** The last scan's problems stand until the next scan ends, so that the list does not flicker under typing. */
  const quality = new WeakMap<vscode.TextDocument, readonly TextProblem[]>();
  const scanned = new WeakMap<
    vscode.TextDocument,
    { motion: MotionDocument; findings: readonly QualityFinding[] }
  >();
  /** Per document: what ends the scan of its latest publication. */
  const publications = new WeakMap<vscode.TextDocument, AbortController>();

  const list = ({ document, model }: MotionDocument): void => {
    const problems = [...model.problems, ...(quality.get(document) ?? [])];
    collection.set(document.uri, listedDiagnostics(problems, document.uri));
  };

  const publish = (motion: MotionDocument): void => {
    const { document, version, lines, model } = motion;
    // Git opens the committed text of a file to mark changed lines; its problems would double the list.
    if (dismissed.has(document) || document.uri.scheme === 'git') return;
    publications.get(document)?.abort();
    const publication = new AbortController();
    publications.set(document, publication);
    const scans = listsQuality(document.uri);
    if (!scans) quality.delete(document);
    list(motion);
    if (!scans) return;
    scanInBackground(
      model,
      () => factsOf(motion),
      publication.signal,
      (findings) => {
        if (document.version !== version) return;
        quality.set(document, qualityProblems(findings, model.sourceMap, lines));
        scanned.set(document, { motion, findings });
        list(motion);
      },
    );
  };

  const publishWhenRead = (document: vscode.TextDocument): void => {
    documents
      .get(document)
      .then((motion) => motion && publish(motion))
      .catch((error: unknown) => logFailure('Listing problems', error));
  };

  /** Lists one file's problems again, or every file's. */
  const refresh = (uri?: vscode.Uri): void => {
    for (const document of vscode.workspace.textDocuments) {
      if (publications.has(document) && (!uri || isSameUri(uri, document.uri))) publishWhenRead(document);
    }
  };

  const followTabs = async ({ opened, closed }: vscode.TabChangeEvent): Promise<void> => {
    const remaining = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
    for (const document of closed.flatMap(documentsIn)) {
      if (remaining.some((tab) => isSameUri(uriIn(tab), document.uri))) continue;
      dismissed.add(document);
      publications.get(document)?.abort();
      collection.delete(document.uri);
    }
    for (const document of opened.flatMap(documentsIn)) {
      const motion = dismissed.delete(document) && (await documents.get(document));
      if (motion) publish(motion);
    }
  };

  /** The cures of one finding that the Problems view lists. */
  const cureActions = (document: vscode.TextDocument, diagnostic: vscode.Diagnostic): vscode.CodeAction[] => {
    const { motion, findings = [] } = scanned.get(document) ?? {};
    const finding = findings.find(
      ({ code, message }) => code === diagnostic.code && message === diagnostic.message,
    );
    if (!motion || !finding || !isCurrent(motion)) return [];
    return curesFor(finding, motion.model.clip, factsOf(motion).frameRate.value).map(
      ({ title, request }, index) => {
        const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
        const call = { uri: document.uri, fields: { ...request, preview: true } };
        action.command = { title, command: 'mocap.operationFromViewer', arguments: [request.kind, call] };
        action.diagnostics = [diagnostic];
        action.isPreferred = index === 0;
        return action;
      },
    );
  };

  // A document can have been read before this code was loaded.
  vscode.workspace.textDocuments.forEach(publishWhenRead);
  const subscriptions = vscode.Disposable.from(
    collection,
    documents.onDidChange(({ motion }) => publish(motion)),
    onDidChangeDiagnosticSettings(() => refresh()),
    overrides.onDidChange(refresh),
    vscode.workspace.onDidCloseTextDocument((document) => {
      // A change of language closes a document, and opens the same object again.
      publications.get(document)?.abort();
      publications.delete(document);
      quality.delete(document);
      collection.delete(document.uri);
    }),
    vscode.window.tabGroups.onDidChangeTabs(followTabs),
  );
  return {
    // A finding is placed on one joint's values, and its cure is offered on that whole line.
    provideCures: (document, { start, end }) =>
      (collection.get(document.uri) ?? [])
        .filter(({ range }) => range.start.line <= end.line && start.line <= range.end.line)
        .flatMap((diagnostic) => cureActions(document, diagnostic)),
    dispose: () => void subscriptions.dispose(),
  };
}

function uriIn({ input }: vscode.Tab): vscode.Uri | undefined {
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return input instanceof vscode.TabInputText ? input.uri : undefined;
}

function documentsIn(tab: vscode.Tab): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ uri }) => isSameUri(uri, uriIn(tab)));
}
