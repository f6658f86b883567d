// Stands in for platform/node/threads: the same threads, on a worker that is built here, as tests have no dist/.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { buildTargets } from '../../../esbuild.js';
import type * as Threads from '../../../src/platform/node/threads';

const threads = await vi.importActual<typeof Threads>('../../../src/platform/node/threads');
const outdir = mkdtempSync(join(tmpdir(), 'mocap-worker-'));
await buildTargets(['worker'], { outdir });
afterAll(() => rmSync(outdir, { recursive: true }));

export const { coreCount, createPostedBuffer, parentThread } = threads;
export const startThread: typeof threads.startThread = (listener, options) =>
  threads.startThread(listener, { ...options, script: join(outdir, 'worker.js') });
