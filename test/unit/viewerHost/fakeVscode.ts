/** The little of the `vscode` module that the viewer's session and the override store touch. */
export class EventEmitter {
  private readonly listeners = new Set<(value) => unknown>();
  event = (listener) => {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  };
  dispose() {
    this.listeners.clear();
  }
  fire(value?) {
    return Promise.all([...this.listeners].map((listener) => listener(value)));
  }
}

export const l10n = { bundle: undefined };
export const env = { language: 'zh-cn' };

export const Disposable = { from: (...all) => ({ dispose: () => all.forEach((one) => one.dispose()) }) };

export const settings = new Map<string, unknown>();
export const settingChanges = new EventEmitter();
export const workspace = { getConfiguration: () => settings, onDidChangeConfiguration: settingChanges.event };

export const Uri = {
  parse: (text: string) => ({ path: new URL(text).pathname, toString: () => text }),
  joinPath: (base, name: string) => Uri.parse(new URL(`${base}/${name}`).href.replace(/\/$/, '')),
};

export const renaming = (from: string, to: string) => ({
  files: [{ oldUri: Uri.parse(from), newUri: Uri.parse(to) }],
});

export function createMemento() {
  const stored = new Map<string, unknown>();
  return {
    stored,
    keys: () => [...stored.keys()],
    get: (key, fallback) => stored.get(key) ?? fallback,
    update: async (key, value) => void (value === undefined ? stored.delete(key) : stored.set(key, value)),
  };
}
