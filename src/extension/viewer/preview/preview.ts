import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { readerFor } from '../../../core/formats';
import type { DocumentStore } from '../../documents/documentStore';
import { fileNameOf, isSameUri, isWithin, openDocumentOf } from '../../documents/uris';
import { isAboveSyncLimit } from '../../files/fileStats';
import { neighbourFile } from '../../files/neighbourFile';
import { openInViewer } from '../../files/openInViewer';
import { tabIcon } from '../viewerPage';
import { ViewerSession, type ViewerServices } from '../viewerSession';
import { activeMotionFile } from './motionFiles';
import { TextFeed } from './textFeed';

/** One preview panel: which file it shows, and whether it may move on to another. */
export class Preview {
  private readonly session: ViewerSession;
  private feed?: TextFeed;
  private isCapturing = false;
  /** Each of a run of key presses starts where the last one ended. */
  private readonly inTurn = pLimit(1);

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly documents: DocumentStore,
    private readonly services: ViewerServices,
    uri: vscode.Uri | undefined,
    private locked: boolean,
  ) {
    this.session = new ViewerSession(panel, services, {
      reveal: (cursor) => (this.feed?.isShowingExcerpt ? undefined : this.feed?.cursor.reveal(cursor)),
      browse: (step) => this.inTurn(() => this.browse(step)),
      act: async (action) => {
        if (action === 'toggleLock') this.toggleLock();
        if (action === 'reload') await this.reload();
        if (action === 'chooseSkeleton')
          await vscode.commands.executeCommand('mocap.chooseSkeleton', this.uri);
      },
    });
    panel.iconPath = tabIcon(services.extensionUri, 'motion');
    this.session.setLocked(locked);
    this.session.page.onDidReceive((message) => {
      if (message.type === 'capturing') this.isCapturing = message.isCapturing;
    });
    panel.onDidDispose(() => {
      this.feed?.dispose();
      this.feed = undefined;
    });
    if (uri) this.showFile(uri);
    else
      this.session.showNotice(uri, {
        title: t`Nothing to preview`,
        message: t`Open a motion file as text.`,
      });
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
    if (uri && !this.locked && !this.isCapturing) this.showFile(uri);
  }

  /** Goes along when the file, or a folder above it, is renamed. */
  followRename(oldUri: vscode.Uri, newUri: vscode.Uri): void {
    const [shown, renamed] = [this.uri?.toString(), oldUri.toString()];
    if (shown && isWithin(shown, renamed))
      this.showFile(vscode.Uri.parse(newUri.toString() + shown.slice(renamed.length)));
  }

  toggleLock(): void {
    this.locked = !this.locked;
    this.session.setLocked(this.locked);
    this.updateTitle();
    this.followActiveEditor();
  }

  /** The way on from a notice. A file that is too large for a preview goes to the viewer that needs no text. */
  private async reload(): Promise<void> {
    const { uri } = this;
    if (uri && !openDocumentOf(uri) && (await isAboveSyncLimit(uri))) await openInViewer(uri);
    else await this.feed?.load();
  }

  /** Goes to the neighbouring text file. A text editor that shows the present one goes along. */
  private async browse(step: 1 | -1): Promise<void> {
    const { uri } = this;
    const next =
      uri &&
      (await neighbourFile(uri, step, this.services, (name) => readerFor(name)?.language !== undefined));
    const opensAsText = next && !(await isAboveSyncLimit(next));
    if (!next || !isSameUri(uri, this.uri)) return;
    const editor = vscode.window.visibleTextEditors.find(({ document }) => isSameUri(document.uri, uri));
    this.showFile(next);
    if (editor && opensAsText)
      await vscode.window.showTextDocument(next, {
        viewColumn: editor.viewColumn,
        preserveFocus: true,
        preview: true,
      });
  }

  private updateTitle(): void {
    if (!this.uri) return;
    const name = fileNameOf(this.uri);
    // The brackets are how VS Code's Markdown preview marks a lock.
    this.panel.title = this.locked ? t`[Preview] ${name}` : t`Preview ${name}`;
  }
}
