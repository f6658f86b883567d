import { t } from '@vscode/l10n';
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
import type {
  HostAction,
  Notice,
  ToHost,
  ToViewer,
  TypedEdit,
  ViewerFocus,
  WireCursor,
  WireFile,
  WireFrames,
} from '../../protocol';
import { fileNameOf, isSameUri } from '../documents/uris';
import { logFailure } from '../log';
import { notify } from '../notify';
import { asConfigured, onDidChangeDiagnosticSettings } from '../problemList';
import { scanInBackground } from '../qualityScan';
import type { Character } from '../worker/readScene';
import { OWN_FAULT } from './fileNotices';
import type { OverrideStore } from './overrideStore';
import { serveClips, type ServedClip, type ServedClips } from './servedClips';
import { SteadyPlacement } from './steadyPlacement';
import { Page } from './viewerPage';
import { abilitiesOf, type ClipDescription, describeClip, describeQuality, firstFrames } from './wireClip';

export const CHANGED_MEANWHILE = t`The trial changed meanwhile, so the edit was not made. Try it again.`;

export interface ViewerContent {
  readonly uri: vscode.Uri;
  readonly clip: Clip;
  readonly c3d?: C3dFile;
  readonly character?: Character;
  readonly chosenArray?: ClipDescription['chosenArray'];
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

/** What the viewer asks of whoever feeds it. */
export interface ViewerOwner {
  reveal?(cursor: WireCursor): void | Promise<void>;
  edit?(edit: C3dEdit): void | Promise<void>;
  typing?(typed: TypedEdit | undefined): void;
  prompt?(kind: C3dEdit['kind'], focus: ViewerFocus): void | Promise<void>;
  browse?(step: 1 | -1): void | Promise<void>;
  act(action: Exclude<HostAction, 'showProblems' | 'export' | 'report'>): void | Promise<void>;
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

/** The host's end of one viewer, whatever feeds it. */
export class ViewerSession {
  readonly page: Page<ToViewer, ToHost>;
  /** The other clips in the viewer, with revisions from `claimRevision`. */
  compared: () => readonly ServedClip[] = () => [];
  /** The clip on the user's character, likewise. */
  retargeted?: ServedClip;
  private shown?: Shown;
  private revision = 0;
  /** Ends the analyses of what is shown. An edit changes a clip in place, and the viewer asks again. */
  private showing = new AbortController();
  private cursor?: WireCursor;
  /** The text cursor moved while no viewer was there; a re-created one would return to its own frame. */
  private isCursorMissed = false;
  private locked?: boolean;
  private isClosed = false;
  private readonly placements = new SteadyPlacement();
  private readonly shows = new vscode.EventEmitter<{ readonly isAfresh: boolean }>();
  /** Follows each clip. `isAfresh`: the viewer has none of what it was sent beside the clip. */
  readonly onDidShow = this.shows.event;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly services: ViewerServices,
    private readonly owner: ViewerOwner,
  ) {
    const page = (this.page = new Page(panel, services.extensionUri, 'viewer', () => this.sendEverything()));
    page.onDidReceive((message) => this.receive(message));
    serveClips(page, () => this.served);
    const subscriptions = vscode.Disposable.from(
      this.shows,
      onDidChangeDiagnosticSettings(() => this.content && this.sendShown({ start: 0, end: 0 })),
      services.overrides.onDidChange((uri) => {
        const { content } = this;
        if (content && isSameUri(uri, content.uri)) this.show(content, { changed: { start: 0, end: 0 } });
      }),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      this.showing.abort();
      subscriptions.dispose();
    });
    services.onOpen?.(this);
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

  /** For another clip in the same viewer. */
  claimRevision(): number {
    return ++this.revision;
  }

  /** Of a clip that plays in step with the one that is shown: the frames to send along for its first paint. */
  framesInSight(clip: Clip): WireFrames {
    return firstFrames(clip, this.cursor?.frameIndex ?? this.placement?.openingFrameIndex ?? 0);
  }

  showLoading(uri: vscode.Uri): void {
    this.replaceShown({ type: 'loading', ...describeFile(uri), title: fileNameOf(uri) });
    this.sendShown();
  }

