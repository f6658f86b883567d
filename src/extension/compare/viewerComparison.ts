import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Placement } from '../../core/model/placement';
import type { CompareRequest, WireCompared } from '../../protocol';
import { analysts } from '../analysts';
import { fileNameOf, folderOf, isSameUri } from '../documents/uris';
import { cutShortWarning, whyIncomplete } from '../files/halfWritten';
import { logFailure } from '../log';
import { OWN_FAULT } from '../viewer/fileNotices';
import type { OverrideStore } from '../viewer/overrideStore';
import type { ServedClip } from '../viewer/servedClips';
import type { ViewerSession } from '../viewer/viewerSession';
import { ComparedClip, type Reference } from './comparedClip';
import { type ComparedSource, contentOf } from './comparedSource';

/** With the reference. The viewer has this many colours. */
export const MAX_CLIPS = 12;
/** Typing in the reference is measured once it pauses. */
const SETTLE_MILLISECONDS = 250;

export type ComparingViewer = Pick<
  ViewerSession,
  'content' | 'placement' | 'send' | 'claimRevision' | 'onDidShow'
>;

interface Held {
  readonly watcher: vscode.Disposable;
  reading?: { readonly control: AbortController; readonly ended: Promise<void> };
  /** The clip of a batch that was last asked for. */
  item?: number;
}

/**
 * The clips that one viewer compares with one file. It holds all that the viewer should show, as a hidden webview
 * is destroyed, and is idle while the viewer shows another file.
 */
export class ViewerComparison implements vscode.Disposable {
  private readonly held = new Map<ComparedClip, Held>();
  private readonly subscriptions: vscode.Disposable;
  /** Each change ends the measuring that was under way. */
  private measuring = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;
  private isRevealDue = false;
  private isDisposed = false;
  /** Each revision of the reference has a placement of its own. */
  private measuredPlacement?: Placement;

  constructor(
    private readonly viewer: ComparingViewer,
    readonly referenceUri: vscode.Uri,
    private readonly overrides: Pick<OverrideStore, 'get' | 'onDidChange'>,
  ) {
    this.subscriptions = vscode.Disposable.from(
      viewer.onDidShow(({ isAfresh }) => this.followReference(isAfresh)),
      overrides.onDidChange((uri) => {
        for (const clip of this.clips) if (isSameUri(uri, clip.source.uri)) void this.remeasure(clip);
      }),
    );
  }

  get clips(): ComparedClip[] {
    return [...this.held.keys()];
  }

  /**
   * Resolves once the clips are read, with how many were left out for want of room. With `kept`, they return as they
   * were before the window reloaded.
   */
  async add(
    sources: readonly ComparedSource[],
    kept?: readonly Pick<WireCompared, 'id' | 'colorIndex' | 'offsetSeconds'>[],
  ): Promise<number> {
    if (this.isDisposed) return 0;
    const added: ComparedClip[] = [];
    let leftOutCount = 0;
    for (const source of sources) {
      const { clips } = this;
      if (source.id === this.referenceUri.toString() || clips.some((clip) => clip.source.id === source.id))
        continue;
      if (clips.length + 1 >= MAX_CLIPS) {
        leftOutCount++;
        continue;
      }
      const earlier = kept?.find(({ id }) => id === source.id);
      let colorIndex = earlier?.colorIndex ?? 1;
      while (clips.some((clip) => clip.colorIndex === colorIndex)) colorIndex++;
      const clip = new ComparedClip(source, this.titleOf(source, sources), colorIndex, analysts.comparisons);
      clip.offsetSeconds = earlier?.offsetSeconds ?? 0;
      this.held.set(clip, { watcher: source.watch(() => void this.read(clip)) });
      added.push(clip);
    }
    this.isRevealDue = !kept;
    this.sendList();
    for (const clip of added) await this.read(clip);
    for (const clip of added) await this.lastReadOf(clip);
    return leftOutCount;
  }

  get served(): ServedClip[] {
    return this.clips.flatMap(({ shown }) => (shown ? [{ ...shown, revision: shown.wire.revision }] : []));
  }

  change(request: Exclude<CompareRequest, { kind: 'add' | 'browse' }>): void {
    for (const clip of this.clips.filter(
      ({ source }) => request.kind === 'clear' || source.id === request.id,
    )) {
      if (request.kind !== 'offset') this.release(clip);
      else if (Number.isFinite(request.seconds)) {
        clip.offsetSeconds = request.seconds;
        void this.remeasure(clip);
      }
    }
    if (request.kind !== 'offset') this.sendList();
  }

  dispose(): void {
    this.isDisposed = true;
    this.measuring.abort();
    clearTimeout(this.timer);
    this.subscriptions.dispose();
    for (const clip of this.clips) this.release(clip);
  }

  private get reference(): Reference | undefined {
    const { content, placement } = this.viewer;
    return content && placement && isSameUri(content.uri, this.referenceUri)
      ? { ...content, placement }
      : undefined;
  }

  /** Runs of a model often leave files of one name in several folders. */
  private titleOf({ uri, title }: ComparedSource, batch: readonly ComparedSource[]): string {
    const others = [
      this.referenceUri,
      ...[...batch, ...this.clips.map(({ source }) => source)].map((it) => it.uri),
    ];
    const hasNamesake = others.some(
      (other) => fileNameOf(other) === fileNameOf(uri) && !isSameUri(other, uri),
    );
    return hasNamesake ? `${fileNameOf(folderOf(uri))}/${title}` : title;
  }

  /** A batch as long as the reference's holds the counterparts of its clips, and goes along with it. */
  private wantedItem({ source, item }: ComparedClip): number | undefined {
    const leading = this.reference?.placement.item;
    if (leading && (source.itemStep || item?.count === leading.count))
      return (leading.index + (source.itemStep ?? 0)) % leading.count;
    return item && (this.overrides.get(source.uri).item ?? 0);
  }

