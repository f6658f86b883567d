import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { SkeletonClip } from '../core/model/clip';
import type { NamedClip, TakeSet } from '../core/pfnn/data/takeSet';
import type { TrainingOptions, TrainingProgress } from '../core/pfnn/training';
import type { Validation } from '../core/pfnn/validation';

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
  const worker = new Worker(script, { workerData: job });
  try {
    for await (const [event] of on(worker, 'message', { signal }) as AsyncIterable<[TrainingEvent]>) {
      yield event;
      if (event.kind === 'trained' || event.kind === 'refused') return;
    }
  } finally {
    await worker.terminate();
  }
}