  showNotice(uri: vscode.Uri | undefined, notice: Notice): void {
    this.replaceShown({ type: 'notice', ...(uri && describeFile(uri)), ...notice });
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
      title: t`${fileNameOf(uri)} could not be shown`,
      message: OWN_FAULT,
      action: { label: t`Try Again`, action: 'reload' },
    });
  }

  moveCursor(cursor: WireCursor): void {
    this.cursor = cursor;
    const source = this.content?.uri.toString();
    if (source) this.send(() => ({ type: 'cursor', source, cursor }));
    this.isCursorMissed = !this.page.isCurrent;
  }

  run(command: string): void {
    this.send(() => ({ type: 'run', command }));
  }

  setLocked(locked: boolean): void {
    this.locked = locked;
    this.send(() => ({ type: 'lock', locked }));
  }

  /** A message is built only if a viewer is there to take it. */
  send(build: () => ToViewer): void {
    this.page.send(build);
  }

  private replaceShown(shown: Shown): void {
    this.shown = shown;
    if (this.isClosed) return;
    this.showing.abort();
    this.showing = new AbortController();
  }

  private get served(): ServedClips {
    const { shown, retargeted } = this;
    const main = shown?.type === 'clip' ? shown : undefined;
    return {
      main: main && {
        ...main.content,
        revision: main.revision,
        placement: main.placement,
        asShown: main.clip,
        overrides: this.services.overrides.get(main.content.uri),
      },
      others: [...this.compared(), ...(retargeted ? [retargeted] : [])],
      signal: this.showing.signal,
    };
  }

  private isShown(revision: number): boolean {
    return this.shown?.type === 'clip' && this.shown.revision === revision;
  }

  private async receive(message: ToHost): Promise<void> {
    const { content } = this;
    switch (message.type) {
      case 'ready':
        this.isCursorMissed = false;
        return;
      case 'edit':
      case 'prompt':
      case 'operation':
        // Indices from an earlier revision may mean other markers or events by now.
        if (!this.isShown(message.revision)) return notify('warning', CHANGED_MEANWHILE);
        if (message.type === 'operation') {
          const call = { uri: content?.uri, viewer: this, focus: message.focus, fields: message.fields };
          return vscode.commands.executeCommand('mocap.operationFromViewer', message.id, call);
        }
        return message.type === 'edit'
          ? this.owner.edit?.(message.edit)
          : this.owner.prompt?.(message.kind, message.focus);
      case 'typing':
        return this.owner.typing?.(
          message.typed &&
            (this.isShown(message.revision) ? message.typed : { complaint: CHANGED_MEANWHILE }),
        );
      case 'browse':
        return this.owner.browse?.(message.step);
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
      case 'reveal':
        if (message.source !== content?.uri.toString()) return;
        // Just a text's cursor follows an edit. Any other index would name the next marker after a deletion.
        this.cursor = this.owner.reveal ? message.cursor : { frameIndex: message.cursor.frameIndex };
        return this.owner.reveal?.(message.cursor);
      case 'override':
        if (message.source !== content?.uri.toString()) return;
        return this.services.overrides.set(content.uri, message.overrides);
      case 'action':
        if (message.action === 'export' || message.action === 'report')
          return content && vscode.commands.executeCommand(`mocap.${message.action}`, content.uri);
        if (message.action !== 'showProblems') return this.owner.act(message.action);
        return vscode.commands.executeCommand('workbench.panel.markers.view.focus');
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
    const { shown } = this;
    if (shown?.type !== 'clip') return;
    const { quality, content } = shown;
    if (quality)
      this.send(() => describeQuality(content.uri.toString(), asConfigured(quality, content.uri), shown));
  }

  private sendEverything(): void {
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
    const { uri, character, chosenArray, problems, frameIndexAt } = content;
    try {
      this.send(() => {
        const frames = firstFrames(clip, cursor?.frameIndex ?? placement.openingFrameIndex, changed);
        return {
          type: 'clip',
          clip: describeClip(clip, {
            source: uri.toString(),
            revision,
            title: fileNameOf(uri),
            placement,
            character,
            chosenArray,
            problems: asConfigured([...problems, ...unitProblems(clip, placement)], uri),
            frameIndexAt,
          }),
          frames: frames.count > 0 ? frames : undefined,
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
}

function describeFile(uri: vscode.Uri): WireFile {
  return { ...abilitiesOf(readerFor(uri.path)), source: uri.toString() };
}
