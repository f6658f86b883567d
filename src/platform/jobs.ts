import { type C3dEdit, type Edited } from '../core/formats/c3d/edits/c3dEdit';
import { type ExportOptions, type ExportSource } from '../core/formats/writing/exporter';
import { type Target, TARGETS } from '../core/formats/writing/targets';
import type { Overrides } from '../core/model/clip';
import { Refusal, type RefusalCode } from '../core/model/refusal';
import { copyInto, share, shareClip, type SharedClip } from './sharedMemory';
import { runInTurns } from './turns';
import { WorkerPool } from './workerPool';

/** An export's source, which a worker can read. */
export interface SharedSource extends Omit<ExportSource, 'clip'> {
  readonly clip: SharedClip;
}

interface ExportRequest {
  readonly source: SharedSource;
  readonly extension: string;
  readonly options: ExportOptions;
  /** On this machine's disk. Without one, the file's bytes come back. */
  readonly path?: string;
  /** The paths of the inputs. The output is no more readable than they are. */
  readonly inputPaths?: readonly string[];
}

export type Job =
  | {
      readonly kind: 'edit';
      readonly bytes: Uint8Array;
      readonly edits: readonly C3dEdit[];
      readonly encoding: string;
      readonly overrides?: Overrides;
    }
  | { readonly kind: 'targets'; readonly source: SharedSource; readonly inputExtension: string }
  | ({ readonly kind: 'export'; readonly cancelled?: Int32Array } & ExportRequest);

export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;

export interface JobResults {
  /** Without bytes if nothing changed. */
  readonly edit: { readonly bytes?: Uint8Array; readonly notes: readonly string[] };
  readonly targets: readonly string[];
  readonly export: { readonly bytes?: Uint8Array; readonly notes: readonly string[] };
}

export type JobOutcome =
  | { readonly result: JobResults[Job['kind']] }
  | { readonly code?: RefusalCode; readonly message: string; readonly stack?: string };

export async function shareSource(source: ExportSource): Promise<SharedSource> {
  return { ...source, clip: await runInTurns(shareClip(source.clip)) };
}

function ownCopy(shared: Uint8Array): Promise<Uint8Array> {
  return runInTurns(copyInto(new Uint8Array(shared.length), shared));
}

/** Runs C3D edits and exports on workers, which start when needed. */
export class Jobs {
  private readonly pool: WorkerPool<Job, JobOutcome>;

  /** `script` is dist/jobWorker.js. With two workers, an edit does not wait for an export. */
  constructor(script: string) {
    this.pool = new WorkerPool({ script, size: 2 });
  }

  /** Applies edits in turn. Gives the very array that came in if nothing changed. Throws `Refusal`. */
  async edit(
    before: Uint8Array,
    edits: readonly C3dEdit[],
    encoding: string,
    overrides?: Overrides,
  ): Promise<Required<Edited>> {
    const shared = await runInTurns(share(before));
    const { bytes, notes } = await this.run({ kind: 'edit', bytes: shared, edits, encoding, overrides });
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
    const offered = await this.run({ kind: 'targets', source, inputExtension });
    return TARGETS.filter(({ extension }) => offered.includes(extension));
  }

  /** Throws `Refusal`. A cancelled worker that writes to disk is told, not ended, so that it removes its draft. */
  async export(request: ExportRequest, signal?: AbortSignal): Promise<JobResults['export']> {
    signal?.throwIfAborted();
    if (request.path === undefined) {
      const { bytes, notes } = await this.run({ kind: 'export', ...request }, signal);
      return { bytes: bytes && (await ownCopy(bytes)), notes };
    }
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    signal?.addEventListener('abort', cancel);
    try {
      return await this.run({ kind: 'export', ...request, cancelled });
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  dispose(): void {
    this.pool.dispose();
  }

  private async run<Kind extends Job['kind']>(
    job: Job & { kind: Kind },
    signal?: AbortSignal,
  ): Promise<JobResults[Kind]> {
    const outcome = await this.pool.run(() => job, { signal });
    if ('result' in outcome) return outcome.result as JobResults[Kind];
    const error = outcome.code ? new Refusal(outcome.code, outcome.message) : new Error(outcome.message);
    error.stack = outcome.stack ?? error.stack;
    throw error;
  }
}
