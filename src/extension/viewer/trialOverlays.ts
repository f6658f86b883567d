import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import {
  forcesOf,
  isSameTrial,
  markersOf,
  overlaps,
  overlayFrames,
  type OverlayTrack,
  valuesPerFrameOf,
} from '../../core/analysis/trialOverlay';
import { extensionOf, formatById } from '../../core/formats';
import type { ToHost } from '../../protocol';
import { findOrBrowse, inBothCases, pickFile, plainLabel } from '../dialogs';
import { placementOf } from '../documents/clipPlacements';
import { fileNameOf, hasFolder, isSameUri, namesBeside, siblingOf } from '../documents/uris';
import { loadClip } from '../files/clipSource';
import { watchFile } from '../files/fileStats';
import { notify } from '../notify';
import { perViewer } from './openViewers';
import type { ViewerContext } from './viewerContext';
import type { ViewerContent, ViewerSession } from './viewerSession';

/** The files that the user has chosen for a motion. */
const CHOICE = z.object({ version: z.literal(1), files: z.array(z.string()) });
const keyOf = (motion: vscode.Uri): string => `mocap.trialFiles:${motion.toString()}`;

export function chosenFiles(state: Pick<vscode.Memento, 'get'>, motion: vscode.Uri): vscode.Uri[] {
  return CHOICE.safeParse(state.get(keyOf(motion))).data?.files.map((file) => vscode.Uri.parse(file)) ?? [];
}

/** Each is read whole to see what it holds. */
const MAX_FOUND_FILES = 6;

interface FileTrack {
  readonly uri: vscode.Uri;
  readonly track: OverlayTrack;
}

async function readTrack(uri: vscode.Uri, context: ViewerContext): Promise<FileTrack[]> {
  const { clip } = await loadClip(uri, context);
  if (!clip) return [];
  const track =
    clip.kind === 'markers' && clip.points.length > 0
      ? markersOf(clip, placementOf(clip, context.overrides.get(uri)).unit.value.metres)
      : forcesOf(clip);
  return track ? [{ uri, track }] : [];
}

async function filesBeside(motion: vscode.Uri, extensions: readonly string[]): Promise<vscode.Uri[]> {
  return (await namesBeside(motion))
    .filter((name) => extensions.includes(extensionOf(name)))
    .sort()
    .map((name) => siblingOf(motion, name))
    .filter((uri) => !isSameUri(uri, motion));
}

/** The extensions of the files that can be laid over what a viewer shows, if any. */
function extensionsFor({ clip }: ViewerContent): readonly string[] | undefined {
  return clip.kind === 'skeleton' ? formatById(clip.format)?.overlaidBy : undefined;
}

/** Serves one viewer the forces and markers of its motion's trial. */
class TrialOverlay {
  private loaded?: { readonly motion: vscode.Uri; readonly tracks: Promise<FileTrack[]> };
  private watchers: vscode.Disposable[] = [];
  private served = new Map<number, OverlayTrack>();
  private lastId = 0;

  constructor(
    private readonly session: ViewerSession,
    private readonly context: ViewerContext,
  ) {
    session.panel.onDidDispose(() => this.forget());
  }

  async receive(message: ToHost): Promise<void> {
    const { content } = this.session;
    const extensions = content && extensionsFor(content);
    if (!extensions) return;
    if (message.type === 'chooseTrack') return this.choose(content.uri, extensions);
    if (message.type !== 'needTrackFrames') return this.send();
    const { id, start } = message;
    const track = this.served.get(id);
    if (track)
      this.session.send(() => ({
        type: 'trackFrames',
        id,
        start,
        values: overlayFrames(track, content.clip, message),
      }));
  }

  private forget(): void {
    for (const watcher of this.watchers.splice(0)) watcher.dispose();
    this.loaded = undefined;
  }

  private reload(): Promise<void> {
    this.forget();
    return this.send();
  }

  /** The chosen files first, and then those beside the motion that are named for its trial. */
  private async load(motion: vscode.Uri, extensions: readonly string[]): Promise<FileTrack[]> {
    const named = (await filesBeside(motion, extensions)).filter((uri) =>
      isSameTrial(fileNameOf(motion), fileNameOf(uri)),
    );
    const files = [
      ...chosenFiles(this.context.extension.workspaceState, motion),
      ...named.slice(0, MAX_FOUND_FILES),
    ];
    if (isSameUri(this.loaded?.motion, motion))
      this.watchers.push(...files.filter(hasFolder).map((uri) => watchFile(uri, () => void this.reload())));
    return (await Promise.all(files.map((uri) => readTrack(uri, this.context)))).flat();
  }

  private async send(): Promise<void> {
    const { content } = this.session;
    const extensions = content && extensionsFor(content);
    if (!extensions) return;
    const { uri, clip } = content;
    if (!isSameUri(this.loaded?.motion, uri)) this.forget();
    const loaded = (this.loaded ??= { motion: uri, tracks: this.load(uri, extensions) });
    const found = await loaded.tracks;
    // A later revision asks for itself.
    if (this.loaded !== loaded || this.session.content?.clip !== clip) return;
    const own = forcesOf(clip);
    const all = own ? [...found, { uri, track: own }] : found;
    this.served = new Map();
    const tracks = (['forces', 'markers'] as const).flatMap((kind) => {
      const first = all.find(({ track }) => track.kind === kind);
      if (!first) return [];
      const { track } = first;
      this.served.set(++this.lastId, track);
      const { count, peakNewtons } = track;
      const facts = { valuesPerFrame: valuesPerFrameOf(track), overlaps: overlaps(track, clip) };
      return { kind, id: this.lastId, title: fileNameOf(first.uri), count, peakNewtons, ...facts };
    });
    this.session.send(() => ({ type: 'tracks', source: uri.toString(), tracks }));
  }

  private async choose(motion: vscode.Uri, extensions: readonly string[]): Promise<void> {
    const { workspaceState } = this.context.extension;
    const picked = await pickTrackFile(motion, extensions);
    if (!picked) return;
    if (picked === 'automatic') {
      await workspaceState.update(keyOf(motion), undefined);
      return this.reload();
    }
    const read = await Promise.all(
      [picked, ...chosenFiles(workspaceState, motion)].map((uri) => readTrack(uri, this.context)),
    );
    const [[fresh], ...earlier] = read;
    if (!fresh)
      return notify(
        'error',
        t`${fileNameOf(picked)} has no markers, and no forces with their points of application.`,
      );
    const kept = earlier.flat().filter(({ track }) => track.kind !== fresh.track.kind);
    await workspaceState.update(keyOf(motion), {
      version: 1,
      files: [fresh, ...kept].map(({ uri }) => uri.toString()),
    });
    return this.reload();
  }
}

async function pickTrackFile(
  motion: vscode.Uri,
  extensions: readonly string[],
): Promise<vscode.Uri | 'automatic' | undefined> {
  const question = {
    title: t`Forces or markers for ${fileNameOf(motion)}`,
    near: motion,
    filters: { [t`Forces or markers`]: inBothCases(extensions) },
  };
  const files = await filesBeside(motion, extensions);
  const choices = files.map((value) => ({ label: plainLabel(fileNameOf(value)), value }));
  return pickFile(question, [...findOrBrowse(), ...choices]);
}

export function serveTrialOverlays(context: ViewerContext): vscode.Disposable {
  const overlayOf = perViewer((session) => new TrialOverlay(session, context));
  return context.viewers.onDidReceive((message, session) => {
    if (message.type !== 'needTracks' && message.type !== 'needTrackFrames' && message.type !== 'chooseTrack')
      return undefined;
    return overlayOf(session).receive(message);
  });
}
