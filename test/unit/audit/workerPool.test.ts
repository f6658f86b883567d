import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { WorkerPool } from '../../../src/platform/workerPool';

const WORKER = `
import { serveJobs } from './src/platform/workerPool';
serveJobs(async (job) => {
  if (job === 'exit') process.exit(1);
  if (job === 'throw') throw new Error('thrown');
  if (job === 'spin') for (;;);
  if (job === 'grow') for (let chain; ; ) chain = globalThis.chain = { chain };
  return job.toUpperCase();
});`;

let scratch: string, pool: WorkerPool<string, string>;
function createPool(idleMilliseconds?: number): void {
  const workerOptions = { resourceLimits: { maxOldGenerationSizeMb: 16, maxYoungGenerationSizeMb: 2 } };
  pool = new WorkerPool({ script: join(scratch, 'worker.cjs'), size: 1, workerOptions, idleMilliseconds });
}
const run = (job: string, options = {}) =>
  pool.run(() => job, options).catch((error: Error) => error.message);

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
