import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { isMainThread, workerData } from 'node:worker_threads';
import type { Command, Option } from 'commander';
import { pMapIterable } from 'p-map';
import { nextTurn } from '../platform/turns';
import type { FoundFile } from '../platform/walkFolder';
import { serve } from '../platform/workerCalls';
import { type PoolOptions, WorkerPool } from '../platform/workerPool';
import { termOption, wholeWithin } from './options';
import { showProgress } from './terminal';

/** What a command does with each file. Results are plain data, as they may come from another thread. */
export interface FileWork<Result> {
  run(file: string): Promise<Result>;
  failed(file: string, failure: Error): Result | Promise<Result>;
}

const MAX_JOBS = 64;
const MAX_DEFAULT_JOBS = 8;
/** A thread has to load and compile the readers, which less work than this does not repay. */
const BYTES_PER_JOB = 32 * 2 ** 20;
/** Opening a file costs about as much as reading this many bytes of it. */
const BYTES_PER_FILE = 32 * 2 ** 10;
/** Files travel in batches to spare messages. Each is a share of what is left, so the threads still end together. */
const MAX_BATCH_FILES = 32;
const BATCHES_LEFT_PER_JOB = 16;
/** The main thread also hands out the batches, so it leaves longer files to workers. Those can run out of heap alone. */
const MAX_MAIN_THREAD_BYTES = 4 * 2 ** 20;

type Input = FoundFile<string>;
type Pool<Result> = WorkerPool<{ runBatch(files: string[]): Promise<Result[]> }>;

export function jobsOption(): Option {
  return termOption(
    '-j, --jobs <n>',
    'how many files to read at once (default: by the cores and the work)',
    wholeWithin(1, MAX_JOBS),
  );
}

/** A file without a size is reported when it is read. */
function bytesOf({ file }: Input): number {
  try {
    return statSync(file).size;
  } catch {
    return 0;
  }
}

function jobsWorthStarting(inputs: readonly Input[]): number {
  const maxJobs = Math.min(availableParallelism(), MAX_DEFAULT_JOBS);
  let bytes = inputs.length * BYTES_PER_FILE;
  for (const input of inputs) {
    if (bytes >= maxJobs * BYTES_PER_JOB) break;
    bytes += bytesOf(input);
  }
  return Math.min(maxJobs, Math.floor(bytes / BYTES_PER_JOB));
}

function* batchesOf(inputs: readonly Input[], jobCount: number): Generator<Input[]> {
  for (let first = 0; first < inputs.length;) {
    const share = Math.ceil((inputs.length - first) / (jobCount * BATCHES_LEFT_PER_JOB));
    yield inputs.slice(first, (first += Math.min(MAX_BATCH_FILES, share)));
  }
}

/** A worker runs this same bundle, with a command that exists just on its thread. */
export function addWorkerCommand<Flags, Result>(
  program: Command,
  name: string,
  createWork: (flags: Flags) => FileWork<Result> | Promise<FileWork<Result>>,
): void {
  if (isMainThread) return;
  program.command(name).action(async () => {
    const work = await createWork(workerData as Flags);
    serve({
      async runBatch(files: string[]) {
        const results: Result[] = [];
        for (const file of files) results.push(await work.run(file));
        return results;
      },
    });
  });
}

async function runHere<Result>({ file, failure }: Input, work: FileWork<Result>): Promise<Result> {
  return failure
    ? work.failed(file, failure)
    : work.run(file).catch((error: Error) => work.failed(file, error));
}

/** If a batch ends its thread, each file is read alone, so that just the one at fault fails. */
async function runOnWorker<Result>(
  batch: readonly Input[],
  work: FileWork<Result>,
  pool: Pool<Result>,
): Promise<Result[]> {
  try {
    const failure = batch.find((input) => input.failure)?.failure;
    if (failure) throw failure;
    return await pool.run((worker) => worker.runBatch(batch.map(({ file }) => file)));
  } catch (error) {
    if (batch.length === 1) return [await work.failed(batch[0].file, error as Error)];
    const results: Result[] = [];
    for (const input of batch) results.push(...(await runOnWorker([input], work, pool)));
    return results;
  }
}

/** The main thread is one of the jobs, as it has the code loaded while the workers are still starting. */
async function* runShared<Result>(
  inputs: readonly Input[],
  work: FileWork<Result>,
  options: PoolOptions,
): AsyncGenerator<Result> {
  const pool: Pool<Result> = new WorkerPool(options);
  let isMainFree = true;
  const runBatch = async (batch: readonly Input[]): Promise<Result[]> => {
    if (!isMainFree || batch.some((input) => bytesOf(input) > MAX_MAIN_THREAD_BYTES))
      return runOnWorker(batch, work, pool);
    isMainFree = false;
    const results: Result[] = [];
    for (const input of batch) {
      await nextTurn();
      results.push(await runHere(input, work));
    }
    isMainFree = true;
    return results;
  };
  try {
    const limits = { concurrency: options.size, backpressure: Infinity };
    for await (const results of pMapIterable(batchesOf(inputs, options.size), runBatch, limits))
      yield* results;
  } finally {
    pool.dispose();
  }
}

async function* runAlone<Result>(inputs: readonly Input[], work: FileWork<Result>): AsyncGenerator<Result> {
  for (const input of inputs) yield await runHere(input, work);
}

/** Each input's result, in the inputs' order however many threads share the work. */
export async function* workThrough<Result>(
  inputs: readonly Input[],
  work: FileWork<Result>,
  workerCommand: string,
  flags: { readonly jobs?: number },
): AsyncGenerator<Result> {
  const size = Math.min(inputs.length, flags.jobs ?? jobsWorthStarting(inputs));
  const options = { size, script: __filename, argv: [workerCommand], workerData: flags };
  const results = size > 1 ? runShared(inputs, work, options) : runAlone(inputs, work);
  let doneCount = 0;
  const report = (): void => {
    if (inputs.length > 1 && doneCount < inputs.length)
      showProgress(`Reading file ${doneCount + 1} of ${inputs.length}`);
  };
  try {
    report();
    for await (const result of results) {
      yield result;
      doneCount++;
      report();
    }
  } finally {
    showProgress('');
  }
}
