import * as vscode from 'vscode';
import { chunksOf } from '../../core/language/slicedRead';
import type { RewriteTask, Rewritten } from '../../core/language/textRewrite';
import type { TextEdit } from '../../core/model/textEdit';
import { nextTurn } from '../../platform/turns';
import { workers } from '../workers';
import { isCurrent, type MotionDocument, toRange } from './motionDocument';
import type { SkeletonPairings } from './skeletonPairings';
import { fileNameOf } from './uris';

const CHUNK_CHARACTERS = 1 << 17;

export interface DocumentRewrite extends Omit<Rewritten, 'edits'> {
  /** Absent if there is nothing to change. */
  readonly edit?: vscode.WorkspaceEdit;
  /** The first line that the edit changes. */
  readonly firstLine: number;
}

/**
 * Works out an operation or fixes on a thread, as even a short text can become a long one. Undefined once it is
 * cancelled, or the document changes.
 */
export async function rewriteDocument(
  motion: MotionDocument,
  pairings: SkeletonPairings,
  task: RewriteTask,
  token: vscode.CancellationToken,
): Promise<DocumentRewrite | undefined> {
  const { document, lines, skeletonUri } = motion;
  const isWanted = (): boolean => isCurrent(motion) && !token.isCancellationRequested;
  const paired = skeletonUri && (await pairings.of(document))?.clip;
  if (!isWanted()) return undefined;
  const skeletonClip = paired && { skeleton: paired.skeleton, unit: paired.unit };
  const order = { formatId: document.languageId, fileName: fileNameOf(document.uri), skeletonClip, task };
  let edit: vscode.WorkspaceEdit | undefined;
  let firstLine = 0;
  const chunks = chunksOf(lines, CHUNK_CHARACTERS);
  // Node hands over a worker's waiting messages in one go, so a quick answer would leave others no turn.
  const nextChunk = async (): Promise<string | undefined> => {
    await nextTurn();
    const next = chunks.next();
    return next.done ? undefined : next.value;
  };
  const takeEdits = async (edits: readonly TextEdit[]): Promise<void> => {
    if (!edit) firstLine = edits[0].range.start.line;
    edit ??= new vscode.WorkspaceEdit();
    // The editor gives new lines the document's own line end.
    for (const { range, text } of edits) edit.replace(document.uri, toRange(range), text);
    await nextTurn();
  };

  const stopping = new AbortController();
  const stopIfUnwanted = (): unknown => isWanted() || stopping.abort();
  const subscriptions = vscode.Disposable.from(
    token.onCancellationRequested(stopIfUnwanted),
    vscode.workspace.onDidChangeTextDocument(stopIfUnwanted),
    vscode.workspace.onDidCloseTextDocument(stopIfUnwanted),
  );
  try {
    const { signal } = stopping;
    const result = await workers.run((worker) => worker.rewrite(order, nextChunk, takeEdits), { signal });
    return isWanted() ? { ...result, edit, firstLine } : undefined;
  } catch (error) {
    if (isWanted()) throw error;
    return undefined;
  } finally {
    subscriptions.dispose();
  }
}
