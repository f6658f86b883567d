import type { C3dFile } from '../core/formats/c3d/c3dFile';
import type { Clip } from '../core/model/clip';
import { copyInto, shareClip } from '../platform/sharedMemory';
import { runInTurns } from '../platform/turns';
import { transfer } from '../platform/workerCalls';
import { WorkerPool } from '../platform/workerPool';
import type { Analyses, PostedClip } from './worker/analyses';
import type { WorkerFunctions } from './worker/functions';

export interface AnalysedClip {
  readonly clip: Clip;
  /** The file that the clip was read from, unchanged. */
  readonly c3d?: C3dFile;
}

type Given<Name extends keyof Analyses> =
  Parameters<Analyses[Name]> extends [Clip[], ...infer Rest] ? Rest : never;

/** Long enough that a pause in the user's work does not cost the worker its clips. */
const IDLE_MILLISECONDS = 20_000;

/** An edit makes a new clip, so an id stands for one revision. */
const ids = new WeakMap<Clip, number>();
let lastId = 0;

function idOf({ clip }: AnalysedClip): number {
  const id = ids.get(clip) ?? ++lastId;
  ids.set(clip, id);
  return id;
}

/** The copy is handed over, not shared: V8 is slow to free shared memory, and typing makes a copy at each key. */
async function pack({ clip, c3d }: AnalysedClip, signal?: AbortSignal): Promise<PostedClip> {
  const buffers: ArrayBuffer[] = [];
  const allocate = (byteCount: number): ArrayBuffer => buffers[buffers.push(new ArrayBuffer(byteCount)) - 1];
  if (!c3d) return transfer({ clip: await runInTurns(shareClip(clip, allocate), signal) }, buffers);
  const bytes = await runInTurns(copyInto(new Uint8Array(allocate(c3d.bytes.length)), c3d.bytes), signal);
  return transfer({ c3d: bytes, encoding: c3d.encoding }, buffers);
}

/** Runs analyses in turn on a worker of its own, which keeps the latest clips and what it has worked out for them. */
export class Analyst {
  private readonly pool = new WorkerPool<WorkerFunctions>({ size: 1, idleMilliseconds: IDLE_MILLISECONDS });

  /** An abort skips an analysis that has not begun. One that has is stopped, with its worker, if it is `lengthy`. */
  constructor(private readonly work: 'brief' | 'lengthy') {}

  async run<Name extends keyof Analyses>(
    name: Name,
    clips: readonly AnalysedClip[],
    given: Given<Name>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Analyses[Name]>>> {
    const result = await this.pool.run(
      (worker) => {
        signal?.throwIfAborted();
        return worker.analyse(name, clips.map(idOf), (index) => pack(clips[index], signal), ...given);
      },
      this.work === 'lengthy' ? { signal } : {},
    );
    signal?.throwIfAborted();
    return result as Awaited<ReturnType<Analyses[Name]>>;
  }

  dispose(): void {
    this.pool.dispose();
  }
}

/** Separate workers, so that a plot never waits for a quality scan or a comparison. */
export const analysts = {
  queries: new Analyst('brief'),
  quality: new Analyst('lengthy'),
  comparisons: new Analyst('lengthy'),
};
