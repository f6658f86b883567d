import * as vscode from 'vscode';
import type { View } from '../../agent/toolCall';
import type { ToHost } from '../../protocol';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';

type Focus = Extract<ToHost, { type: 'focus' }>;

interface Shown {
  readonly uri: vscode.Uri;
  readonly view: Omit<View, 'path'>;
}

/** A page that is closed or reloaded meanwhile never answers. */
const TIMEOUT_MILLISECONDS = 10_000;

/** The page owns playback, so just it knows the frame. */
function askFocus(session: ViewerSession): Promise<Focus | undefined> {
  return new Promise((resolve) => {
    const finish = (answer?: Focus): void => {
      clearTimeout(timer);
      listener.dispose();
      resolve(answer);
    };
    const ask = (): void => session.send(() => ({ type: 'askFocus' }));
    const timer = setTimeout(finish, TIMEOUT_MILLISECONDS);
    const listener = session.page.onDidReceive((message) => {
      if (message.type === 'focus') finish(message);
      if (message.type === 'ready') ask();
    });
    ask();
  });
}

/** The viewer with the focus; else the motion text that has it, unless a viewer shows that; else a visible viewer. */
export async function currentView({ viewers, documents }: ViewerContext): Promise<Shown | undefined> {
  const editor = viewers.current?.panel.active ? undefined : vscode.window.activeTextEditor;
  const motion = editor && (await documents.get(editor.document));
  const session = motion ? viewers.showing(editor.document.uri) : viewers.current;
  const uri = session?.content?.uri;
  const answer = session?.panel.visible && uri ? await askFocus(session) : undefined;
  if (uri && answer) {
    const { focus, isRest } = answer;
    return { uri, view: { ...focus, shownIn: 'viewer', frameIndex: isRest ? undefined : focus.frameIndex } };
  }
  if (!motion) return undefined;
  const { frameIndex, jointIndex } = motion.model.sourceMap.locate(motion.lines, editor.selection.active);
  const selection = jointIndex === undefined ? [] : [jointIndex];
  return { uri: editor.document.uri, view: { shownIn: 'text', frameIndex, selection } };
}
