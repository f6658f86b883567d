import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { Refusal } from '../../../src/core/model/refusal';
import { WorkerPool } from '../../../src/platform/workerPool';

const WORKER = `
import { Refusal } from './src/core/model/refusal';
import { serve } from './src/platform/workerCalls';
function shout(job) {
  if (job === 'refuse') throw new Refusal('needs-float', 'too large', { limit: 32767 });
  if (job === 'exit') process.exit(1);
  if (job === 'throw') throw new Error('thrown');
  if (job === 'spin') for (;;);
  if (job === 'grow') for (let chain; ; ) chain = globalThis.chain = { chain };
  return job.toUpperCase();
}
async function sum(next) {
  let total = 0;
  for (let value; (value = await next()); ) total += value;
  return total;
}
function poll(signal, onStart, onCleanup) {
  onStart();
  try { for (;;) signal.throwIfAborted(); } finally { onCleanup(); }
}
serve({ shout, sum, poll });`;

interface Functions {
  shout(job: string): string;
  sum(next: () => number | undefined): number;
  poll(signal: AbortSignal, onStart: () => void, onCleanup: () => void): void;
}

let scratch: string, pool: WorkerPool<Functions>;
function createPool(idleMilliseconds?: number): void {
  const resourceLimits = { maxOldGenerationSizeMb: 16, maxYoungGenerationSizeMb: 2 };
  pool = new WorkerPool({ script: join(scratch, 'worker.cjs'), size: 1, resourceLimits, idleMilliseconds });
}
const run = (job: string, options = {}) =>
  pool.run((worker) => worker.shout(job), options).catch((error: Error) => error.message);

beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), 'mocap-pool-'));
  buildSync({
    stdin: { contents: WORKER, resolveDir: process.cwd() },
    outfile: join(scratch, 'worker.cjs'),
    bundle: true,
    platform: 'node',
  });
});
afterEach(() => pool.dispose());
afterAll(() => rmSync(scratch, { recursive: true }));

it('a worker that ends, throws or runs out of memory costs one job', async () => {
  createPool();
  expect(await Promise.all(['a', 'exit', 'b', 'throw', 'grow', 'c'].map((job) => run(job)))).toEqual([
    'A',
    'the thread that read it ended',
    'B',
    'thrown',
    'it needs too much memory',
    'C',
  ]);
}, 30_000);

it('a refusal arrives with its class, code and data', async () => {
  createPool();
  const error = await pool.run((worker) => worker.shout('refuse')).catch((error: unknown) => error);
  expect(error).toBeInstanceOf(Refusal);
  expect(error).toMatchObject({ code: 'needs-float', message: 'too large', data: { limit: 32767 } });
});

it('a worker gets the results of callbacks', async () => {
  createPool();
  const values = [1, 20, 300];
  expect(await pool.run((worker) => worker.sum(() => values.pop()))).toBe(321);
});

it('a busy worker that is given the signal stops and cleans up', async () => {
  createPool();
  const cancellation = new AbortController();
  const cancel = () => cancellation.abort(new Error('cancelled'));
  const onCleanup = vi.fn();
  await expect(pool.run((worker) => worker.poll(cancellation.signal, cancel, onCleanup))).rejects.toThrow(
    'cancelled',
  );
  expect(onCleanup).toHaveBeenCalledOnce();
  expect(pool.workerCount).toBe(1);
});

it('a job with a grace may end by itself, and is ended if it does not', async () => {
  createPool();
  const outcomes = [];
  for (const [job, graceMilliseconds] of [
    ['a', 60_000],
    ['spin', 1],
  ] as const) {
    const cancellation = new AbortController();
    const running = run(job, { signal: cancellation.signal, graceMilliseconds });
    cancellation.abort(new Error('cancelled'));
    outcomes.push([await running, pool.workerCount]);
  }
  expect(outcomes).toEqual([
    ['A', 1],
    ['cancelled', 0],
  ]);
});

it('an urgent job goes before those that wait', async () => {
  createPool();
  const order: string[] = [];
  await Promise.all(
    [run('a'), run('b'), run('c', { isUrgent: true })].map(async (result) => order.push(await result)),
  );
  expect(order).toEqual(['A', 'C', 'B']);
});

it('an abort ends a job that never would, and idle workers end', async () => {
  createPool(1);
  const cancellation = new AbortController();
  const results = [
    run('a'),
    ...['spin', 'b'].map((job) => run(job, { signal: cancellation.signal })),
    run('c'),
  ];
  await results[0];
  cancellation.abort(new Error('cancelled'));
  expect(await Promise.all(results)).toEqual(['A', 'cancelled', 'cancelled', 'C']);
  await vi.waitFor(() => expect(pool.workerCount).toBe(0), { timeout: 10_000 });
}, 30_000);
