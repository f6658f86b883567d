import * as vscode from 'vscode';
import type { LoadedFile } from '../../platform/clipLoader';
import type { FileAccess } from '../../platform/fileAccess';
import { clipFrom } from '../../platform/sharedMemory';
import type { Remote } from '../../platform/workerCalls';
import type { WorkerFunctions } from '../worker/functions';
import type { Character, SceneReading, SceneRequest } from '../worker/readScene';
import { readers } from '../workers';
import { diskOf, serveFiles, uriFiles } from './uriFiles';

/** A reading that is no longer wanted may take this long to end by itself, as a new worker is slow to start. */
const GRACE_MILLISECONDS = 1000;

/** Reads a file that can hold a character, off the host. Never rejects. */
export async function readOnWorker(
  file: vscode.Uri,
  files: FileAccess<vscode.Uri>,
  request: SceneRequest,
  signal?: AbortSignal,
): Promise<LoadedFile<vscode.Uri> & { readonly character?: Character }> {
  const isOnDisk = files === uriFiles && diskOf(file) !== undefined;
  const uriOf = (path: string): vscode.Uri => (isOnDisk ? vscode.Uri.file(path) : file.with({ path }));
  const read = (worker: Remote<WorkerFunctions>): Promise<SceneReading> => {
    signal?.throwIfAborted();
    if (isOnDisk) return worker.readScene(file.fsPath, request);
    return worker.readScene(file.path, request, serveFiles(file, files));
  };
  const overdue = new AbortController();
  signal?.addEventListener('abort', () => setTimeout(() => overdue.abort(), GRACE_MILLISECONDS));
  try {
    const { clip, sideFiles, ...rest } = await readers.run(read, { signal: overdue.signal });
    return { ...rest, file, clip: clip && clipFrom(clip), sideFiles: sideFiles?.map(uriOf) };
  } catch (error) {
    return { file, problems: [], failure: error instanceof Error ? error : new Error(String(error)) };
  }
}
