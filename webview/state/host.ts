import { signal } from '@preact/signals-core';
import { createBirpc } from 'birpc';
import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import type { Fact, Overrides } from '../../src/core/model/clipBase';
import type { Placement } from '../../src/core/model/placement';
import type { QueryName, QueryRequest, QueryResult } from '../../src/core/queries/queries';
import type { HostFunctions, ToHost, ViewerFocus, WireClip } from '../../src/protocol';
import { valuesPerFrame } from '../figure/clipFacts';
import { Figure } from '../figure/figure';
import { FrameCache } from '../figure/frameCache';
import { ReplyCache } from '../ui/signals';
import { mainClip, selectedItems, state } from './viewerState';

let send: (message: ToHost) => void = () => undefined;

export function connectHost(postMessage: typeof send): void {
  send = postMessage;
}

export function post(message: ToHost): void {
  send(message);
}

/** A figure that fetches its frames from the host. */
export function createFigure(clip: WireClip, maxChunks?: number): Figure {
  const { revision, frameCount } = clip;
  const request = (start: number, count: number): void =>
    post({ type: 'needFrames', revision, start, count });
  return new Figure(clip, new FrameCache(frameCount, valuesPerFrame(clip), request, maxChunks));
}

/** What the user has picked, for an operation to start from or an agent to read. */
export function focus(): ViewerFocus {
  return { frameIndex: state.frameIndex, selection: selectedItems(), range: state.range };
}

/** What the user has set so far, which every `override` message must repeat. */
function overridesOf({ frameRate, unit, up, rootView, item }: Placement): Overrides {
  const own = <T>({ source, value }: Fact<T>): T | undefined => (source === 'user' ? value : undefined);
  return {
    frameRate: own(frameRate),
    unit: own(unit),
    up: own(up),
    rootView: rootView && own(rootView),
    item: item?.index,
  };
}

/** Has the host remember more of what the user says about the main clip's file. */
export function sendOverrides(change: Overrides): void {
  const clip = mainClip();
  if (clip)
    post({ type: 'override', source: clip.source, overrides: { ...overridesOf(clip.placement), ...change } });
}

/** The host asks the user for the rest of an edit, starting from what is picked here. */
export function promptForEdit(kind: C3dEdit['kind']): void {
  const clip = mainClip();
  if (clip) post({ type: 'prompt', revision: clip.revision, kind, focus: focus() });
}

export function runOperation(id: string, fields?: object): void {
  const clip = mainClip();
  if (clip) post({ type: 'operation', revision: clip.revision, id, focus: focus(), fields });
}

const MAX_KEPT = 256;

let receiveReply: (data: unknown) => void;
const host = createBirpc<HostFunctions, object>(
  {},
  {
    post: (data: unknown) => post({ type: 'rpc', data }),
    on: (listener) => void (receiveReply = listener),
    timeout: -1,
  },
);

/** Queries to the host, by default about the main clip. A new revision of that one starts afresh. */
class Answers {
  private revision?: number;
  private readonly kept = new ReplyCache<unknown>(MAX_KEPT);
  private readonly waitingCount = signal(0);

  /** Resolves with nothing if the clip changes meanwhile, or the host fails. */
  async ask<Name extends QueryName>(
    name: Name,
    request: QueryRequest<Name>,
    clip = mainClip(),
  ): Promise<QueryResult<Name> | undefined> {
    this.forgetIfStale();
    if (!clip) return undefined;
    this.waitingCount.value = this.waitingCount.peek() + 1;
    const result = await host.ask(clip.revision, name, request).catch(() => undefined);
    this.waitingCount.value--;
    return result as QueryResult<Name> | undefined;
  }

  /** The answer if it has come. Otherwise this asks, once, and the reader runs again on its arrival. */
  get<Name extends QueryName>(
    name: Name,
    request: QueryRequest<Name>,
    clip = mainClip(),
  ): QueryResult<Name> | undefined {
    this.forgetIfStale();
    const key = JSON.stringify([clip?.revision, name, request]);
    const answer = this.kept.get(
      key,
      (entry) => void this.ask(name, request, clip).then((result) => (entry.value = result)),
    );
    return answer as QueryResult<Name> | undefined;
  }

  /** Whether all that was asked has been answered. */
  get isIdle(): boolean {
    this.forgetIfStale();
    return this.waitingCount.value === 0;
  }

  receive(data: unknown): void {
    this.forgetIfStale();
    receiveReply(data);
  }

  private forgetIfStale(): void {
    const revision = mainClip()?.revision;
    if (revision === this.revision) return;
    this.revision = revision;
    this.kept.clear();
    host.$rejectPendingCalls();
  }
}

export const answers = new Answers();
