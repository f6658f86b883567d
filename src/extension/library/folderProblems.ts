import * as vscode from 'vscode';
import type { Problem, TextProblem } from '../../core/model/problem';
import { DIAGNOSTIC_SOURCE } from '../diagnostic';
import { onDidChangeDiagnosticSettings } from '../diagnosticSettings';
import { isSameUri } from '../documents/uris';
import { listedDiagnostics } from '../language/diagnostics';

interface Entry {
  readonly uri: vscode.Uri;
  readonly problems: readonly TextProblem[];
  isShown?: boolean;
}

const START = { line: 0, character: 0 };

/** The view knows only lines and columns, so a byte's place goes into the message. */
function placed(problem: Problem): TextProblem {
  if (!('offset' in problem)) return problem;
  return {
    ...problem,
    message: vscode.l10n.t('Byte {0}: {1}', problem.offset, problem.message),
    range: { start: START, end: START },
  };
}

function uriIn({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom
    ? input.uri
    : undefined;
}

/** The problems of saved files. A file's give way while its editor lists its own, or holds unsaved changes. */
export class FolderProblems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('mocap.folder');
  private readonly entries = new Map<string, Entry>();
  private readonly subscriptions = vscode.Disposable.from(
    this.collection,
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.review(uri))),
    vscode.window.tabGroups.onDidChangeTabs(({ changed, closed }) =>
      [...changed, ...closed].forEach((tab) => this.review(uriIn(tab))),
    ),
    onDidChangeDiagnosticSettings(() => {
      for (const entry of this.entries.values()) this.publish(entry);
    }),
  );

  /** Files are set one by one, since VS Code cuts a batch short. */
  set(uri: vscode.Uri, problems: readonly Problem[]): void {
    if (problems.length > 0) {
      const entry = { uri, problems: problems.map(placed) };
      this.entries.set(uri.toString(), entry);
      this.publish(entry);
    } else if (this.entries.delete(uri.toString())) this.collection.delete(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private review(uri: vscode.Uri | undefined): void {
    const entry = uri && this.entries.get(uri.toString());
    if (entry && entry.isShown === this.editorSpeaksFor(entry.uri)) this.publish(entry);
  }

  private publish(entry: Entry): void {
    entry.isShown = !this.editorSpeaksFor(entry.uri);
    this.collection.set(entry.uri, entry.isShown ? listedDiagnostics(entry.problems, entry.uri) : undefined);
  }

  /** A tab is no proof: a restored one has no document yet, and the viewer of a text file lists nothing. */
  private editorSpeaksFor(uri: vscode.Uri): boolean {
    const listed = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === DIAGNOSTIC_SOURCE);
    return (
      listed.length > (this.collection.get(uri)?.length ?? 0) ||
      vscode.window.tabGroups.all.some(({ tabs }) =>
        tabs.some((tab) => tab.isDirty && isSameUri(uriIn(tab), uri)),
      )
    );
  }
}
