import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import type { ToHost } from '../../protocol';
import type { ViewerSession } from './viewerSession';

type Listener = (message: ToHost, session: ViewerSession) => unknown;

/** Every viewer that is open, for the features that serve them all. */
export class OpenViewers {
  /** The one that had the focus last comes last. */
  private readonly sessions = new Set<ViewerSession>();
  private readonly listeners = new Set<Listener>();
  private readonly focusChanges = new vscode.EventEmitter<void>();
  /** A viewer has gained or lost the focus, been shown or hidden, or closed. */
  readonly onDidChangeFocus = this.focusChanges.event;

  /** The viewer with the focus, or else the visible one that had it last. */
  get current(): ViewerSession | undefined {
    const visible = [...this.sessions].filter(({ panel }) => panel.visible);
    return visible.find(({ panel }) => panel.active) ?? visible.at(-1);
  }

  /** What a command without an argument applies to: the file of the active editor, or else that of a visible viewer. */
  get activeFile(): vscode.Uri | undefined {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    if (input instanceof vscode.TabInputCustom && readerFor(input.uri.path)) return input.uri;
    const { current } = this;
    const shown = current?.source === undefined ? undefined : vscode.Uri.parse(current.source);
    return current?.panel.active ? shown : (vscode.window.activeTextEditor?.document.uri ?? shown);
  }

  /** A viewer that shows this file, hidden or not. */
  showing(uri: vscode.Uri): ViewerSession | undefined {
    return [...this.sessions].find(({ content }) => content?.uri.toString() === uri.toString());
  }

  add(session: ViewerSession): void {
    const { panel } = session;
    this.sessions.add(session);
    panel.onDidChangeViewState(() => {
      if (panel.active && this.sessions.delete(session)) this.sessions.add(session);
      this.focusChanges.fire();
    });
    for (const listener of this.listeners) session.page.onDidReceive((message) => listener(message, session));
    panel.onDidDispose(() => {
      this.sessions.delete(session);
      this.focusChanges.fire();
    });
  }

  /** Subscribes to the messages of each viewer that opens later. The viewer's session gets each one first. */
  onDidReceive(listener: Listener): vscode.Disposable {
    this.listeners.add(listener);
    return new vscode.Disposable(() => this.listeners.delete(listener));
  }
}

/** Gives each viewer's own `Part`, which is created on first use. */
export function perViewer<Part>(create: (session: ViewerSession) => Part): (session: ViewerSession) => Part {
  const parts = new WeakMap<ViewerSession, Part>();
  return (session) => {
    const part = parts.get(session) ?? create(session);
    parts.set(session, part);
    return part;
  };
}

/** Holds `,play,loop,…,`. A clause matches it with a pattern, because `in` takes no literal on its left. */
const CONTEXT_KEY = 'mocap.viewerCommands';

/** Keeps the palette's context key on the commands that apply in the viewer that is the active editor. */
export function followEnabledCommands(viewers: OpenViewers): vscode.Disposable {
  const enabled = new WeakMap<ViewerSession, string>();
  let published: string | undefined;
  const publish = (): void => {
    const { current } = viewers;
    const value = (current?.panel.active && enabled.get(current)) || '';
    if (value !== published) void vscode.commands.executeCommand('setContext', CONTEXT_KEY, value);
    published = value;
  };
  return vscode.Disposable.from(
    viewers.onDidChangeFocus(publish),
    viewers.onDidReceive((message, session) => {
      if (message.type !== 'enabledCommands') return;
      enabled.set(session, `,${message.ids.join(',')},`);
      publish();
    }),
  );
}

const SETTINGS_KEY = 'mocap.viewSettings';

interface StoredSettings {
  readonly version: 1;
  /** The viewer checks each value before it takes it. */
  readonly settings: Readonly<Record<string, unknown>>;
}

/** Gathers the view settings that any viewer changes, and gives them to each that starts. */
export function rememberSettings(viewers: OpenViewers, globalState: vscode.Memento): vscode.Disposable {
  const remembered = (): StoredSettings['settings'] => {
    const stored = globalState.get<Partial<StoredSettings>>(SETTINGS_KEY);
    return (stored?.version === 1 && stored.settings) || {};
  };
  return viewers.onDidReceive(async (message, session) => {
    if (message.type === 'ready') session.send(() => ({ type: 'settings', settings: remembered() }));
    if (message.type !== 'remember') return;
    const stored: StoredSettings = { version: 1, settings: { ...remembered(), ...message.settings } };
    await globalState.update(SETTINGS_KEY, stored);
  });
}
