import * as vscode from 'vscode';
import { isSameUri } from '../documents/uris';
import type { ViewerContext } from '../viewer/viewerContext';
import { ViewerSession } from '../viewer/viewerSession';
import { FileFeed } from './fileFeed';

/** A viewer fed from a file on disk, which can be told to show another. The panel's title is its owner's job. */
export class FileViewer {
  readonly session: ViewerSession;
  private feed?: FileFeed;

  constructor(
    panel: vscode.WebviewPanel,
    private readonly context: ViewerContext,
    browse?: (step: 1 | -1) => Promise<void>,
  ) {
    this.session = new ViewerSession(panel, context, {
      browse,
      act: async (action) => {
        const { executeCommand } = vscode.commands;
        if (!this.uri) return;
        if (action === 'reload') await this.feed?.load();
        if (action === 'chooseSkeleton') await executeCommand('mocap.chooseSkeleton', this.uri);
        if (action === 'showText') await executeCommand('vscode.openWith', this.uri, 'default');
      },
    });
    panel.onDidDispose(() => this.feed?.dispose());
  }

  get uri(): vscode.Uri | undefined {
    return this.feed?.uri;
  }

  showFile(uri: vscode.Uri): void {
    if (isSameUri(uri, this.uri)) return;
    this.feed?.dispose();
    this.feed = new FileFeed(uri, this.session, this.context);
  }
}
