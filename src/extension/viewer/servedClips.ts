// Answers what a viewer asks about the clips that it has been sent: frames, chunks of a character, and queries.
import { createBirpc } from 'birpc';
import type * as vscode from 'vscode';
import type { SubjectData } from '../../core/analysis/cycles/findCycles';
import type { Clip } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import type { Placement } from '../../core/model/placement';
import type { QueryName } from '../../core/queries/queries';
import type { QueryContext } from '../../core/queries/queryContext';
import { RECORD_QUERIES } from '../../core/queries/recordQueries';
import type { HostFunctions, ToHost, ToViewer } from '../../protocol';
import { type AnalysedClip, analysts } from '../analysts';
import { uriFiles } from '../files/uriFiles';
import { logFailure } from '../log';
import type { Character } from '../worker/readScene';
import type { Page } from './viewerPage';
import { sliceFrames } from './wireClip';

export interface ServedClip extends AnalysedClip {
  readonly revision: number;
  readonly placement: Placement;
  readonly character?: Character;
}

/** The viewer's own clip. `clip` is as it was read, so that the worker can keep it when an override changes. */
interface MainClip extends ServedClip {
  readonly uri: vscode.Uri;
  readonly overrides: Overrides;
  /** With the overrides applied. */
  readonly asShown: Clip;
}

export interface ServedClips {
  readonly main?: MainClip;
  /** The compared clips, and the one on the user's character. */
  readonly others: readonly ServedClip[];
  /** Aborts when the main clip is replaced. */
  readonly signal: AbortSignal;
}

/** These read a few values, which is quicker than handing the clip to a worker. */
const HOST_QUERIES: Partial<Record<QueryName, (context: QueryContext, request: never) => unknown>> =
  RECORD_QUERIES;

async function readSubjectData({ uri, clip }: MainClip): Promise<SubjectData> {
  // Imported lazily: few queries need it.
  const { subjectDataReader } = await import('../../app/subjectData');
  return subjectDataReader(uriFiles)(uri, clip);
}

async function answer(
  { main, others, signal }: ServedClips,
  revision: number,
  name: QueryName,
  request: unknown,
): Promise<unknown> {
  const own = main?.revision === revision ? main : undefined;
  const served = own ?? others.find((other) => other.revision === revision);
  if (!served) return undefined;
  const { placement, c3d } = served;
  const overrides = own?.overrides ?? {};
  const onHost = HOST_QUERIES[name];
  try {
    if (own && onHost) return onHost({ clip: own.asShown, c3d, placement, overrides }, request as never);
    const subjectData = own && (() => readSubjectData(own));
    return await analysts.queries.run(
      'answer',
      [served],
      [placement, overrides, name, request, subjectData],
      signal,
    );
  } catch (error) {
    if (!signal.aborted) logFailure(`Answering the viewer's "${name}"`, error);
    return undefined;
  }
}

/** A request about a revision or a blob that is gone gets no reply. */
export function serveClips(page: Page<ToViewer, ToHost>, served: () => ServedClips): void {
  createBirpc<object, HostFunctions>(
    { ask: (...given) => answer(served(), ...given) },
    {
      post: (data: unknown) => page.send(() => ({ type: 'rpc', data })),
      on: (listener) => page.onDidReceive((message) => message.type === 'rpc' && listener(message.data)),
    },
  );
  page.onDidReceive((message) => {
    if (message.type !== 'needFrames' && message.type !== 'needChunk') return;
    const { main, others } = served();
    const all = main ? [{ ...main, clip: main.asShown }, ...others] : others;
    const { start, count } = message;
    if (message.type === 'needFrames') {
      const { revision } = message;
      const clip = all.find((each) => each.revision === revision)?.clip;
      if (clip) page.send(() => ({ type: 'frames', revision, frames: sliceFrames(clip, start, count) }));
    } else {
      const { id } = message;
      const blob = all.map(({ character }) => character?.bytes.get(id)).find(Boolean);
      if (blob) page.send(() => ({ type: 'chunk', id, start, bytes: blob.slice(start, start + count) }));
    }
  });
}
