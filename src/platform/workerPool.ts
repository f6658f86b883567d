import { t } from '@vscode/l10n';
import type { ThreadOptions } from './platform';
import { type Remote, type StartedWorker, startWorker } from './workerCalls';

export interface PoolOptions extends ThreadOptions {
  readonly size: number;
  /** How long a worker waits for another job before it ends. */
  readonly idleMilliseconds?: number;
}

export interface JobOptions {
  /** Goes before every job that is waiting. */
  readonly isUrgent?: boolean;
  /** Rejects the job at once, and ends its worker. A job that must clean up takes the signal as an argument instead. */
  readonly signal?: AbortSignal;
  /** How long after that signal the job may still end by itself, which spares its worker. */
  readonly graceMilliseconds?: number;
}

interface Job<Functions> {
  readonly run: (worker: Remote<Functions>) => Promise<void>;
  readonly reject: (error: unknown) => void;
}

interface Slot<Functions> {
  readonly worker: StartedWorker<Functions>;
  job?: Job<Functions>;
  idleTimer?: ReturnType<typeof setTimeout>;
}

const IDLE_MILLISECONDS = 5000;

const stopped = (): Error => new Error(t`the reading was stopped`);

/** Runs jobs on threads that start when needed. Each has one job at a time, so its death costs just that job. */
export class WorkerPool<Functions extends object> {
  private readonly slots = new Set<Slot<Functions>>();
  private waiting: Job<Functions>[] = [];
  private isDisposed = false;

  constructor(private readonly options: PoolOptions) {}

  get workerCount(): number {
    return this.slots.size;
  }

  /** Starts a worker ahead of the first job, so that it loads while the caller looks for work. */
  warmUp(): void {
    if (this.slots.size === 0 && !this.isDisposed) this.release(this.start());
  }

  /** `use` is called once a worker is free, so waiting jobs hold no data. It has that worker until it settles. */
  run<Result>(
    use: (worker: Remote<Functions>) => Promise<Result>,
    { isUrgent, signal, graceMilliseconds }: JobOptions = {},
  ): Promise<Result> {
    let abort = (): void => undefined;
    let grace: ReturnType<typeof setTimeout> | undefined;
    const onAbort = (): unknown =>
      graceMilliseconds ? (grace = setTimeout(abort, graceMilliseconds)) : abort();
    return new Promise<Result>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.isDisposed) throw stopped();
      const job: Job<Functions> = { run: async (worker) => resolve(await use(worker)), reject };
      abort = () => {
        this.waiting = this.waiting.filter((other) => other !== job);
        reject(signal?.reason);
        const slot = [...this.slots].find((slot) => slot.job === job);
        if (slot) this.end(slot);
      };
      signal?.addEventListener('abort', onAbort);
      if (isUrgent) this.waiting.unshift(job);
      else this.waiting.push(job);
      this.dispatch();
    }).finally(() => {
      clearTimeout(grace);
      signal?.removeEventListener('abort', onAbort);
    });
  }

  /** Rejects every unfinished job. */
  dispose(): void {
    this.isDisposed = true;
    for (const { reject } of this.waiting.splice(0)) reject(stopped());
    for (const slot of this.slots) this.end(slot);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const free = [...this.slots].find(({ job }) => !job);
      if (!free && this.slots.size >= this.options.size) return;
      const slot = free ?? this.start();
      const [job] = this.waiting.splice(0, 1);
      clearTimeout(slot.idleTimer);
      slot.job = job;
      void job
        .run(slot.worker.functions)
        .catch(job.reject)
        .then(() => this.release(slot));
    }
  }

  private start(): Slot<Functions> {
    const slot: Slot<Functions> = { worker: startWorker((error) => this.end(slot, error), this.options) };
    this.slots.add(slot);
    return slot;
  }

  private release(slot: Slot<Functions>): void {
    if (!this.slots.has(slot)) return;
    slot.job = undefined;
    slot.idleTimer = setTimeout(() => this.end(slot), this.options.idleMilliseconds ?? IDLE_MILLISECONDS);
    this.dispatch();
  }

  private end(slot: Slot<Functions>, error = stopped()): void {
    if (!this.slots.delete(slot)) return;
    clearTimeout(slot.idleTimer);
    slot.job?.reject(error);
    slot.worker.end(error);
    this.dispatch();
  }
}
