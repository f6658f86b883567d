import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import type { Clip } from '../../core/model/clip';
import type { Problem } from '../../core/model/problem';
import { reasonOf } from '../../platform/reasonOf';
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
  if (failure) throw new Error(t`It could not be read: ${reasonOf(failure)}.`);
  if (clip) return { clip, c3d, character, problems };
  throw new Error(problems.find(({ severity }) => severity === 'error')?.message ?? t`It holds no motion.`);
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
