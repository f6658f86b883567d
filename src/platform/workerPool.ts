// Every worker, of the editor or the command line, starts in `WorkerPool.start` and begins work in `serveJobs`.
import { t } from '@vscode/l10n';
import { parentThread, startThread } from './node/threads';
import type { Thread, ThreadOptions } from './platform';
import { type Translations, translationsInUse, useTranslations } from './translations';

export interface PoolOptions {
  /** A bundle that calls `serveJobs`. */
  readonly script: string;
  readonly workerOptions?: ThreadOptions;
  readonly size: number;
  /** How long a worker waits for another job before it ends. */
  readonly idleMilliseconds?: number;
}

export interface JobOptions {
  /** Goes before every job that is waiting. */
  readonly isUrgent?: boolean;
  /** Rejects the job at once, and ends its worker if it has begun. */
  readonly signal?: AbortSignal;
  /** Gets what the worker tells before its result. */
  readonly onProgress?: (progress: unknown) => void;
}

type Order<Job> = { readonly job: Job } | { readonly translations: Translations };
type Answer<Result> = { readonly result: Result } | { readonly progress: unknown };

interface Task<Job, Result> extends Pick<JobOptions, 'onProgress'> {
  readonly prepare: () => Job | Promise<Job>;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

interface Seat<Job, Result> {
  readonly worker: Thread;
  task?: Task<Job, Result>;
  idleTimer?: ReturnType<typeof setTimeout>;
}

const IDLE_MILLISECONDS = 5000;

/** Runs jobs on threads that start when needed. Each has one job at a time, so its death costs just that job. */
export class WorkerPool<Job, Result> {
  private readonly seats = new Set<Seat<Job, Result>>();
  private waiting: Task<Job, Result>[] = [];
  private isDisposed = false;

  constructor(private readonly options: PoolOptions) {}

  get workerCount(): number {
    return this.seats.size;
  }

  /** Starts a worker ahead of the first job, so that it loads while the caller looks for work. */
  warmUp(): void {
    if (this.seats.size === 0 && !this.isDisposed) this.release(this.start());
  }

  /** `prepare` is called once a worker is free, so waiting jobs hold no data. */
  run(prepare: () => Job | Promise<Job>, { isUrgent, signal, onProgress }: JobOptions = {}): Promise<Result> {
    let abort = (): void => undefined;
    return new Promise<Result>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.isDisposed) throw new Error(t`the reading was stopped`);
      const task = { prepare, resolve, reject, onProgress };
      abort = () => {
        this.waiting = this.waiting.filter((other) => other !== task);
        reject(signal?.reason);
        const seat = [...this.seats].find((seat) => seat.task === task);
        if (seat) this.end(seat);
      };
      signal?.addEventListener('abort', abort);
      if (isUrgent) this.waiting.unshift(task);
      else this.waiting.push(task);
      this.dispatch();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Rejects every unfinished job. */
  dispose(): void {
    this.isDisposed = true;
    const error = new Error(t`the reading was stopped`);
    for (const { reject } of this.waiting.splice(0)) reject(error);
    for (const seat of this.seats) this.end(seat, error);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const free = [...this.seats].find(({ task }) => !task);
      if (!free && this.seats.size >= this.options.size) return;
      const seat = free ?? this.start();
      const [task] = this.waiting.splice(0, 1);
      clearTimeout(seat.idleTimer);
      seat.task = task;
      Promise.resolve()
        .then(task.prepare)
        .then((job) => seat.worker.post({ job } satisfies Order<Job>))
        .catch((error: unknown) => {
          task.reject(error);
          this.release(seat);
        });
    }
  }

  private start(): Seat<Job, Result> {
    const onMessage = (message: unknown): void => {
      const answer = message as Answer<Result>;
      if ('progress' in answer) return seat.task?.onProgress?.(answer.progress);
      seat.task?.resolve(answer.result);
      this.release(seat);
    };
    const onFailure = (error: Error): void => this.end(seat, error);
    const { script, workerOptions } = this.options;
    const seat: Seat<Job, Result> = { worker: startThread(script, { onMessage, onFailure }, workerOptions) };
    const translations = translationsInUse();
    if (translations) seat.worker.post({ translations } satisfies Order<Job>);
    this.seats.add(seat);
    return seat;
  }

  private release(seat: Seat<Job, Result>): void {
    if (!this.seats.has(seat)) return;
    seat.task = undefined;
    seat.idleTimer = setTimeout(() => this.end(seat), this.options.idleMilliseconds ?? IDLE_MILLISECONDS);
    this.dispatch();
  }

  private end(seat: Seat<Job, Result>, error?: Error): void {
    if (!this.seats.delete(seat)) return;
    clearTimeout(seat.idleTimer);
    seat.task?.reject(error);
    seat.worker.end();
    this.dispatch();
  }
}

/** The worker's side. A job that throws ends the worker, and the pool rejects that job with the error. */
export function serveJobs<Job, Result>(
  work: (job: Job, tell: (progress: unknown) => void) => Promise<Result>,
): void {
  const answer = (message: Answer<Result>): void => parentThread.post(message);
  parentThread.listen((message) => {
    const order = message as Order<Job>;
    if ('translations' in order) return useTranslations(order.translations);
    work(order.job, (progress) => answer({ progress }))
      .then((result) => answer({ result }))
      .catch(parentThread.fail);
  });
}
