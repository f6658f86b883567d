// Folders of generated clips of 0.4 MB: `mocap check`, and the library's scan.
import { linkSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isClipName } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { walkFolder } from '../../src/platform/walkFolder';
import { WorkerPool } from '../../src/platform/workerPool';
import { walkBvh } from './inputs';
import { CLI, nowSeconds, report, runNode } from './measure';

const CLIPS_PER_SUBFOLDER = 100;
const FIRST_ROWS = 2;
const SCAN_WORKERS = 2;

/** Hard links spare the disk. To the product each is a file of its own, and is read in full. */
function folderOf(clipCount: number): string {
  const clip = walkBvh(0.4);
  const folder = join(dirname(clip), `clips-${clipCount}`);
  for (let index = 0; index < clipCount; index++) {
    const subfolder = join(folder, `subject-${Math.floor(index / CLIPS_PER_SUBFOLDER)}`);
    mkdirSync(subfolder, { recursive: true });
    linkSync(clip, join(subfolder, `take-${index}.bvh`));
  }
  return folder;
}

/** The walk, pool and jobs of the editor's `FolderScanner`, from before a thread exists to the last row. */
async function scan(folder: string): Promise<Record<string, number>> {
  const start = nowSeconds();
  const arrivals: number[] = [];
  const pool = new WorkerPool({
    script: join(dirname(CLI), 'worker.js'),
    size: SCAN_WORKERS,
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  });
  pool.warmUp();
  const pass = async (wanted: 'listing' | 'row'): Promise<number> => {
    const found = walkFolder(nodeFiles, folder, isClipName);
    const lane = async (): Promise<void> => {
      for await (const { file: path } of found) {
        const job = { wanted, rowPath: path, file: { path }, isCandidate: true, overrides: {} };
        const { row } = await pool.run((worker) => worker.scanFile(job));
        if (!row.clip) throw new Error(`${path}: ${row.failure}`);
        arrivals.push(nowSeconds() - start);
      }
    };
    await Promise.all(Array.from({ length: 2 * SCAN_WORKERS }, lane));
    return arrivals.at(-1);
  };
  const [listedSeconds, seconds] = [await pass('listing'), await pass('row')];
  pool.dispose();
  const mebibytes = process.resourceUsage().maxRSS / 1024;
  return { firstSeconds: arrivals[FIRST_ROWS - 1], listedSeconds, seconds, mebibytes };
}

const beside = (first: number, second: number, unit: string): string =>
  `${first.toPrecision(3)} beside ${second.toPrecision(3)} ${unit}`;
const [few, many] = [folderOf(200), folderOf(2000)];

// Whole processes.
const [small, one] = [few, many].map((folder) => runNode([CLI, 'check', folder, '--jobs', '1'], 2));
report(
  'Ten times the files, time',
  one.seconds / small.seconds,
  { atMost: 12 },
  beside(one.seconds, small.seconds, 's'),
);
report(
  'Ten times the files, memory',
  one.mebibytes / small.mebibytes,
  { atMost: 10 },
  beside(one.mebibytes, small.mebibytes, 'MiB'),
);

// The peak memory of this process and its threads after 200 clips, and after 2,000 more. The allowance is for
// garbage: keeping the clips would take over ten times as much.
const [short, long] = [await scan(few), await scan(many)];
report(
  'Library scan, seconds to the first rows',
  long.firstSeconds,
  { atMost: 0.3 },
  `all are listed in ${long.listedSeconds.toPrecision(3)} s, and measured in ${long.seconds.toPrecision(3)} s`,
);
report(
  'Library scan of ten times the clips, memory',
  long.mebibytes / short.mebibytes,
  { atMost: 1.5 },
  beside(long.mebibytes, short.mebibytes, 'MiB'),
);
