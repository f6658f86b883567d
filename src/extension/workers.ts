import { WorkerPool } from '../platform/workerPool';
import type { WorkerFunctions } from './worker/functions';

/** For the commands. With two workers, an edit does not wait for an export. A scan or a training has a pool of its own. */
export const workers = new WorkerPool<WorkerFunctions>({ size: 2 });

/** For files that can hold a character or Python's arrays. They wait long enough for the user to choose another take. */
export const readers = new WorkerPool<WorkerFunctions>({ size: 2, idleMilliseconds: 20_000 });