  private hasWrongItem(clip: ComparedClip): boolean {
    const wanted = this.wantedItem(clip);
    return wanted !== undefined && wanted !== (this.held.get(clip)?.item ?? clip.item?.index);
  }

  private release(clip: ComparedClip): void {
    this.held.get(clip)?.watcher.dispose();
    this.held.get(clip)?.reading?.control.abort();
    this.held.delete(clip);
  }

  /** Takes over from a reading that is under way. */
  private async read(clip: ComparedClip): Promise<void> {
    const held = this.held.get(clip);
    if (!held) return;
    held.reading?.control.abort();
    held.item = this.wantedItem(clip);
    const control = new AbortController();
    held.reading = { control, ended: this.takeContent(clip, control.signal, held.item) };
    await held.reading.ended;
  }

  /** The watcher's event for a file that was just saved can come late, and restart its reading. */
  private async lastReadOf(clip: ComparedClip): Promise<void> {
    const reading = this.held.get(clip)?.reading;
    await reading?.ended;
    if (this.held.get(clip)?.reading !== reading) await this.lastReadOf(clip);
  }

  /** A file that cannot be read or is cut short, as when it is caught half written, keeps its last good version on screen. */
  private async takeContent(clip: ComparedClip, signal: AbortSignal, item?: number): Promise<void> {
    try {
      const content = contentOf(await clip.source.read({ signal, item, meshes: 'character' }));
      if (signal.aborted) return;
      const reason = clip.content && whyIncomplete(content, clip.content);
      if (reason) throw new Error(reason);
      clip.content = content;
      clip.failure = cutShortWarning(content);
    } catch (error) {
      if (signal.aborted) return;
      const reason = error instanceof Error ? error.message : String(error);
      clip.failure = clip.content ? t`${reason} The earlier version is shown.` : reason;
      return this.sendList();
    }
    void this.remeasure(clip);
  }

  private followReference(isAfresh: boolean): void {
    if (!this.reference) return;
    if (isAfresh) {
      for (const { shown } of this.clips)
        if (shown) this.viewer.send(() => ({ type: 'comparedClip', clip: shown.wire }));
      this.sendList();
      for (const clip of this.clips) this.sendErrors(clip);
    }
    // A viewer that comes back from hiding has the same reference, and the numbers stand.
    if (this.viewer.placement === this.measuredPlacement && this.clips.every(({ isMeasured }) => isMeasured))
      return;
    this.measuredPlacement = this.viewer.placement;
    this.measuring.abort();
    for (const clip of this.clips) clip.isMeasured = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.remeasure(), isAfresh ? 0 : SETTLE_MILLISECONDS);
  }

  /** Places and measures each clip whose numbers are out of date. Never rejects. */
  private async remeasure(changed?: ComparedClip): Promise<void> {
    if (changed) changed.isMeasured = false;
    this.measuring.abort();
    const { signal } = (this.measuring = new AbortController());
    const { reference, viewer } = this;
    if (!reference) return;
    const onWrongItem = this.clips.filter((clip) => this.hasWrongItem(clip));
    for (const clip of onWrongItem) void this.read(clip);
    const due = this.clips.filter((clip) => !clip.isMeasured && !onWrongItem.includes(clip));
    const fail = (clip: ComparedClip, error: unknown): void => {
      if (signal.aborted) return;
      logFailure(`Comparing ${clip.source.id}`, error);
      clip.failure = OWN_FAULT;
      this.sendList();
    };
    for (const clip of due) {
      if (!this.held.has(clip)) continue;
      const wire = await clip
        .place(reference, this.overrides.get(clip.source.uri), () => viewer.claimRevision(), signal)
        .catch((error: unknown) => fail(clip, error));
      if (wire && this.held.has(clip)) viewer.send(() => ({ type: 'comparedClip', clip: wire }));
      // A later call takes over all that are still due.
      if (signal.aborted) return;
    }
    this.sendList();
    for (const clip of due) {
      if (signal.aborted || !this.held.has(clip)) continue;
      const errors = await clip.measure(reference, signal).catch((error: unknown) => fail(clip, error));
      if (errors && this.held.has(clip)) this.sendErrors(clip);
    }
  }

  private sendList(): void {
    if (!this.reference) return;
    this.viewer.send(() => {
      const reveal = this.isRevealDue;
      this.isRevealDue = false;
      return {
        type: 'comparison',
        source: this.referenceUri.toString(),
        clips: this.clips.map(({ listing }) => listing),
        reveal,
      };
    });
  }

  private sendErrors({ source: { id }, errors }: ComparedClip): void {
    if (errors && this.reference) this.viewer.send(() => ({ type: 'comparedErrors', id, errors }));
  }
}

const bySession = new Map<ViewerSession, ViewerComparison>();

export const comparisons: ReadonlyMap<ViewerSession, ViewerComparison> = bySession;

/** The viewer's comparison with that reference. One with another reference ends. */
export function comparisonIn(
  session: ViewerSession,
  reference: vscode.Uri,
  overrides: OverrideStore,
): ViewerComparison {
  const earlier = bySession.get(session);
  if (earlier && isSameUri(earlier.referenceUri, reference)) return earlier;
  if (earlier) earlier.dispose();
  else {
    session.panel.onDidDispose(() => {
      bySession.get(session)?.dispose();
      bySession.delete(session);
    });
  }
  const comparison = new ViewerComparison(session, reference, overrides);
  bySession.set(session, comparison);
  session.compared = () => comparison.served;
  return comparison;
}
