import { type Signal, signal } from '@preact/signals-core';
import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import type { Fact, Overrides } from '../../src/core/model/clip';
import type { Placement } from '../../src/core/model/placement';
import type { QueryName, QueryRequest, QueryResult } from '../../src/core/queries/queries';
import type { ToHost, ViewerFocus } from '../../src/protocol';
import { mainClip, selectedItems, state } from './viewerState';

let send: (message: ToHost) => void = () => undefined;

export function connectHost(postMessage: typeof send): void {
  send = postMessage;
}

export function post(message: ToHost): void {
  send(message);
}

/** What the user has picked, for an operation to start from. */
function focus(): ViewerFocus {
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

const MAX_KEPT = 256;

/** Queries to the host about the main clip. A new revision starts afresh. */
class Answers {
  private revision?: number;
  private lastId = 0;
  /** By query, the least recently wanted first. */
  private readonly kept = new Map<string, Signal<unknown>>();
  private readonly waiting = new Map<number, (result: unknown) => void>();
  private readonly waitingCount = signal(0);

  /** Resolves with nothing if the clip changes meanwhile, or the host fails. */
  ask<Name extends QueryName>(
    name: Name,
    request: QueryRequest<Name>,
  ): Promise<QueryResult<Name> | undefined> {
    const revision = this.currentRevision();
    if (revision === undefined) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      this.waiting.set(++this.lastId, resolve as (result: unknown) => void);
      this.waitingCount.value = this.waiting.size;
      post({ type: 'ask', id: this.lastId, revision, name, request });
    });
  }

  /** The answer if it has come. Otherwise this asks, once, and the reader runs again on its arrival. */
  get<Name extends QueryName>(name: Name, request: QueryRequest<Name>): QueryResult<Name> | undefined {
    this.currentRevision();
    const key = JSON.stringify([name, request]);
    const entry = this.kept.get(key) ?? signal<unknown>();
    if (!this.kept.delete(key)) void this.ask(name, request).then((result) => (entry.value = result));
    this.kept.set(key, entry);
    if (this.kept.size > MAX_KEPT) this.kept.delete(this.kept.keys().next().value ?? key);
    return entry.value as QueryResult<Name> | undefined;
  }

  /** Whether all that was asked has been answered. */
  get isIdle(): boolean {
    this.currentRevision();
    return this.waitingCount.value === 0;
  }

  receive(id: number, result: unknown): void {
    this.currentRevision();
    this.waiting.get(id)?.(result);
    this.waiting.delete(id);
    this.waitingCount.value = this.waiting.size;
  }

  private currentRevision(): number | undefined {
    const revision = mainClip()?.revision;
    if (revision === this.revision) return revision;
    this.kept.clear();
    for (const settle of this.waiting.values()) settle(undefined);
    this.waiting.clear();
    this.revision = revision;
    this.waitingCount.value = 0;
    return revision;
  }
}

export const answers = new Answers();
