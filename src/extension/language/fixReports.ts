import * as vscode from 'vscode';
import { asConfigured } from '../diagnosticSettings';
import { offerToReopen } from '../documents/undecodedBytes';
import { isSameUri, openDocumentOf } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

// A code action can do more than edit only through a command. These two are not in the palette.
const REPORT_FIX_ALL = 'mocap.reportFixAll';
const REFUSE_FIX = 'mocap.refuseFix';

export function fixAllReport(uri: vscode.Uri, fixedCount: number): vscode.Command {
  return { title: '', command: REPORT_FIX_ALL, arguments: [uri, fixedCount] };
}

export function refusalReport(uri: vscode.Uri, refusal: string): vscode.Command {
  return { title: '', command: REFUSE_FIX, arguments: [uri, refusal] };
}

function summary(fixedCount: number, leftCount: number): string {
  if (leftCount === 0) return vscode.l10n.t('{0} fixed, none left', fixedCount);
  return leftCount === 1
    ? vscode.l10n.t('{0} fixed, 1 needs you', fixedCount)
    : vscode.l10n.t('{0} fixed, {1} need you', fixedCount, leftCount);
}

/** The first place after the cursor, or else the first of all. */
function goToNext(uri: vscode.Uri, places: readonly vscode.Range[]): void {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isSameUri(editor.document.uri, uri) || places.length === 0) return;
  const next = places.find(({ start }) => start.isAfter(editor.selection.active)) ?? places[0];
  editor.selection = new vscode.Selection(next.start, next.start);
  editor.revealRange(next, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

export function fixReports({
  documents,
}: LanguageContext): Commands<typeof REPORT_FIX_ALL | typeof REFUSE_FIX> {
  return {
    async [REPORT_FIX_ALL](uri, fixedCount) {
      const document = uri instanceof vscode.Uri ? openDocumentOf(uri) : undefined;
      const motion = document && (await documents.get(document));
      if (!motion) return;
      const left = asConfigured(motion.model.problems, document.uri);
      notify('information', summary(Number(fixedCount), left.length));
      goToNext(
        document.uri,
        left.map(({ range }) => toRange(range)),
      );
    },
    [REFUSE_FIX](uri, refusal) {
      if (uri instanceof vscode.Uri) offerToReopen(uri, String(refusal));
    },
  };
}
