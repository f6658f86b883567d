import * as vscode from 'vscode';
import { frameNumberOf } from '../../../core/model/clip';
import type { ViewerFocus } from '../../../protocol';
import type { MotionDocuments } from '../../documents/motionDocument';
import { fileNameOf, isSameUri } from '../../documents/uris';
import { ViewerSession, type ViewerServices } from '../viewerSession';
import { activeMotionFile } from './motionFiles';
import { TextFeed } from './textFeed';

/** One preview panel: which file it shows, and whether it may move on to another. */
export class Preview {
  private readonly session: ViewerSession;
  private feed?: TextFeed;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly documents: MotionDocuments,
    services: ViewerServices,
    uri: vscode.Uri | undefined,
    private locked: boolean,
  ) {
    this.session = new ViewerSession(panel, services, {
      reveal: (cursor) => this.feed?.cursor.reveal(cursor),
      prompt: (kind, focus) => (kind === 'crop' ? this.crop(focus) : undefined),
      act: async (action) => {
        if (action === 'toggleLock') this.toggleLock();
        if (action === 'reload') await this.feed?.load();
        if (action === 'chooseSkeleton')
          await vscode.commands.executeCommand('mocap.chooseSkeleton', this.uri);
      },
    });
    this.session.setLocked(locked);
    panel.onDidDispose(() => this.feed?.dispose());
    if (uri) this.showFile(uri);
    else
      this.session.showNotice(uri, { title: 'Nothing to preview', message: 'Open a BVH, ASF or AMC file.' });
  }

  get uri(): vscode.Uri | undefined {
    return this.feed?.uri;
  }

  get isLocked(): boolean {
    return this.locked;
  }

  showFile(uri: vscode.Uri): void {
    if (isSameUri(uri, this.uri)) return;
    this.feed?.dispose();
    this.feed = new TextFeed(uri, this.documents, this.session, () => this.panel.viewColumn);
    this.updateTitle();
  }

  followActiveEditor(): void {
    const uri = activeMotionFile();
    if (uri && !this.locked) this.showFile(uri);
  }

  /** Goes along when the file, or a folder above it, is renamed. */
  followRename(oldUri: vscode.Uri, newUri: vscode.Uri): void {
    const [shown, renamed] = [this.uri?.toString(), oldUri.toString()];
    if (shown !== renamed && !shown?.startsWith(`${renamed}/`)) return;
    this.showFile(vscode.Uri.parse(newUri.toString() + shown.slice(renamed.length)));
  }

  toggleLock(): void {
    this.locked = !this.locked;
    this.session.setLocked(this.locked);
    this.updateTitle();
    this.followActiveEditor();
  }

  private async crop({ range }: ViewerFocus): Promise<void> {
    const { content } = this.session;
    if (!content || !range) return;
    await vscode.commands.executeCommand('mocap.crop', {
      uri: content.uri,
      firstFrame: frameNumberOf(content.clip, range.start),
      lastFrame: frameNumberOf(content.clip, range.end - 1),
    });
  }

  private updateTitle(): void {
    // The brackets are how VS Code's Markdown preview marks a lock.
    if (this.uri) this.panel.title = `${this.locked ? '[Preview]' : 'Preview'} ${fileNameOf(this.uri)}`;
  }
}
