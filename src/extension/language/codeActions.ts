import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { FixContext } from '../../core/formats/text/fixes/fix';
import { quickFixesAt, type QuickFix } from '../../core/formats/text/fixes/quickFixes';
import { isTextModel, type TextModel } from '../../core/formats/text/textModel';
import type { RewriteTask } from '../../core/language/textRewrite';
import type { Steps } from '../../core/model/slices';
import type { TextRange } from '../../core/model/textRange';
import { type MotionDocument, runWhileCurrent, toRange } from '../documents/motionDocument';
import { rewriteDocument } from '../documents/rewriteDocument';
import { offerToReopen, refusalToEdit } from '../documents/undecodedBytes';
import { isSameUri, openDocumentOf } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import type { DocumentContext } from '../documents/startDocuments';
import { asConfigured } from '../problemList';
import { DIAGNOSTIC_SOURCE } from '../viewTypes';

const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append(DIAGNOSTIC_SOURCE);

// A code action can do more than edit only through a command. These two are not in the palette.
const REPORT_FIX_ALL = 'mocap.reportFixAll';
const REFUSE_FIX = 'mocap.refuseFix';

function refusalReport(uri: vscode.Uri, refusal: string): vscode.Command {
  return { title: '', command: REFUSE_FIX, arguments: [uri, refusal] };
}

function summary(fixedCount: number, leftCount: number): string {
  if (leftCount === 0) return t`${fixedCount} fixed, none left`;
  return leftCount === 1
    ? t`${fixedCount} fixed, 1 needs you`
    : t`${fixedCount} fixed, ${leftCount} need you`;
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
}: DocumentContext): Commands<typeof REPORT_FIX_ALL | typeof REFUSE_FIX> {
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

/** The editor asks at every move of the cursor, so a fix of more places is worked out when chosen, on a thread. */
const MAX_EAGER_PLACES = 5000;
const EDITS_PER_STEP = 500;

function* editOf(fix: QuickFix, { document }: MotionDocument): Steps<vscode.WorkspaceEdit> {
  const result = new vscode.WorkspaceEdit();
  for (const [index, { range, text }] of (yield* fix.edits()).entries()) {
    if (index % EDITS_PER_STEP === 0) yield;
    // The editor gives new lines the document's own line end.
    result.replace(document.uri, toRange(range), text);
  }
  return result;
}

/** VS Code's ranges keep their ends in getters, which do not cross to a thread. */
function plainRange({ start, end }: vscode.Range): TextRange {
  return {
    start: { line: start.line, character: start.character },
    end: { line: end.line, character: end.character },
  };
}

function describe(fix: QuickFix, diagnostics: readonly vscode.Diagnostic[]): vscode.CodeAction {
  const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
  action.isPreferred = fix.isPreferred;
  action.diagnostics = diagnostics.filter(
    ({ source, code }) => source === DIAGNOSTIC_SOURCE && code === fix.finding.code,
  );
  return action;
}

export function codeActionProvider({
  documents,
  pairings,
}: DocumentContext): Required<vscode.CodeActionProvider> {
  const contexts = new WeakMap<MotionDocument, FixContext>();
  const deferred = new WeakMap<vscode.CodeAction, { task: RewriteTask; motion: MotionDocument }>();

  function* actionsAt(
    motion: MotionDocument,
    model: TextModel,
    range: vscode.Range,
    diagnostics: readonly vscode.Diagnostic[],
    refusal: string | undefined,
  ): Steps<vscode.CodeAction[]> {
    const context = contexts.get(motion) ?? new FixContext(model, motion.lines, motion.language.fixing);
    contexts.set(motion, context);
    yield;
    const actions: vscode.CodeAction[] = [];
    for (const [index, fix] of quickFixesAt(context, range).entries()) {
      const action = describe(fix, diagnostics);
      if (refusal) action.command = refusalReport(motion.document.uri, refusal);
      else if (fix.placeCount <= MAX_EAGER_PLACES) action.edit = yield* editOf(fix, motion);
      else deferred.set(action, { motion, task: { kind: 'quickFix', range: plainRange(range), index } });
      actions.push(action);
    }
    return actions;
  }

  /** On saving, nobody has asked for a message, nor for the cursor to move. */
  async function fixAllActions(
    motion: MotionDocument,
    isAsked: boolean,
    token: vscode.CancellationToken,
  ): Promise<vscode.CodeAction[]> {
    const { uri } = motion.document;
    const action = new vscode.CodeAction(t`Apply all safe fixes`, FIX_ALL);
    const refusal = await refusalToEdit(motion);
    if (refusal) {
      action.command = refusalReport(uri, refusal);
      return isAsked ? [action] : [];
    }
    const result = await rewriteDocument(motion, pairings, { kind: 'fixAll' }, token);
    if (!result) return [];
    action.edit = result.edit;
    if (isAsked) action.command = { title: '', command: REPORT_FIX_ALL, arguments: [uri, result.fixedCount] };
    return isAsked || action.edit ? [action] : [];
  }

  return {
    async provideCodeActions(document, range, { only, diagnostics, triggerKind }, token) {
      const motion = await documents.unchanged(document);
      if (!motion || !isTextModel(motion.model) || motion.model.findings.length === 0) return [];
      const { model } = motion;
      if (only?.intersects(FIX_ALL))
        return fixAllActions(motion, triggerKind === vscode.CodeActionTriggerKind.Invoke, token);
      const isAtFault = model.findings.some(({ line }) => range.start.line <= line && line <= range.end.line);
      if (!isAtFault) return [];
      const refusal = await refusalToEdit(motion);
      const actions = actionsAt(motion, model, range, diagnostics, refusal);
      return runWhileCurrent(motion, actions, () => !token.isCancellationRequested);
    },
    async resolveCodeAction(action, token) {
      const pending = deferred.get(action);
      if (pending)
        action.edit ??= (await rewriteDocument(pending.motion, pairings, pending.task, token))?.edit;
      return action;
    },
  };
}
