import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { isMainThread, workerData } from 'node:worker_threads';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { FoundFile } from '../platform/walkFolder';
import { serveJobs, WorkerPool } from '../platform/workerPool';
import { showProgress } from './terminal';

/** What a command does with each file. Results are plain data, as they may come from another thread. */
export interface FileWork<Result> {
  run(file: string): Promise<Result>;
  failed(file: string, failure: Error): Result | Promise<Result>;
}

const MOST_JOBS = 64;
const MOST_DEFAULT_JOBS = 8;
/** A thread has to load and compile the readers, which less work than this does not repay. */
const BYTES_PER_JOB = 32 * 2 ** 20;
/** Opening a file costs about as much as reading this many bytes of it. */
const BYTES_PER_FILE = 32 * 2 ** 10;
/** Files travel in batches to spare messages. Each is a share of what is left, so the threads still end together. */
const MOST_BATCH_FILES = 32;
const BATCHES_LEFT_PER_JOB = 16;

export function jobsOption(): Option {
  return new Option(
    '-j, --jobs <n>',
    'how many files to read at once (default: by the cores and the work)',
  ).argParser((text) => {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > MOST_JOBS)
      throw new InvalidArgumentError(`Expected a whole number from 1 to ${MOST_JOBS}.`);
    return Number(text);
  });
}

async function jobsWorthStarting(inputs: readonly FoundFile<string>[]): Promise<number> {
  const most = Math.min(availableParallelism(), MOST_DEFAULT_JOBS);
  let bytes = inputs.length * BYTES_PER_FILE;
  for (const { file } of inputs) {
    if (bytes >= most * BYTES_PER_JOB) break;
    bytes += (await stat(file).catch(() => undefined))?.size ?? 0;
  }
  return Math.min(most, Math.floor(bytes / BYTES_PER_JOB));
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
    serveJobs(async (files: string[]) => {
      const results: Result[] = [];
      for (const file of files) results.push(await work.run(file));
      return results;
    });
  });
}

/** Each input's result, in the inputs' order however many threads share the work. */
export async function* workThrough<Result>(
  inputs: readonly FoundFile<string>[],
  work: FileWork<Result>,
  workerCommand: string,
  flags: { readonly jobs?: number },
): AsyncGenerator<Result> {
  const size = Math.min(inputs.length, flags.jobs ?? (await jobsWorthStarting(inputs)));
  const workerOptions = { argv: [workerCommand], workerData: flags };
  const pool =
    size > 1 ? new WorkerPool<string[], Result[]>({ script: __filename, size, workerOptions }) : undefined;
  const resultOf = async ({ file, failure }: FoundFile<string>): Promise<Result> =>
    failure
      ? work.failed(file, failure)
      : (pool?.run(() => [file]).then(([result]) => result) ?? work.run(file)).catch((error: Error) =>
          work.failed(file, error),
        );
  const started: Promise<Result>[] = [];
  while (pool && started.length < inputs.length) {
    const first = started.length;
    const share = Math.ceil((inputs.length - first) / (size * BATCHES_LEFT_PER_JOB));
    const batch = inputs.slice(first, first + Math.min(MOST_BATCH_FILES, share));
    const isShared = batch.length > 1 && !batch.some(({ failure }) => failure);
    const shared = isShared ? pool.run(() => batch.map(({ file }) => file)) : undefined;
    // If a batch ends its thread, each file is read alone, so that just the one at fault fails.
    batch.forEach((input, index) =>
      started.push(
        shared?.then(
          (results) => results[index],
          () => resultOf(input),
        ) ?? resultOf(input),
      ),
    );
  }
  try {
    for (const [index, input] of inputs.entries()) {
      if (inputs.length > 1) showProgress(`Reading file ${index + 1} of ${inputs.length}`);
      yield await (started.at(index) ?? resultOf(input));
    }
  } finally {
    pool?.dispose();
    showProgress('');
  }
}
