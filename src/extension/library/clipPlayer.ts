import type * as vscode from 'vscode';
import { showBeside } from '../files/folderViewer';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';

/** Plays the library's chosen clip in the viewer beside it. */
export class ClipPlayer implements vscode.Disposable {
  private session?: ViewerSession;
  private autoplay?: vscode.Disposable;

  constructor(
    private readonly library: vscode.WebviewPanel,
    private readonly context: ViewerContext,
  ) {}

  /** Leaves the clip paused. */
  show(uri: vscode.Uri): ViewerSession {
    this.autoplay?.dispose();
    return (this.session = showBeside(this.library, uri, this.context).session);
  }

  play(uri: vscode.Uri): void {
    const session = this.show(uri);
    // `play` toggles, and a viewer that has its clip afresh is paused.
    this.autoplay = session.onDidShow(({ isAfresh }) => {
      if (isAfresh && session.content && session.source === uri.toString()) session.run('play');
    });
  }

  playOrPause(uri: vscode.Uri): void {
    const { session } = this;
    const wasShown = session?.source === uri.toString();
    this.play(uri);
    if (wasShown && session === this.session) session.run('play');
  }

  dispose(): void {
    this.autoplay?.dispose();
  }
}
