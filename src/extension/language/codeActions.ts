import * as vscode from 'vscode';
import { FixContext } from '../../core/fixes/fixContext';
import { quickFixesAt, type QuickFix } from '../../core/fixes/quickFixes';
import { runSliced, type MayContinue, type Steps } from '../../core/model/slices';
import { DIAGNOSTIC_SOURCE, FIX_ALL } from '../diagnostic';
import { hostSlicer } from '../documents/hostSlicer';
import { isCurrent, type MotionDocument } from '../documents/motionDocument';
import { rewriteDocument } from '../repairs/rewriteDocument';
import type { LanguageContext } from './languageContext';
import { addEdits } from './workspaceEdits';

/** The editor asks at every move of the cursor, so a fix of more places gets its edit when it is chosen. */
const MOST_PLACES_CARRIED = 5000;

function* editOf(fix: QuickFix, { document }: MotionDocument): Steps<vscode.WorkspaceEdit> {
  return yield* addEdits(new vscode.WorkspaceEdit(), document.uri, yield* fix.edits());
}

function slicerFor(motion: MotionDocument, token: vscode.CancellationToken): MayContinue {
  return hostSlicer(() => isCurrent(motion) && !token.isCancellationRequested);
}

export function codeActionProvider({
  documents,
  pairings,
}: LanguageContext): Required<vscode.CodeActionProvider> {
  const contexts = new WeakMap<MotionDocument, FixContext>();
  const deferred = new WeakMap<vscode.CodeAction, { fix: QuickFix; motion: MotionDocument }>();

  function* toAction(
    fix: QuickFix,
    motion: MotionDocument,
    diagnostics: readonly vscode.Diagnostic[],
  ): Steps<vscode.CodeAction> {
    const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
    action.isPreferred = fix.isPreferred;
    action.diagnostics = diagnostics.filter(
      ({ source, code }) => source === DIAGNOSTIC_SOURCE && code === fix.finding.code,
    );
    if (fix.placeCount <= MOST_PLACES_CARRIED) action.edit = yield* editOf(fix, motion);
    else deferred.set(action, { fix, motion });
    return action;
  }

  function* actionsAt(
    motion: MotionDocument,
    range: vscode.Range,
    diagnostics: readonly vscode.Diagnostic[],
  ): Steps<vscode.CodeAction[]> {
    const context = contexts.get(motion) ?? new FixContext(motion.model, motion.lines);
    contexts.set(motion, context);
    yield;
    const actions: vscode.CodeAction[] = [];
    for (const fix of quickFixesAt(context, range)) actions.push(yield* toAction(fix, motion, diagnostics));
    return actions;
  }

  async function fixAllActions(
    motion: MotionDocument,
    token: vscode.CancellationToken,
  ): Promise<vscode.CodeAction[]> {
    const result = await rewriteDocument(motion, pairings, { kind: 'fixAll' }, token);
    if (!result?.edit) return [];
    const action = new vscode.CodeAction(vscode.l10n.t('Apply all unambiguous fixes'), FIX_ALL);
    action.edit = result.edit;
    return [action];
  }

  return {
    async provideCodeActions(document, range, { only, diagnostics }, token) {
      const { version } = document;
      const motion = await documents.get(document);
      if (motion?.version !== version || motion.model.findings.length === 0) return [];
      if (only?.intersects(FIX_ALL)) return fixAllActions(motion, token);
      return runSliced(actionsAt(motion, range, diagnostics), slicerFor(motion, token));
    },
    async resolveCodeAction(action, token) {
      const put = deferred.get(action);
      if (put) action.edit ??= await runSliced(editOf(put.fix, put.motion), slicerFor(put.motion, token));
      return action;
    },
  };
}
