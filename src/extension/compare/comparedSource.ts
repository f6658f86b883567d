import * as vscode from 'vscode';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import { readC3d } from '../../core/formats/c3d/readC3d';
import type { Clip } from '../../core/model/clip';
import type { Problem } from '../../core/model/problem';
import type { LoadedFile } from '../../platform/clipLoader';
import { fileNameOf, isSameUri } from '../documents/uris';
import { loadClip } from '../files/loadClip';
import { isC3d } from '../files/openInViewer';
import { encodingOf } from '../files/textEncoding';
import { watchFile } from '../files/watchFile';
import type { ViewerContext } from '../viewer/viewerContext';
import { readyToShow } from '../viewer/wireClip';

export interface ComparedContent {
  readonly clip: Clip;
  readonly c3d?: C3dFile;
  readonly problems?: readonly Problem[];
}

/** Where a compared clip comes from. */
export interface ComparedSource {
  /** The file's URI. A fragment marks what is not simply the file, and is enough to find the source again. */
  readonly id: string;
  /** The file whose overrides apply. */
  readonly uri: vscode.Uri;
  readonly title: string;
  /** For another clip of the reference's own file: how many places it lies after the reference's. */
  readonly itemStep?: number;
  /** Rejects with a sentence for the user. `item` picks from a file that holds several clips. */
  read(signal: AbortSignal, item?: number): Promise<ComparedContent>;
  watch(onChange: () => void): vscode.Disposable;
}

function whyUnusable(problems: readonly Problem[]): Error {
  return new Error(
    problems.find(({ severity }) => severity === 'error')?.message ?? vscode.l10n.t('It holds no motion.'),
  );
}

export function contentOf({ clip, problems, failure }: LoadedFile<vscode.Uri>): ComparedContent {
  if (failure) throw new Error(vscode.l10n.t('It could not be read: {0}', failure.message));
  if (!clip) throw whyUnusable(problems);
  return { clip, problems };
}

/** Keeps the file's structure, for its parameters. */
export async function c3dContentOf(bytes: Uint8Array, uri: vscode.Uri): Promise<ComparedContent> {
  const { trial, file, problems } = readC3d(bytes, { encoding: encodingOf(uri) });
  if (!trial) throw whyUnusable(problems);
  await readyToShow(trial, file);
  return { clip: trial, c3d: file, problems };
}

/** A file as saved. It changes with its skeleton file too. */
export function savedFile(uri: vscode.Uri, context: ViewerContext, itemStep?: number): ComparedSource {
  let skeleton: { readonly uri: vscode.Uri; readonly watcher: vscode.Disposable } | undefined;
  let notify: (() => void) | undefined;
  return {
    id: (itemStep ? uri.with({ fragment: String(itemStep) }) : uri).toString(),
    itemStep,
    uri,
    title: fileNameOf(uri),
    async read(signal, item) {
      if (isC3d(uri)) return c3dContentOf(await vscode.workspace.fs.readFile(uri), uri);
      const loaded = await loadClip(uri, context, { signal, item });
      const skeletonUri = loaded.skeleton?.file;
      if (notify && skeletonUri && !isSameUri(skeletonUri, skeleton?.uri)) {
        skeleton?.watcher.dispose();
        skeleton = { uri: skeletonUri, watcher: watchFile(skeletonUri, notify) };
      }
      return contentOf(loaded);
    },
    watch(onChange) {
      notify = onChange;
      return vscode.Disposable.from(watchFile(uri, onChange), {
        dispose() {
          notify = undefined;
          skeleton?.watcher.dispose();
        },
      });
    },
  };
}
