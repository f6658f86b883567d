import { coreCount } from './node/threads';
import type { ScanJob, ScanResult } from './scanJob';
import { WorkerPool } from './workerPool';

/** A core stays free for the editor. With at least two workers, one long file does not hold up the rest. */
export const SCAN_WORKERS = Math.max(2, Math.min(4, coreCount() - 1));

/** Half of what V8 would let a clip's garbage fill. With less, it collects so often that a scan slows. */
const YOUNG_GENERATION_MEGABYTES = 24;

export type ScanPool = WorkerPool<ScanJob, ScanResult>;

export function createScanPool(script: string): ScanPool {
  const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES };
  return new WorkerPool({ script, size: SCAN_WORKERS, workerOptions: { resourceLimits } });
}
