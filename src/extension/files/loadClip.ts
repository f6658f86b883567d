import type * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import { readC3d } from '../../core/formats/c3d/readC3d';
import { ClipLoader, type LoadedFile, type LoadOptions } from '../../platform/clipLoader';
import type { FileAccess } from '../../platform/fileAccess';
import type { ViewerContext } from '../viewer/viewerContext';
import { readyToShow } from '../viewer/wireClip';
import { hasOwnEditor } from './openInViewer';
import { encodingOf } from './textEncoding';
import { uriFiles } from './uriFiles';

export interface Reading extends LoadedFile<vscode.Uri> {
  /** The file's structure, for its parameters. */
  readonly c3d?: C3dFile;
}

export type ReadOptions = Pick<LoadOptions<vscode.Uri>, 'signal' | 'onProgress' | 'item'>;

async function loadC3d(file: vscode.Uri, files: FileAccess<vscode.Uri>): Promise<Reading> {
  try {
    const read = readC3d(await files.readBytes(file), { encoding: encodingOf(file) });
    return { file, clip: read.trial, c3d: read.file, problems: read.problems };
  } catch (error) {
    return { file, problems: [], failure: error instanceof Error ? error : new Error(String(error)) };
  }
}

/** Reads any motion file as the user has chosen to: with its skeleton, encoding and item. Never rejects. */
export async function loadClip(
  uri: vscode.Uri,
  { overrides, pairings }: ViewerContext,
  options: ReadOptions = {},
  files: FileAccess<vscode.Uri> = uriFiles,
): Promise<Reading> {
  const pairing = readerFor(uri.path)?.sidecar ? await pairings.find(uri) : undefined;
  const item = options.item ?? overrides.get(uri).item;
  const loader = new ClipLoader(files, {
    ...options,
    item,
    encoding: encodingOf(uri),
    skeleton: pairing?.uri,
  });
  const reading: Reading = await (hasOwnEditor(uri) ? loadC3d(uri, files) : loader.load(uri));
  await readyToShow(reading.clip, reading.c3d);
  return reading;
}
