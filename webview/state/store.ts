interface Watcher<State> {
  readonly keys: readonly (keyof State)[];
  readonly notify: () => void;
}

/** One state object, changed through `set`, which tells those who watch the keys that differ. */
export class Store<State extends object> {
  private watchers: readonly Watcher<State>[] = [];
  /** The changed keys of each `set` under way, as a stack: a watcher may set more. */
  private readonly changed: (keyof State)[] = [];
  private changedCount = 0;

  constructor(private readonly current: State) {}

  get state(): Readonly<State> {
    return this.current;
  }

  /** Allocates nothing, and is done with the patch before it tells anyone. A failing watcher stops no other. */
  set(patch: Partial<State>): void {
    const { current, changed, watchers, changedCount: start } = this;
    for (const key in patch) {
      if (Object.is(patch[key], current[key])) continue;
      current[key] = patch[key] as State[typeof key];
      changed[this.changedCount++] = key;
    }
    const end = this.changedCount;
    for (let i = 0; i < watchers.length; i++) {
      let at = start;
      while (at < end && !watchers[i].keys.includes(changed[at])) at++;
      try {
        if (at < end) watchers[i].notify();
      } catch (error) {
        reportError(error);
      }
    }
    this.changedCount = start;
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
