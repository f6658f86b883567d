import * as vscode from 'vscode';
import { fixAll } from '../../core/fixes/fixAll';
import { FixContext } from '../../core/fixes/fixContext';
import { quickFixesAt, type QuickFix } from '../../core/fixes/quickFixes';
import { textFormatById } from '../../core/formats/registry';
import { readSliced } from '../../core/language/slicedRead';
import type { TextEdit } from '../../core/model/textEdit';
import { DIAGNOSTIC_SOURCE } from '../diagnostic';
import type { MotionDocument } from '../documents/motionDocument';
import { fileNameOf } from '../documents/uris';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append('mocap');
/** The editor asks at every move of the cursor, so a fix of more places gets its edit when it is chosen. */
const MOST_PLACES_CARRIED = 5000;
const SLICE_MILLISECONDS = 8;

/** The editor gives new lines the document's own line end. */
function toWorkspaceEdit({ uri }: vscode.TextDocument, edits: readonly TextEdit[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  edit.set(
    uri,
    edits.map(({ range, text }) => vscode.TextEdit.replace(toRange(range), text)),
  );
  return edit;
}

export function registerCodeActions({ selector, documents, pairings }: LanguageContext): vscode.Disposable {
  const contexts = new WeakMap<MotionDocument, FixContext>();
  const deferred = new WeakMap<vscode.CodeAction, () => vscode.WorkspaceEdit | undefined>();

  function toAction(
    fix: QuickFix,
    { document, version }: MotionDocument,
    diagnostics: readonly vscode.Diagnostic[],
  ): vscode.CodeAction {
    const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
    action.isPreferred = fix.isPreferred;
    action.diagnostics = diagnostics.filter(
      ({ source, code }) => source === DIAGNOSTIC_SOURCE && code === fix.finding.code,
    );
    const createEdit = (): vscode.WorkspaceEdit | undefined =>
      document.version === version ? toWorkspaceEdit(document, fix.edits()) : undefined;
    if (fix.placeCount <= MOST_PLACES_CARRIED) action.edit = createEdit();
    else deferred.set(action, createEdit);
    return action;
  }

  async function fixAllActions(
    { document, version, model, lines }: MotionDocument,
    token: vscode.CancellationToken,
  ): Promise<vscode.CodeAction[]> {
    const format = textFormatById(document.languageId);
    const skeletonClip = format?.needsSkeleton ? (await pairings.of(document))?.clip : undefined;
    const isWanted = (): boolean => document.version === version && !token.isCancellationRequested;
    if (!format || !isWanted()) return [];
    let pauseAt = 0;
    const result = await fixAll(model, lines, (edited) =>
      readSliced(
        format.createReader({ fileName: fileNameOf(document.uri), skeletonClip }),
        edited,
        async () => {
          if (performance.now() >= pauseAt) {
            await new Promise((resume) => setTimeout(resume));
            pauseAt = performance.now() + SLICE_MILLISECONDS;
          }
          return isWanted();
        },
      ),
    );
    if (!result?.edits.length || !isWanted()) return [];
    const action = new vscode.CodeAction('Apply all unambiguous fixes', FIX_ALL);
    action.edit = toWorkspaceEdit(document, result.edits);
    return [action];
  }

  return vscode.languages.registerCodeActionsProvider(
    selector,
    {
      async provideCodeActions(document, range, { only, diagnostics }, token) {
        const { version } = document;
        const motion = await documents.get(document);
        if (motion?.version !== version || motion.model.findings.length === 0) return [];
        if (only?.intersects(FIX_ALL)) return fixAllActions(motion, token);
        const context = contexts.get(motion) ?? new FixContext(motion.model, motion.lines);
        contexts.set(motion, context);
        return quickFixesAt(context, range).map((fix) => toAction(fix, motion, diagnostics));
      },
      resolveCodeAction(action) {
        action.edit ??= deferred.get(action)?.();
        return action;
      },
    },
    { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix, FIX_ALL] },
  );
}
