import * as vscode from 'vscode';
import type { ToHost } from '../../protocol';
import { logFailure } from '../log';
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

  /** A viewer that shows this file, hidden or not. */
  showing(uri: vscode.Uri): ViewerSession | undefined {
    return [...this.sessions].find(({ content }) => content?.uri.toString() === uri.toString());
  }

  add(session: ViewerSession): void {
    const { panel } = session;
    this.sessions.add(session);
    const subscriptions = vscode.Disposable.from(
      panel.onDidChangeViewState(() => {
        if (panel.active && this.sessions.delete(session)) this.sessions.add(session);
        this.focusChanges.fire();
      }),
      panel.webview.onDidReceiveMessage((message: ToHost) => {
        for (const listener of this.listeners) void this.tell(listener, message, session);
      }),
    );
    panel.onDidDispose(() => {
      this.sessions.delete(session);
      subscriptions.dispose();
      this.focusChanges.fire();
    });
  }

  /** Hears each viewer's messages, after its session. */
  onDidReceive(listener: Listener): vscode.Disposable {
    this.listeners.add(listener);
    return new vscode.Disposable(() => this.listeners.delete(listener));
  }

  private async tell(listener: Listener, message: ToHost, session: ViewerSession): Promise<void> {
    try {
      await listener(message, session);
    } catch (error) {
      logFailure(`Answering the viewer's "${message.type}"`, error);
    }
  }
}
