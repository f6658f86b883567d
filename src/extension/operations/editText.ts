// An operation on a text document: the least edits, as one undo step.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { roughLengthOf } from '../../core/language/slicedRead';
import { Refusal } from '../../core/model/refusal';
import type { OperationRequest } from '../../core/operations';
import type { Operation } from '../../core/operations/operation';
import { isCurrent, type MotionDocument } from '../documents/motionDocument';
import { rewriteDocument } from '../documents/rewriteDocument';
import type { ViewerContext } from '../viewer/viewerContext';
import { FactHistory, factsAfter } from './factHistory';
import type { Subject } from './prompts';

/** From here on an operation can take a second, so it gets a notification with a Cancel button. */
const MIN_ANNOUNCED_CHARACTERS = 1_000_000;

/** The frames that the selection touches, and the joint at the cursor. */
export function selectionIn({
  document,
  model: { clip, sourceMap },
  lines,
}: MotionDocument): Subject['selection'] {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((shown) => shown?.document === document);
  if (!editor) return { indices: [] };
  const { start, end, active, isEmpty } = editor.selection;
  // A selection of whole lines ends at the start of the next.
  const last = isEmpty ? -1 : sourceMap.frameIndexAt(end.character === 0 ? end.line - 1 : end.line);
  const { jointIndex } = sourceMap.locate(lines, active);
  return {
    frames: last < 0 ? undefined : { start: Math.max(0, sourceMap.frameIndexAt(start.line)), end: last + 1 },
    // The cursor is always on some marker, which is no reason to limit an operation to it.
    indices: jointIndex === undefined || clip.kind === 'markers' ? [] : [jointIndex],
  };
}

/** Throws `Refusal`, which is `needs-other-format` if the text cannot hold the change. */
export async function editText(
  motion: MotionDocument,
  { sets }: Operation,
  request: OperationRequest,
  { pairings, overrides: store }: ViewerContext,
): Promise<{ changed: boolean; notes: readonly string[] }> {
  const { document, lines, format } = motion;
  const overrides = store.get(document.uri);
  const { Notification, Window } = vscode.ProgressLocation;
  const location = roughLengthOf(lines) >= MIN_ANNOUNCED_CHARACTERS ? Notification : Window;
  const result = await vscode.window.withProgress(
    { location, title: t`Repairing`, cancellable: true },
    async (_, token) => {
      const rewritten = await rewriteDocument(
        motion,
        pairings,
        { kind: 'operation', request, overrides },
        token,
      );
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      return rewritten;
    },
  );
  if (!result || !isCurrent(motion))
    throw new Refusal(
      'operation',
      t`The file changed meanwhile, so nothing was repaired. Run the command again.`,
    );
  const { edit, firstLine, notes, facts = {} } = result;
  if (!edit) return { changed: false, notes };
  const after = factsAfter(overrides, sets, facts, format.stores);
  const isApplied =
    Object.keys(after).length > 0
      ? await FactHistory.of(document, store).apply(edit, firstLine, after)
      : await vscode.workspace.applyEdit(edit);
  if (!isApplied)
    throw new Refusal(
      'operation',
      t`The editor did not take the repair: the file is read-only, or changed meanwhile.`,
    );
  return { changed: true, notes };
}
