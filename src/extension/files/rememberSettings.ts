import type * as vscode from 'vscode';
import type { ViewerContext } from '../viewer/viewerContext';

const KEY = 'mocap.viewSettings';

interface StoredSettings {
  readonly version: 1;
  /** The viewer checks each value before it takes it. */
  readonly settings: Readonly<Record<string, unknown>>;
}

/** Gathers the view settings that any viewer changes, and gives them to each that starts. */
export function rememberSettings({ extension: { globalState }, viewers }: ViewerContext): vscode.Disposable {
  const remembered = (): StoredSettings['settings'] => {
    const stored = globalState.get<Partial<StoredSettings>>(KEY);
    return (stored?.version === 1 && stored.settings) || {};
  };
  return viewers.onDidReceive(async (message, session) => {
    if (message.type === 'ready') session.send(() => ({ type: 'settings', settings: remembered() }));
    if (message.type !== 'remember') return;
    const stored: StoredSettings = { version: 1, settings: { ...remembered(), ...message.settings } };
    await globalState.update(KEY, stored);
  });
}
