import { type C3dEdit, type Edited } from '../core/formats/c3d/edits/c3dEdit';
import type { ExportSource } from '../core/formats/writing/exporter';
import { type Target, TARGETS } from '../core/formats/writing/targets';
import type { Overrides } from '../core/model/clip';
import type { ExportRequest, Output, SharedSource, WorkerFunctions } from '../extension/worker/functions';
import { copyInto, share, shareClip } from './sharedMemory';
import { runInTurns } from './turns';
import type { WorkerPool } from './workerPool';

export type { SharedSource };

export async function shareSource(source: ExportSource): Promise<SharedSource> {
  return { ...source, clip: await runInTurns(shareClip(source.clip)) };
}

function ownCopy(shared: Uint8Array): Promise<Uint8Array> {
  return runInTurns(copyInto(new Uint8Array(shared.length), shared));
}

/** Runs C3D edits and exports on workers, which start when needed. */
export class Jobs {
  constructor(private readonly workers: WorkerPool<WorkerFunctions>) {}

  /** Applies edits in turn. Gives the very array that came in if nothing changed. Throws `Refusal`. */
  async edit(
    before: Uint8Array,
    edits: readonly C3dEdit[],
    encoding: string,
    overrides?: Overrides,
  ): Promise<Required<Edited>> {
    const shared = await runInTurns(share(before));
    const { bytes, notes } = await this.workers.run((worker) =>
      worker.editC3d(shared, edits, encoding, overrides),
    );
    return { bytes: bytes ? await ownCopy(bytes) : before, notes };
  }

  /** Made here, where the closure has no file's bytes in its scope to keep alive. */
  remakerOf(
    edits: readonly C3dEdit[],
    encoding: string,
    overrides?: Overrides,
  ): (bytes: Uint8Array) => Promise<Uint8Array> {
    const own = structuredClone(edits);
    return async (bytes) => (await this.edit(bytes, own, encoding, overrides)).bytes;
  }

  async targetsFor(source: SharedSource, inputExtension: string): Promise<Target[]> {
    const offered = await this.workers.run((worker) => worker.listTargets(source, inputExtension));
    return TARGETS.filter(({ extension }) => offered.includes(extension));
  }

  /** Throws `Refusal`. A cancelled worker that writes to disk is told, not ended, so that it removes its draft. */
  async export(request: ExportRequest, signal?: AbortSignal): Promise<Output> {
    if (request.path !== undefined) return this.workers.run((worker) => worker.exportClip(request, signal));
    const { bytes, notes } = await this.workers.run((worker) => worker.exportClip(request), { signal });
    return { bytes: bytes && (await ownCopy(bytes)), notes };
  }
}
