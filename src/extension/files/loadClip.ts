import type * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import { ClipLoader, type LoadedFile, type LoadOptions } from '../../platform/clipLoader';
import type { ViewerContext } from '../viewer/viewerContext';
import { readyToShow } from '../viewer/wireClip';
import { encodingOf } from './textEncoding';
import { uriFiles } from './uriFiles';

/** Reads any motion file as saved, without a text document. Never rejects: a cancelled read has a `failure`. */
export async function loadClip(
  uri: vscode.Uri,
  { overrides, pairings }: ViewerContext,
  options: Pick<LoadOptions<vscode.Uri>, 'signal' | 'onProgress' | 'item'> = {},
): Promise<LoadedFile<vscode.Uri>> {
  const pairing = readerFor(uri.path)?.sidecar ? await pairings.find(uri) : undefined;
  const loaded = await new ClipLoader(uriFiles, {
    ...options,
    encoding: encodingOf(uri),
    skeleton: pairing?.uri,
    item: options.item ?? overrides.get(uri).item,
  }).load(uri);
  await readyToShow(loaded.clip);
  return loaded;
}
