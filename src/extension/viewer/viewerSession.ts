import * as vscode from 'vscode';
import type { QualityFinding } from '../../core/analysis/quality/finding';
import { unitProblems } from '../../core/analysis/placement/unitProblems';
import { readerFor } from '../../core/formats';
import type { C3dEdit } from '../../core/formats/c3d/edits/c3dEdit';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import type { Clip } from '../../core/model/clip';
import type { FrameSpan } from '../../core/model/frames';
import { withOverrides } from '../../core/model/overrides';
import type { Problem } from '../../core/model/problem';
import type { Placement } from '../../core/model/placement';
import type { QueryContext } from '../../core/queries/queryContext';
import { RECORD_QUERIES } from '../../core/queries/recordQueries';
import type { HostAction, ToHost, ToViewer, TypedEdit, ViewerFocus, WireCursor } from '../../protocol';
import { analysts } from '../analysts';
import { asConfigured, onDidChangeDiagnosticSettings } from '../diagnosticSettings';
import { fileNameOf, isSameUri } from '../documents/uris';
import { logFailure } from '../log';
import { scanInBackground } from '../qualityScan';
import type { OverrideStore } from './overrideStore';
import { SteadyPlacement } from './steadyPlacement';
import { loadViewerPage } from './viewerPage';
import {
  type ClipDescription,
  describeClip,
  describeFile,
  describeQuality,
  framesPerMessage,
  sliceFrames,
} from './wireClip';

/** Small enough to cross a slow link at once. The viewer asks for the rest. */
const FIRST_PAINT_BYTES = 128 * 1024;

export const CHANGED_MEANWHILE = vscode.l10n.t(
  'The trial changed meanwhile, so the edit was not made. Try it again.',
);

export interface ViewerContent {
  readonly uri: vscode.Uri;
  readonly clip: Clip;
  readonly c3d?: C3dFile;
  /** A model file, which the viewer runs in place of playing the clip. */
  readonly model?: Uint8Array;
  readonly problems: readonly Problem[];
  readonly frameIndexAt?: ClipDescription['frameIndexAt'];
}

/** How content relates to what the session showed last. */
export interface ContentChange {
  /** All other frames are as they were. */
  readonly changed?: FrameSpan;
  /** A small edit, under which the placement stays put. */
  readonly typed?: boolean;
  /** Where to start, if the file is another one. */
  readonly cursor?: WireCursor;
}

export type Notice = Pick<Extract<ToViewer, { type: 'notice' }>, 'title' | 'message' | 'action'>;

/** What the viewer asks of whoever feeds it. */
export interface ViewerOwner {
  reveal?(cursor: WireCursor): void | Promise<void>;
  edit?(edit: C3dEdit): void | Promise<void>;
  typing?(typed: TypedEdit | undefined): void;
  prompt?(kind: C3dEdit['kind'], focus: ViewerFocus): void | Promise<void>;
  browse?(step: 1 | -1): void | Promise<void>;
  act(action: Exclude<HostAction, 'showProblems' | 'export'>): void | Promise<void>;
}

export interface ViewerServices {
  readonly extensionUri: vscode.Uri;
  readonly overrides: OverrideStore;
  readonly onOpen?: (session: ViewerSession) => void;
}

type Shown = Extract<ToViewer, { type: 'loading' | 'notice' }> | ShownClip;

interface ShownClip {
  readonly type: 'clip';
  readonly content: ViewerContent;
  /** The content's clip at the user's rate, unit and up axis: what the viewer shows and asks about. */
  readonly clip: Clip;
  readonly placement: Placement;
  readonly revision: number;
  /** Absent until the scan ends. */
  quality?: readonly QualityFinding[];
}

/**
 * The host's end of one viewer, whatever feeds it. It holds what should be on screen, because a webview is
 * destroyed when hidden and starts from nothing each time that it says `ready`.
 */
