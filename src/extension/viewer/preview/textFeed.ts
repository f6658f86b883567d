import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { needsSidecar } from '../../../core/formats';
import type { PartialParse } from '../../../core/language/partialParse';
import type { FrameSpan } from '../../../core/model/frames';
import type { TextPosition } from '../../../core/model/textRange';
import type { Notice } from '../../../protocol';
import { languageFormatOf } from '../../documents/languages';
import type { DocumentStore } from '../../documents/documentStore';
import type { MotionDocument } from '../../documents/motionDocument';
import { fileNameOf, hasFolder, isSameUri, openDocumentOf } from '../../documents/uris';
import { watchFile } from '../../files/fileStats';
import { noSkeletonNotice } from '../fileNotices';
import type { ViewerSession } from '../viewerSession';
import { CursorSync } from './cursorSync';
import { goneNotice, openMotionFile } from './motionFiles';

/** An edit of more characters than this is a paste, a repair or a reload, and may bring another figure. */
const TYPED_CHARACTERS = 200;

/** Feeds a viewer from one text file, through edits, closing and changes on disk. */
export class TextFeed implements vscode.Disposable {
  readonly cursor: CursorSync;
  /** What the viewer shows. It outlives its document, so that a closed file goes on playing. */
  private motion?: MotionDocument;
  private isRewritten = false;
  /** What the viewer shows until a long text has been read. */
  private partialParse?: PartialParse;
  /** Rises with everything shown, so that a slower, older load gives way. */
  private turn = 0;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly uri: vscode.Uri,
    private readonly documents: DocumentStore,
    private readonly session: ViewerSession,
    previewColumn: () => vscode.ViewColumn | undefined,
  ) {
    this.cursor = new CursorSync({
      uri,
      previewColumn,
      moveCursor: (cursor) => session.moveCursor(cursor),
      motion: async () => {
        const document = openDocumentOf(uri);
        return document && documents.get(document);
      },
    });
    const isOurs = (document: vscode.TextDocument): boolean => isSameUri(document.uri, uri);
    this.subscriptions = vscode.Disposable.from(
      this.cursor,
      documents.onDidChange(({ motion, changed }) => isOurs(motion.document) && this.show(motion, changed)),
      vscode.workspace.onDidChangeTextDocument((event) => this.measureEdit(event)),
      // A change of language closes a document and opens it again.
      vscode.workspace.onDidOpenTextDocument((document) => isOurs(document) && this.load()),
      vscode.workspace.onDidCloseTextDocument((document) => isOurs(document) && this.checkGone()),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && this.checkGone()),
      ...(hasFolder(uri) ? [watchFile(uri, () => void this.load())] : []),
    );
    session.showLoading(uri);
    void this.load();
  }

  /** Whether the viewer's frame indices count from somewhere within the file. */
  get isShowingExcerpt(): boolean {
    return this.partialParse?.isAtCursor ?? false;
  }

  async load(): Promise<void> {
    const turn = ++this.turn;
    try {
      const opened = await openMotionFile(this.uri);
      if ('uri' in opened && !this.motion && !this.partialParse) await this.showPartialParse(opened, turn);
      const motion = 'uri' in opened && turn === this.turn ? await this.documents.get(opened) : undefined;
      if (turn !== this.turn) return;
      if (motion) return this.show(motion);
      if (!('uri' in opened)) return this.showNotice(opened);
      if (opened.isClosed) return this.load();
      if (languageFormatOf(opened)) throw new Error('The document has no model.');
      this.showNotice({
        title: t`${fileNameOf(this.uri)} is not open as a motion file`,
        message: t`Its language mode is "${opened.languageId}". Run "Change Language Mode" and pick its format.`,
      });
    } catch (error) {
      if (turn !== this.turn) return;
      this.motion = this.partialParse = undefined;
      this.session.showFailure(this.uri, error);
    }
  }

  dispose(): void {
    this.turn++;
    this.subscriptions.dispose();
  }

  private async showPartialParse(document: vscode.TextDocument, turn: number): Promise<void> {
    const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
    const partialParse = await this.documents.partialParse(document, editor?.selection.active.line ?? 0);
    if (!partialParse || turn !== this.turn) return;
    this.partialParse = partialParse;
    const cursor = partialParse.isAtCursor ? { frameIndex: 0 } : undefined;
    this.session.show({ uri: this.uri, clip: partialParse.clip, problems: [] }, { cursor });
  }

  private show(motion: MotionDocument, changed?: FrameSpan): void {
    const { document, model, skeletonUri } = motion;
    if (needsSidecar(motion.format) && !skeletonUri) return this.showNotice(noSkeletonNotice(this.uri));
    this.turn++;
    const { clip, problems } = model;
    if (clip === this.session.content?.clip) return;
    const previous = this.motion?.document === document ? this.motion : undefined;
    const typed = previous && !this.isRewritten && isSameUri(previous.skeletonUri, skeletonUri);
    this.motion = motion;
    this.isRewritten = false;
    const cursor = previous ? undefined : this.cursor.openingCursor(motion);
    this.session.show(
      { uri: this.uri, clip, problems, frameIndexAt: (position) => frameIndexAt(motion, position) },
      previous ? { changed, typed } : { cursor },
    );
    // After a partial parse the session takes the clip for an update, which leaves the viewer's place as it is.
    if (this.partialParse && cursor) this.session.moveCursor(cursor);
    this.partialParse = undefined;
  }

  private showNotice(notice: Notice): void {
    this.turn++;
    this.motion = this.partialParse = undefined;
    this.session.showNotice(this.uri, notice);
  }

  private measureEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!isSameUri(document.uri, this.uri) && !isSameUri(document.uri, this.motion?.skeletonUri)) return;
    const characters = contentChanges.reduce(
      (sum, { rangeLength, text }) => sum + rangeLength + text.length,
      0,
    );
    if (characters > TYPED_CHARACTERS) this.isRewritten = true;
  }

  private async checkGone(): Promise<void> {
    const { turn } = this;
    const notice = await goneNotice(this.uri);
    if (notice && turn === this.turn) this.showNotice(notice);
  }
}

function frameIndexAt(
  { document, version, lines, model }: MotionDocument,
  position: TextPosition,
): number | undefined {
  // A viewer can start up between an edit and its reading, when the model no longer fits the lines.
  return version === document.version ? model.sourceMap.locate(lines, position).frameIndex : undefined;
}
