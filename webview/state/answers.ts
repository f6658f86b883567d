import type { QueryName, QueryRequest, QueryResult } from '../../src/core/queries/queries';
import type { ToHost } from '../../src/protocol';
import type { Store } from './store';
import { mainClip, type ViewerState } from './viewerState';

const MAX_KEPT = 256;

/** What the host has told us of the main clip, beyond its frames. A new revision starts afresh. */
export class Answers {
  private revision?: number;
  private lastId = 0;
  /** By query, the least recently wanted first. */
  private readonly kept = new Map<string, { result?: unknown }>();
  private readonly waiting = new Map<number, (result: unknown) => void>();
  private readonly idleListeners = new Set<() => void>();

  constructor(
    private readonly store: Store<ViewerState>,
    private readonly post: (message: ToHost) => void,
  ) {}

  /** Resolves with nothing if the clip changes meanwhile, or the host fails. */
  ask<Name extends QueryName>(
    name: Name,
    request: QueryRequest<Name>,
  ): Promise<QueryResult<Name> | undefined> {
    const revision = this.follow();
    if (revision === undefined) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      this.waiting.set(++this.lastId, resolve as (result: unknown) => void);
      this.post({ type: 'ask', id: this.lastId, revision, name, request });
    });
  }

  /** The answer if it has come. Otherwise this asks, once, and `answerVersion` rises on its arrival. */
  get<Name extends QueryName>(name: Name, request: QueryRequest<Name>): QueryResult<Name> | undefined {
    this.follow();
    const key = JSON.stringify([name, request]);
    const entry = this.kept.get(key) ?? {};
    if (!this.kept.delete(key)) {
      void this.ask(name, request).then((result) => {
        entry.result = result;
        if (result !== undefined) this.store.set({ answerVersion: this.store.state.answerVersion + 1 });
      });
    }
    this.kept.set(key, entry);
    if (this.kept.size > MAX_KEPT) this.kept.delete(this.kept.keys().next().value ?? key);
    return entry.result as QueryResult<Name> | undefined;
  }

  /** Whether all that was asked has been answered. */
  get isIdle(): boolean {
    this.follow();
    return this.waiting.size === 0;
  }

  /** Tells of each time that the last answer comes in. Returns the function that ends the watch. */
  onIdle(listener: () => void): () => void {
    this.idleListeners.add(listener);
    return () => this.idleListeners.delete(listener);
  }

  receive(id: number, result: unknown): void {
    this.follow();
    this.waiting.get(id)?.(result);
    this.waiting.delete(id);
    if (this.waiting.size === 0) this.tellIdle();
  }

  private tellIdle(): void {
    for (const listener of this.idleListeners) listener();
  }

  private follow(): number | undefined {
    const revision = mainClip(this.store.state)?.revision;
    if (revision === this.revision) return revision;
    this.kept.clear();
    for (const settle of this.waiting.values()) settle(undefined);
    this.waiting.clear();
    this.revision = revision;
    this.tellIdle();
    return revision;
  }
}
