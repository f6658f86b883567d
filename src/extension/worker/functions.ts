// All that the extension runs on a worker. Nothing in this folder may import `vscode`.
import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../core/formats/c3d/edits/c3dEdit';
import type { ExportOptions, ExportSource } from '../../core/formats/writing/exporter';
import { ownBytes } from '../../core/formats/writing/ownBytes';
import { targetFor, targetsFor } from '../../core/formats/writing/targets';
import type { Overrides } from '../../core/model/clip';
import { disk } from '../../platform/node/disk';
import { runScanJob } from '../../platform/scanJob';
import { clipFrom, type SharedClip, shareJoined } from '../../platform/sharedMemory';
import { analyse } from './analyses';
import { rewrite } from './rewrite';
import type * as Training from './trainModel';

export interface SharedSource extends Omit<ExportSource, 'clip'> {
  readonly clip: SharedClip;
}

export interface ExportRequest {
  readonly source: SharedSource;
  readonly extension: string;
  readonly options: ExportOptions;
  /** On this machine's disk. Without one, the file's bytes come back. */
  readonly path?: string;
  /** The paths of the inputs. The output is no more readable than they are. */
  readonly inputPaths?: readonly string[];
}

/** `bytes` are in shared memory. An edit that changes nothing has none, nor has an export to disk. */
export interface Output {
  readonly bytes?: Uint8Array;
  readonly notes: readonly string[];
}

async function editC3d(
  shared: Uint8Array,
  edits: readonly C3dEdit[],
  encoding: string,
  overrides?: Overrides,
): Promise<Output> {
  const { applyEdits } = await import('../../core/operations/editC3d');
  const before = new Uint8Array(shared);
  const { bytes, notes } = applyEdits(before, edits, encoding, overrides);
  return { bytes: bytes === before ? undefined : shareJoined([bytes]), notes };
}

async function listTargets(source: SharedSource, inputExtension: string): Promise<string[]> {
  const targets = await targetsFor({ ...source, clip: clipFrom(source.clip) }, inputExtension);
  return targets.map(({ extension }) => extension);
}

async function exportClip(request: ExportRequest, signal?: AbortSignal): Promise<Output> {
  const { source, extension, options, path, inputPaths } = request;
  const exporter = await targetFor(extension)?.load();
  if (!exporter) throw new Error(t`No format has the extension "${extension}".`);
  const { chunks, notes } = await exporter({ ...source, clip: clipFrom(source.clip) }, options);
  function* untilCancelled(): Generator<string | Uint8Array> {
    for (const chunk of chunks) {
      signal?.throwIfAborted();
      yield chunk;
    }
  }
  if (path === undefined || !disk) return { notes, bytes: shareJoined([...ownBytes(untilCancelled())]) };
  await disk.writeOutput(path, untilCancelled(), inputPaths);
  return { notes };
}

export const WORKER_FUNCTIONS = {
  analyse,
  scanFile: runScanJob,
  editC3d,
  listTargets,
  exportClip,
  rewrite,
  // Imported lazily: TensorFlow.js is slow to start.
  trainModel: async (...given: Parameters<typeof Training.trainModel>) =>
    (await import('./trainModel')).trainModel(...given),
};

export type WorkerFunctions = typeof WORKER_FUNCTIONS;