export class ViewerSession implements vscode.Disposable {
  private shown?: Shown;
  private revision = 0;
  /** Ends the analyses of what is shown. An edit changes a clip in place, and the viewer asks again. */
  private showing = new AbortController();
  private cursor?: WireCursor;
  /** The text cursor moved while no viewer was there; a re-created one would return to its own frame. */
  private isCursorMissed = false;
  private locked?: boolean;
  /** `behind`: it missed a message while hidden. */
  private viewer: 'absent' | 'current' | 'behind' | 'disposed' = 'absent';
  private readonly placements = new SteadyPlacement();
  private readonly subscriptions: vscode.Disposable;
  private readonly shows = new vscode.EventEmitter<{ readonly isAfresh: boolean }>();
  /** Follows each clip. `isAfresh`: the viewer has none of what it was sent beside the clip. */
  readonly onDidShow = this.shows.event;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly services: ViewerServices,
    private readonly owner: ViewerOwner,
  ) {
    this.subscriptions = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: ToHost) =>
        this.receive(message).catch((error: unknown) =>
          logFailure(`Answering the viewer's "${message.type}"`, error),
        ),
      ),
      panel.onDidChangeViewState(() => {
        if (panel.visible && this.viewer === 'behind') this.sendEverything();
      }),
      this.shows,
      panel.onDidDispose(() => this.dispose()),
      onDidChangeDiagnosticSettings(() => this.content && this.sendShown({ start: 0, end: 0 })),
      services.overrides.onDidChange((uri) => {
        const { content } = this;
        if (content && isSameUri(uri, content.uri)) this.show(content, { changed: { start: 0, end: 0 } });
      }),
    );
    services.onOpen?.(this);
    loadViewerPage(panel.webview, services.extensionUri);
  }

  get content(): ViewerContent | undefined {
    return this.shown?.type === 'clip' ? this.shown.content : undefined;
  }

  get placement(): Placement | undefined {
    return this.shown?.type === 'clip' ? this.shown.placement : undefined;
  }

  /** The URI of the file that is shown, or on its way. */
  get source(): string | undefined {
    return this.shown?.type === 'clip' ? this.shown.content.uri.toString() : this.shown?.source;
  }

  /** For another clip in the same viewer, whose frames its sender serves. */
  claimRevision(): number {
    return ++this.revision;
  }

  showLoading(uri: vscode.Uri): void {
    this.replaceShown({
      type: 'loading',
      ...describeFile(readerFor(uri.path)),
      title: fileNameOf(uri),
      source: uri.toString(),
    });
    this.sendShown();
  }

  showNotice(uri: vscode.Uri | undefined, notice: Notice): void {
    this.replaceShown({
      type: 'notice',
      ...describeFile(uri && readerFor(uri.path)),
      ...notice,
      source: uri?.toString(),
    });
    this.sendShown();
  }

  show(content: ViewerContent, { changed, typed = false, cursor }: ContentChange = {}): void {
    const { uri, clip, problems } = content;
    const isUpdate = isSameUri(uri, this.content?.uri);
    if (!isUpdate) this.cursor = cursor;
    try {
      const overrides = this.services.overrides.get(uri);
      const placement = this.placements.next(clip, overrides, problems, isUpdate && typed);
      const shown = withOverrides(clip, overrides);
      this.replaceShown({ type: 'clip', content, clip: shown, placement, revision: ++this.revision });
    } catch (error) {
      return this.showFailure(uri, error);
    }
    this.sendShown(isUpdate ? changed : undefined);
    this.scanQuality();
    this.shows.fire({ isAfresh: !isUpdate });
  }

  /** For a fault of ours, as opposed to one in the file. */
  showFailure(uri: vscode.Uri, error: unknown): void {
    logFailure(`Showing ${uri.toString(true)}`, error);
    this.showNotice(uri, {
      title: vscode.l10n.t('{0} could not be shown', fileNameOf(uri)),
      message: vscode.l10n.t(
        'Mocap Workbench ran into a fault of its own. The "Mocap" output channel has the details.',
      ),
      action: { label: vscode.l10n.t('Try Again'), action: 'reload' },
    });
  }

  moveCursor(cursor: WireCursor): void {
    this.cursor = cursor;
    const source = this.content?.uri.toString();
    if (source) this.send(() => ({ type: 'cursor', source, cursor }));
    this.isCursorMissed = this.viewer !== 'current';
  }

  run(command: string): void {
    this.send(() => ({ type: 'run', command }));
  }

  setLocked(locked: boolean): void {
    this.locked = locked;
    this.send(() => ({ type: 'lock', locked }));
  }

  dispose(): void {
    this.viewer = 'disposed';
    this.showing.abort();
    this.subscriptions.dispose();
  }

  private replaceShown(shown: Shown): void {
    this.shown = shown;
    if (this.viewer === 'disposed') return;
    this.showing.abort();
    this.showing = new AbortController();
  }

  private async answer(
    shown: ShownClip,
    { name, request }: Extract<ToHost, { type: 'ask' }>,
  ): Promise<unknown> {
    const { content, clip, placement } = shown;
    const overrides = this.services.overrides.get(content.uri);
    const lookUp = (
      RECORD_QUERIES as Partial<Record<string, (context: QueryContext, request: never) => unknown>>
    )[name];
    // These read a few values, which is quicker than handing the clip to a worker.
    if (lookUp) return lookUp({ clip, c3d: content.c3d, placement, overrides }, request as never);
    return analysts.queries.run(
      'answer',
      [content],
      [placement, overrides, name, request],
      this.showing.signal,
    );
  }

  private async receive(message: ToHost): Promise<void> {
    const { shown, content } = this;
    switch (message.type) {
      case 'ready':
        this.sendEverything();
        this.isCursorMissed = false;
        return;
      case 'needFrames': {
        if (shown?.type !== 'clip' || message.revision !== shown.revision) return;
        const frames = sliceFrames(shown.clip, message.start, message.count);
        return this.send(() => ({ type: 'frames', revision: shown.revision, frames }));
      }
      case 'ask': {
        if (shown?.type !== 'clip' || message.revision !== shown.revision) return;
        const { signal } = this.showing;
        const result = await this.answer(shown, message).catch((error: unknown) => {
          if (!signal.aborted) logFailure(`Answering the viewer's "${message.name}"`, error);
        });
        if (signal.aborted) return;
        return this.send(() => ({ type: 'answer', id: message.id, result }));
      }
      case 'edit':
      case 'prompt':
        // Indices from an earlier revision may mean other markers or events by now.
        if (shown?.type !== 'clip' || message.revision !== shown.revision)
          return void vscode.window.showWarningMessage(CHANGED_MEANWHILE);
        return message.type === 'edit'
          ? this.owner.edit?.(message.edit)
          : this.owner.prompt?.(message.kind, message.focus);
      case 'typing': {
        const isCurrent = shown?.type === 'clip' && message.revision === shown.revision;
        return this.owner.typing?.(
          message.typed && (isCurrent ? message.typed : { complaint: CHANGED_MEANWHILE }),
        );
      }
      case 'browse':
        return this.owner.browse?.(message.step);
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
      case 'reveal':
        if (message.source !== content?.uri.toString()) return;
        this.cursor = message.cursor;
        return this.owner.reveal?.(message.cursor);
      case 'override':
        if (message.source !== content?.uri.toString()) return;
        return this.services.overrides.set(content.uri, message.overrides);
      case 'action':
        if (message.action === 'export')
          return content && vscode.commands.executeCommand('mocap.export', content.uri);
        if (message.action !== 'showProblems') return this.owner.act(message.action);
        return vscode.commands.executeCommand('workbench.panel.markers.view.focus');
      case 'failure':
        return logFailure('The viewer', message.message);
    }
  }

  private scanQuality(): void {
    const { shown } = this;
    if (shown?.type !== 'clip') return;
    scanInBackground(
      shown.content,
      () => shown.placement,
      this.showing.signal,
      (findings) => {
        shown.quality = findings;
        this.sendQuality();
      },
    );
  }

  private sendQuality(): void {
    if (this.shown?.type !== 'clip') return;
    const { quality, content } = this.shown;
    if (quality) this.send(() => describeQuality(content.uri.toString(), asConfigured(quality, content.uri)));
  }

  private sendEverything(): void {
    this.viewer = 'current';
    if (this.locked !== undefined) this.setLocked(this.locked);
    this.sendShown();
    this.shows.fire({ isAfresh: true });
    const { cursor, content } = this;
    if (!this.isCursorMissed || !cursor || !content) return;
    this.send(() => ({ type: 'cursor', source: content.uri.toString(), cursor }));
  }

  private sendShown(changed?: FrameSpan): void {
    const { shown, cursor } = this;
    if (!shown) return;
    if (shown.type !== 'clip') return this.send(() => shown);
    const { content, clip, placement, revision } = shown;
    const { uri, problems, frameIndexAt } = content;
    try {
      this.send(() => {
        const title = fileNameOf(uri);
        const { start, end } = firstFrames(clip, cursor?.frameIndex ?? placement.openingFrameIndex, changed);
        return {
          type: 'clip',
          clip: describeClip(clip, {
            source: uri.toString(),
            revision,
            title,
            placement,
            problems: asConfigured([...problems, ...unitProblems(clip, placement)], uri),
            frameIndexAt,
          }),
          frames: end > start ? sliceFrames(clip, start, end - start) : undefined,
          changed,
          cursor,
          model: content.model,
        };
      });
      this.sendQuality();
    } catch (error) {
      this.showFailure(uri, error);
    }
  }

  /** A message is built only if a viewer is there to take it. */
  send(build: () => ToViewer): void {
    if (this.viewer !== 'current') return;
    if (!this.panel.visible) {
      this.viewer = 'behind';
      return;
    }
    this.panel.webview
      .postMessage(build())
      .then(undefined, (error) => logFailure('Posting to the viewer', error));
  }
}

/** The frames that travel with a clip: as much of what is new as fits, around the frame likeliest to be on screen. */
function firstFrames(clip: Clip, frameIndex: number, changed: FrameSpan | undefined): FrameSpan {
  const { start, end } = changed ?? { start: 0, end: clip.frameCount };
  const count = Math.min(end - start, framesPerMessage(clip, FIRST_PAINT_BYTES));
  const first = Math.max(start, Math.min(frameIndex - Math.floor(count / 4), end - count));
  return { start: first, end: first + count };
}
