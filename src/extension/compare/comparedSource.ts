import * as vscode from 'vscode';
import { storesOf } from '../../core/formats';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import type { Clip } from '../../core/model/clip';
import { readPositions } from '../../core/model/positions';
import type { Problem } from '../../core/model/problem';
import { fileNameOf } from '../documents/uris';
import { type ClipSource, type Reading, SavedFile } from '../files/clipSource';
import type { ViewerContext } from '../viewer/viewerContext';
import type { Character } from '../worker/readScene';

export interface ComparedContent {
  readonly clip: Clip;
  readonly c3d?: C3dFile;
  readonly character?: Character;
  readonly problems?: readonly Problem[];
}

/** Where a compared clip comes from. */
export interface ComparedSource extends ClipSource {
  /** The file's URI. A fragment marks what is not simply the file, and is enough to find the source again. */
  readonly id: string;
  /** The file whose overrides apply. */
  readonly uri: vscode.Uri;
  readonly title: string;
  /** For another clip of the reference's own file: how many places it lies after the reference's. */
  readonly itemStep?: number;
}

/** Throws a sentence for the user if there is no clip. */
export function contentOf({ clip, c3d, character, problems, failure }: Reading): ComparedContent {
  if (failure) throw new Error(vscode.l10n.t('It could not be read: {0}', failure.message));
  if (clip) return { clip, c3d, character, problems };
  throw new Error(
    problems.find(({ severity }) => severity === 'error')?.message ?? vscode.l10n.t('It holds no motion.'),
  );
}

export function savedFile(uri: vscode.Uri, context: ViewerContext, itemStep?: number): ComparedSource {
  const id = (itemStep ? uri.with({ fragment: String(itemStep) }) : uri).toString();
  const file = new SavedFile(uri, context);
  return {
    id,
    itemStep,
    uri,
    title: fileNameOf(uri),
    read: (options) => file.read(options),
    watch: (onChange) => file.watch(onChange),
  };
}

/** What the readers report of a file that ends too soon. Each has other causes too. */
const ENDS_EARLY = new Set([
  'no-motion',
  'frame-count-mismatch',
  'incomplete-last-row',
  'missing-bone',
  'too-few-values',
  'trc-frame-count',
  'trc-row-length',
  'truncated-data',
  'array-truncated',
]);

function signsOf({ problems = [] }: ComparedContent): Problem[] {
  return problems.filter(({ code }) => ENDS_EARLY.has(code));
}

function isStartOf(clip: Clip, whole: Clip): boolean {
  return [0, Math.max(0, clip.frameCount - 2)].every((frame) => {
    const [own, other] = [clip, whole].map((each) => readPositions(each, frame, 1));
    return own.length === other.length && own.every((value, at) => value === other[at]);
  });
}

/** Why a file that was read again should not replace its earlier version, if it should not. */
export function whyIncomplete(content: ComparedContent, earlier: ComparedContent): string | undefined {
  const [count, earlierCount] = [content.clip.frameCount, earlier.clip.frameCount];
  // Some programs always write a wrong count, and that alone is no news.
  const known = new Set(count < earlierCount ? [] : signsOf(earlier).map(({ code }) => code));
  if (signsOf(content).some(({ code }) => !known.has(code)))
    return vscode.l10n.t('It is cut short on disk, at {0} frames.', count);
  // Without a count of frames, a cut between two of them leaves a valid file.
  const isUncounted = !storesOf(content.clip).frameCount;
  if (!isUncounted || count >= earlierCount || (count > 0 && !isStartOf(content.clip, earlier.clip)))
    return undefined;
  return vscode.l10n.t(
    'It was cut from {0} frames to {1}; remove it and add it again to compare those.',
    earlierCount,
    count,
  );
}

/** For a file that has no better version to show. */
export function cutShortWarning(content: ComparedContent): string | undefined {
  return signsOf(content).at(0)?.message;
}
