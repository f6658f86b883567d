import type * as vscode from 'vscode';
import { ClipLoader, type LoadedFile } from '../../platform/clipLoader';
import type { ViewerContext } from '../viewer/viewerContext';
import { uriFiles } from './uriFiles';

/** Reads any motion file as saved, without a text document. Never rejects. */
export function loadClip(uri: vscode.Uri, { overrides }: ViewerContext): Promise<LoadedFile<vscode.Uri>> {
  return new ClipLoader(uriFiles, { item: overrides.get(uri).item }).load(uri);
}
