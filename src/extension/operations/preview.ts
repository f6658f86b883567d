// Shows an operation's result beside the clip, as a comparison, until the user has decided on it.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Clip } from '../../core/model/clip';
import type { OperationRequest } from '../../core/operations';
import { clipFrom, shareClip } from '../../platform/sharedMemory';
import { runInTurns } from '../../platform/turns';
import { viewerOf } from '../compare/compareCommands';
import type { ComparedSource } from '../compare/comparedSource';
import { comparisonIn } from '../compare/viewerComparison';
import { withProgress } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';
import { workers } from '../workers';
import { questionsUnder } from './prompts';

export interface Preview {
  readonly uri: vscode.Uri;
  /** With the user's facts in it. */
  readonly clip: Clip;
  readonly request: OperationRequest;
  readonly title: string;
  /** Without one, the file's is opened. */
  readonly viewer?: ViewerSession;
}

/**
 * Resolves once the user accepts the result. If the operation changes nothing there is no question, and it gives the notes.
 * Rejects with `CancellationError` if the user backs out, and throws `Refusal`.
 */
export async function confirmInViewer(
  { uri, clip, request, title, viewer }: Preview,
  context: ViewerContext,
): Promise<{ readonly changes: boolean; readonly notes: readonly string[] }> {
  const { result, notes } = await withProgress(title, async (signal) => {
    const shared = await runInTurns(shareClip(clip), signal);
    return workers.run((worker) => worker.tryOperation(shared, request), { signal });
  });
  if (!result) return { changes: false, notes };
  const session = viewer ?? (await viewerOf(uri, context));
  // Without its item it does not follow the reference to another clip of the file.
  const after = { ...clipFrom(result), item: undefined };
  const source: ComparedSource = {
    id: uri.with({ fragment: 'after' }).toString(),
    uri,
    title: t`After ${title}`,
    read: async () => ({ file: uri, clip: after, character: session.content?.character, problems: [] }),
    watch: () => vscode.Disposable.from(),
  };
  const comparison = comparisonIn(session, uri, context.overrides);
  try {
    await comparison.add([source]);
    const { frames } = request as { readonly frames?: { readonly start: number; readonly end?: number } };
    if (frames) session.moveCursor({ frameIndex: (frames.start + (frames.end ?? clip.frameCount)) >> 1 });
    const isAccepted = await questionsUnder(title).pick(t`The viewer shows the clip before and after`, [
      { label: t`Apply`, description: notes.join(' '), value: true },
      { label: t`Discard`, value: false },
    ]);
    if (!isAccepted) throw new vscode.CancellationError();
  } finally {
    comparison.change({ kind: 'remove', id: source.id });
  }
  return { changes: true, notes };
}
