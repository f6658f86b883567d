import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { needsSidecar, readerFor } from '../../core/formats';
import type { ReadProgress } from '../../core/formats/format';
import type { Clip } from '../../core/model/clip';
import { namesOf } from '../../core/model/positions';
import type { Problem } from '../../core/model/problem';
import { missingItemOf } from '../../platform/clipLoader';
import { EARLIER_VERSION, type Notice, STILL_READING } from '../../protocol';
import { placementOf } from '../documents/clipPlacements';
import { fileNameOf, isSameUri } from '../documents/uris';
import { notify } from '../notify';
import { missingNotice, noSkeletonNotice, unopenedNotice, unreadNotice } from '../viewer/fileNotices';
import type { ViewerContext } from '../viewer/viewerContext';
import { ViewerSession } from '../viewer/viewerSession';
import { chooseBodyModel } from './bodyModel';
import { chooseArray, withContents } from './chooseArray';
import { type ClipSource, type Reading, SavedFile } from './clipSource';
import { stopOpening } from './defaultViewer';
import { isMissing } from './fileStats';
import { looksHalfWritten } from './halfWritten';

/** A file that is read sooner than this is shown once, whole. */
const FIRST_PROGRESS_MILLISECONDS = 150;
const PROGRESS_MILLISECONDS = 1000;
/** Meshes that are read sooner than this frame the first picture. */
const CHARACTER_MILLISECONDS = 400;

