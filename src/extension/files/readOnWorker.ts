import * as vscode from 'vscode';
import type { ArrayChoice } from '../../core/model/clipBase';
import { type LoadedFile, unreadFile } from '../../platform/clipLoader';
import type { FileAccess } from '../../platform/fileAccess';
import { clipFrom } from '../../platform/sharedMemory';
import type { Remote } from '../../platform/workerCalls';
import type { WorkerFunctions } from '../worker/functions';
import type { Character, SceneReading, SceneRequest } from '../worker/readScene';
import { readers } from '../workers';
import { diskOf, serveFiles, uriFiles } from './uriFiles';

/** A reading that is no longer wanted may take this long to end by itself, as a new worker is slow to start. */
const GRACE_MILLISECONDS = 1000;

/** Reads a file that can hold a character or Python's arrays, off the host. Never rejects. */
export async function readOnWorker(
  file: vscode.Uri,
  files: FileAccess<vscode.Uri>,
  { bodyModel, ...choices }: SceneRequest<vscode.Uri>,
  signal?: AbortSignal,
): Promise<LoadedFile<vscode.Uri> & { readonly character?: Character }> {
  const isOnDisk = files === uriFiles && [file, bodyModel ?? file].every(diskOf);
  const uriOf = (path: string, beside = file): vscode.Uri =>
    isOnDisk ? vscode.Uri.file(path) : beside.with({ path });
  const read = (worker: Remote<WorkerFunctions>): Promise<SceneReading> => {
    signal?.throwIfAborted();
    if (isOnDisk) return worker.readScene(file.fsPath, { ...choices, bodyModel: bodyModel?.fsPath });
    const request = { ...choices, bodyModel: bodyModel?.path };
    return worker.readScene(file.path, request, serveFiles(file, bodyModel, files));
  };
  try {
    const {
      clip,
      sideFiles,
      bodyModel: used,
      ...rest
    } = await readers.run(read, { signal, graceMilliseconds: GRACE_MILLISECONDS });
    return {
      ...rest,
      file,
      clip: clip && clipFrom(clip),
      sideFiles: sideFiles?.map((path) => uriOf(path)),
      bodyModel: used === undefined ? undefined : uriOf(used, bodyModel),
    };
  } catch (error) {
    return unreadFile(file, error);
  }
}

/** Whether a file of arrays holds a clip. The probe can take as long as reading it. Never rejects. */
export function probeOnWorker(file: vscode.Uri, arrayChoice?: ArrayChoice): Promise<boolean> {
  const probe = (worker: Remote<WorkerFunctions>): Promise<boolean> =>
    diskOf(file)
      ? worker.probeArrays(file.fsPath, arrayChoice)
      : worker.probeArrays(file.path, arrayChoice, serveFiles(file));
  return readers.run(probe).catch(() => false);
}
