import { effect, signal, type Signal, untracked } from '@preact/signals-core';
import { contained } from './failures';

/** Runs `work` at once, and again whenever a signal that it read changes. Its faults stop nothing else. */
export function follow(work: () => void): () => void {
  return effect(() => void contained(work));
}

/** For what a change sets off: runs `react` when any of the values changes, but not at first. It may set state freely. */
export function onChange(read: () => readonly unknown[], react: () => void): () => void {
  let last: readonly unknown[] | undefined;
  return follow(() => {
    const before = last;
    last = read();
    if (before && last.some((value, at) => !Object.is(value, before[at]))) untracked(react);
  });
}

/** Resolves once a condition on signals holds, or on an abort. */
export async function until(holds: () => boolean, abort?: AbortSignal): Promise<void> {
  let done = (): void => undefined;
  const waiting = new Promise<void>((resolve) => (done = resolve));
  const stop = follow(() => holds() && done());
  abort?.addEventListener('abort', done);
  await waiting;
  stop();
  abort?.removeEventListener('abort', done);
}

/** Replies from the host by key. Past `maxSize`, the least recently wanted one is dropped. */
export class ReplyCache<Value> {
  private readonly entries = new Map<string, Signal<Value | undefined>>();

  constructor(private readonly maxSize: number) {}

  /** The reply if it has come. Otherwise this runs `ask`, once, and the reader runs again when it comes. */
  get(key: string, ask: (entry: Signal<Value | undefined>) => void): Value | undefined {
    const entry = this.entries.get(key) ?? signal<Value>();
    if (!this.entries.delete(key)) ask(entry);
    this.entries.set(key, entry);
    if (this.entries.size > this.maxSize) this.entries.delete(this.entries.keys().next().value ?? key);
    return entry.value;
  }

  set(key: string, reply: Value): void {
    const entry = this.entries.get(key);
    if (entry) entry.value = reply;
  }

  clear(): void {
    this.entries.clear();
  }
}