/** Feeds a viewer from one file as it is saved, with no text document, through changes on disk. */
class FileFeed implements vscode.Disposable {
  /** The finished reading whose clip is on screen. */
  private shown?: Reading;
  /** What the file held when it was last read, be it motion or not. */
  contents: Reading['contents'];
  private reading?: AbortController;
  private item?: number;
  private readonly source: ClipSource;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly uri: vscode.Uri,
    private readonly session: ViewerSession,
    private readonly context: ViewerContext,
  ) {
    const { overrides } = context;
    this.source = new SavedFile(uri, context);
    this.subscriptions = vscode.Disposable.from(
      overrides.onDidChange(() => overrides.get(uri).item !== this.item && this.load()),
      this.source.watch((cause) => void this.load(cause === 'disk' ? 'ifWhole' : 'always')),
    );
    session.showLoading(uri);
    void this.load();
  }

  /** With `ifWhole`, a file that looks half written leaves the last good clip on screen. */
  async load(show: 'always' | 'ifWhole' = 'always'): Promise<void> {
    this.reading?.abort();
    const { signal } = (this.reading = new AbortController());
    this.item = this.context.overrides.get(this.uri).item;
    const onProgress = this.shown ? undefined : this.progressReporter();
    let fresh = await this.source.read({ signal, onProgress });
    if (fresh.clip?.kind === 'skeleton' && fresh.clip.meshCount)
      fresh = await this.readCharacter(fresh, fresh.clip, show === 'always', signal);
    const isGone = fresh.failure !== undefined && (await isMissing(this.uri));
    if (signal.aborted) return;
    this.contents = fresh.contents;

    const { uri, shown, session } = this;
    if (
      show === 'always' &&
      !fresh.clip &&
      shown?.clip?.item &&
      (this.item ?? 0) !== shown.clip.item.index &&
      fresh.chosenArray === shown.chosenArray &&
      !isGone
    )
      return this.returnToItem(shown.clip.item.index, whyNoClip(fresh, isGone).message);
    const lacksSkeleton = needsSidecar(readerFor(uri.path)) && !fresh.failure && !fresh.skeleton;
    if (show === 'ifWhole' && shown?.clip && (lacksSkeleton || looksHalfWritten(fresh, shown))) {
      const cause = isGone
        ? t`The file is gone`
        : lacksSkeleton
          ? t`Its skeleton is gone`
          : t`The file looks unfinished`;
      const note = noteOf(EARLIER_VERSION, t`${cause}. This is the last good version.`);
      const content = { ...shown, uri, clip: shown.clip, problems: [note, ...shown.problems] };
      return session.show(content, { changed: { start: 0, end: 0 } });
    }
    // A file that has lost all but one of its takes has no list either.
    if (fresh.clip && !fresh.clip.item && missingItemOf(fresh.problems))
      return this.returnToItem(0, missingItemOf(fresh.problems)?.message ?? '');
    this.shown = fresh.clip && !lacksSkeleton ? fresh : undefined;
    if (lacksSkeleton) session.showNotice(uri, noSkeletonNotice(uri));
    else if (fresh.clip) session.show({ ...fresh, uri, clip: fresh.clip });
    else session.showNotice(uri, whyNoClip(fresh, isGone));
  }

  dispose(): void {
    this.reading?.abort();
    this.subscriptions.dispose();
  }

  /** A notice has no list of items, so one that cannot be read would stay chosen for good. */
  private returnToItem(item: number, reason: string): Promise<void> {
    const { uri, context } = this;
    notify('warning', t`That clip of ${fileNameOf(uri)} cannot be shown. ${reason}`);
    return context.overrides.set(uri, { ...context.overrides.get(uri), item });
  }

  /** Reads the file again with its meshes. While that takes long, the motion plays: bare, or in the last take's meshes. */
  private async readCharacter(
    bare: Reading,
    motion: Clip,
    mayShowMotion: boolean,
    signal: AbortSignal,
  ): Promise<Reading> {
    const showMotion = (): void => {
      const { uri, shown } = this;
      if (signal.aborted || !mayShowMotion || placementOf(motion).noFigure) return;
      const hasSameJoints =
        shown?.character && shown.clip && namesOf(shown.clip).join() === namesOf(motion).join();
      const content = hasSameJoints ? shown : { problems: [noteOf(STILL_READING, t`Reading the meshes…`)] };
      this.session.show({ ...content, uri, clip: motion, chosenArray: bare.chosenArray });
    };
    const timer = setTimeout(showMotion, CHARACTER_MILLISECONDS);
    const whole = await this.source.read({ signal, meshes: 'character' });
    clearTimeout(timer);
    if (whole.clip) return whole;
    const message = t`The meshes could not be read. ${whyNoClip(whole, false).message}`;
    return {
      ...bare,
      problems: [{ ...noteOf('scene-mesh', message), severity: 'warning' }, ...bare.problems],
    };
  }

  /** Shows the frames read so far, now and then. */
  private progressReporter(): (progress: ReadProgress) => void {
    let dueAt = performance.now() + FIRST_PROGRESS_MILLISECONDS;
    let previous: Clip | undefined;
    return ({ share, peek }) => {
      const clip = performance.now() >= dueAt ? peek() : undefined;
      if (!clip) return;
      const problems = [noteOf(STILL_READING, t`Reading: ${Math.floor(100 * share)}%`)];
      const changed = previous && { start: previous.frameCount, end: clip.frameCount };
      this.session.show({ uri: this.uri, clip, problems }, { changed, typed: previous !== undefined });
      previous = clip;
      dueAt = performance.now() + PROGRESS_MILLISECONDS;
    };
  }
}

function noteOf(code: string, message: string): Problem {
  const start = { line: 0, character: 0 };
  return { code, severity: 'information', message, range: { start, end: start } };
}

function whyNoClip({ file, failure, problems, contents }: Reading, isGone: boolean): Notice {
  if (isGone) return missingNotice(file);
  const errors = problems.filter(({ severity }) => severity === 'error').slice(0, 3);
  const notice = failure
    ? unopenedNotice(file, failure.message)
    : unreadNotice(
        t`${fileNameOf(file)} holds no motion that can be read`,
        errors.map((error) => error.message).join('\n'),
      );
  return readerFor(file.path)?.stores.bodyParameters ? withContents(notice, file, contents) : notice;
}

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
        if (action === 'chooseArray')
          await chooseArray(this.uri, this.feed?.contents ?? [], context.overrides);
        // The same folder may be chosen again, with new models in it.
        if (action === 'chooseBodyModel' && (await chooseBodyModel(this.uri))) await this.feed?.load();
        if (action === 'stopOpening') await stopOpening(this.uri).then(() => panel.dispose());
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
