/** One state object, changed through `set`, which tells those who watch the keys that differ. */
export class Store<State extends object> {
  private watchers: readonly { readonly keys: readonly (keyof State)[]; readonly notify: () => void }[] = [];

  constructor(private readonly current: State) {}

  get state(): Readonly<State> {
    return this.current;
  }

  set(patch: Partial<State>): void {
    const changed: (keyof State)[] = [];
    for (const key in patch) if (!Object.is(patch[key], this.current[key])) changed.push(key);
    if (changed.length === 0) return;
    Object.assign(this.current, patch);
    for (const { keys, notify } of this.watchers) {
      if (changed.some((key) => keys.includes(key))) notify();
    }
  }

  /** Returns the function that ends the watch. */
  watch(keys: readonly (keyof State)[], notify: () => void): () => void {
    const watcher = { keys, notify };
    this.watchers = [...this.watchers, watcher];
    return () => {
      this.watchers = this.watchers.filter((other) => other !== watcher);
    };
  }
}
