import * as vscode from 'vscode';
import type { OpenViewers } from './openViewers';
import type { ViewerSession } from './viewerSession';

/** Holds `,play,loop,…,`. A clause matches it with a pattern, because `in` takes no literal on its left. */
const CONTEXT_KEY = 'mocap.viewerCommands';

/** Keeps the palette's context key on the commands that apply in the viewer that is the active editor. */
export function followEnabledCommands(
  viewers: Pick<OpenViewers, 'current' | 'onDidReceive' | 'onDidChangeFocus'>,
): vscode.Disposable {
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
