import * as vscode from 'vscode';
import { chunksOf } from '../../core/language/slicedRead';
import type { RewriteTask, Rewritten } from '../../core/language/textRewrite';
import { nextTurn } from '../../platform/turns';
import { WorkerPool } from '../../platform/workerPool';
import { isCurrent, type MotionDocument } from '../documents/motionDocument';
import type { SkeletonPairings } from '../documents/skeletonPairings';
import { fileNameOf } from '../documents/uris';
import { toRange } from '../language/ranges';
import type { RewriteMessage } from './rewriteWorker';

const EXTENSION_ID = 'mocap-workbench.mocap-workbench';
const CHUNK_CHARACTERS = 1 << 17;
/** The worker holds the text between messages, so it must not end for being idle. */
const IDLE_MILLISECONDS = 2 ** 31 - 1;

export interface DocumentRewrite extends Omit<Rewritten, 'edits'> {
  /** Absent if there is nothing to change. */
  readonly edit?: vscode.WorkspaceEdit;
  /** The first line that the edit changes. */
  readonly firstLine: number;
}

/**
 * Works out a repair or fixes on a thread, as even a short text can become a long one. Undefined once it is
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
  const take = ({ edits, ...rest }: Rewritten): DocumentRewrite => {
    if (!edit && edits.length > 0) firstLine = edits[0].range.start.line;
    // The editor gives new lines the document's own line end.
    for (const { range, text } of edits)
      (edit ??= new vscode.WorkspaceEdit()).replace(document.uri, toRange(range), text);
    return { edit, firstLine, ...rest };
  };

  const home = vscode.extensions.getExtension(EXTENSION_ID)?.extensionUri;
  if (!home) throw new Error(`The extension is not installed as ${EXTENSION_ID}.`);
  const script = vscode.Uri.joinPath(home, 'dist', 'rewriteWorker.js').fsPath;
  const pool = new WorkerPool<RewriteMessage, Rewritten>({
    script,
    size: 1,
    idleMilliseconds: IDLE_MILLISECONDS,
  });
  const stopIfUnwanted = (): unknown => isWanted() || pool.dispose();
  const subscriptions = vscode.Disposable.from(
    pool,
    token.onCancellationRequested(stopIfUnwanted),
    vscode.workspace.onDidChangeTextDocument(stopIfUnwanted),
    vscode.workspace.onDidCloseTextDocument(stopIfUnwanted),
  );
  // Node hands over a worker's waiting messages in one go, so a quick answer would leave others no turn.
  const send = (message: RewriteMessage): Promise<Rewritten> =>
    nextTurn().then(() => pool.run(() => message));
  try {
    for (const chunk of chunksOf(lines, CHUNK_CHARACTERS)) await send({ chunk });
    let portion = await send({ order });
    for (; portion.edits.length > 0; portion = await send('more')) take(portion);
    return isWanted() ? take(portion) : undefined;
  } catch (error) {
    if (isWanted()) throw error;
    return undefined;
  } finally {
    subscriptions.dispose();
  }
}
