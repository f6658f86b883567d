import type { SkeletonClip } from '../core/model/clip';
import type { NamedClip, TakeSet } from '../core/pfnn/data/takeSet';
import type { TrainingOptions, TrainingProgress } from '../core/pfnn/training';
import type { Validation } from '../core/pfnn/validation';
import { WorkerPool } from './workerPool';

export interface TrainingJob {
  readonly clips: readonly (NamedClip & { readonly clip: SkeletonClip })[];
  readonly options: Partial<Pick<TrainingOptions, 'seed' | 'steps'>>;
}

/** `trained` or `refused` comes last. */
export type TrainingEvent =
  | {
      readonly kind: 'prepared';
      readonly steps: number;
      readonly trainedCount: number;
      readonly heldOut: readonly string[];
      readonly leftOut: TakeSet['leftOut'];
    }
  | { readonly kind: 'progress'; readonly report: TrainingProgress }
  | { readonly kind: 'trained'; readonly bytes: Uint8Array; readonly validations: readonly Validation[] }
  | { readonly kind: 'refused'; readonly message: string };

/** Trains on a thread of its own, which ends with the loop or the signal. `script` is dist/trainWorker.js. */
export async function* runTraining(
  script: string,
  job: TrainingJob,
  signal: AbortSignal,
): AsyncGenerator<TrainingEvent> {
  signal.throwIfAborted();
  const pool = new WorkerPool<TrainingJob, TrainingEvent>({ script, size: 1 });
  const events = new ReadableStream<TrainingEvent>({
    start(queue) {
      const onProgress = (event: unknown): void => queue.enqueue(event as TrainingEvent);
      pool
        .run(() => job, { signal, onProgress })
        .then(onProgress)
        .then(
          () => queue.close(),
          (error: unknown) => queue.error(error),
        );
    },
  }).getReader();
  try {
    for (let next = await events.read(); !next.done; next = await events.read()) yield next.value;
  } finally {
    pool.dispose();
  }
}
