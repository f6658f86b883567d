import type { Command } from 'commander';
import { counted } from '../core/formats/text/phrases';
import type { ClipRow } from '../core/audit/clipRow';
import {
  assumedDurationText,
  type Audit,
  durationText,
  type Outlier,
  summarizeAudit,
} from '../core/audit/summarizeAudit';
import { toDigits } from '../core/model/arithmetic';
import { createSkeletonSearch } from '../platform/clipLoader';
import { nodeFiles } from '../platform/nodeFiles';
import { failedScan, runScanJob } from '../app/scanJob';
import { EXIT } from './exit';
import { clipTitle, createOpener, findInputs } from './inputs';
import { addWorkerCommand, type FileWork, workThrough } from './jobs';
import { overridesOf, type ReadFlags } from './options';
import { print, printNotes, table } from './terminal';

export interface AuditFlags extends ReadFlags {
  readonly jobs?: number;
  readonly json?: boolean;
}

const WORKER_COMMAND = 'info-worker';
const MAX_NAMED_FILES = 10;
const HEADINGS = 'Format Frames Seconds Rate Joints Group Height Errors Warnings File'.split(' ');

function measuring({
  skeleton: named,
  encoding,
  item,
  rate,
  layout,
}: AuditFlags): FileWork<ClipRow | undefined> {
  const searchSkeleton = createSkeletonSearch(nodeFiles);
  return {
    async run(path) {
      const skeleton = named ?? (await searchSkeleton(path));
      const { row } = await runScanJob({
        wanted: 'row',
        rowPath: path,
        file: { path },
        skeleton: skeleton === undefined ? undefined : { path: skeleton },
        encoding,
        item,
        overrides: overridesOf({ rate, layout }),
      });
      return row;
    },
    failed: (path, failure) => failedScan(path, failure, 'syscall' in failure ? 'folder' : undefined).row,
  };
}

function tableLines(rows: readonly ClipRow[], { groups }: Audit): string[] {
  const names = new Map<string | undefined, string>(groups.map(({ key, name }) => [key, name]));
  const marked = (source: string): string => (source === 'assumed' ? '~' : '');
  const cellsOf = ({ path, format, clip, errorCount, warningCount }: ClipRow): string[] => {
    const timed = clip?.frameCount ? clip : undefined;
    const isStandIn = clip?.motion?.assumed.includes('body');
    const cells = [
      format.toUpperCase(),
      clip?.frameCount,
      timed && marked(timed.frameRate.source) + timed.durationSeconds.toFixed(2),
      timed && marked(timed.frameRate.source) + toDigits(timed.frameRate.value, 5),
      clip?.jointCount,
      names.get(clip?.skeletonKey),
      clip?.height &&
        clip.unit &&
        `${isStandIn ? '~' : marked(clip.unit.source)}${(clip.height * clip.unit.value.metres).toFixed(2)} m`,
    ];
    return [...cells, errorCount, warningCount, clipTitle(path, clip?.item)].map((cell) =>
      String(cell ?? '-'),
    );
  };
  const cells = [HEADINGS, ...rows.map(cellsOf)];
  const lines = table(cells, (column) => column > 0 && column < HEADINGS.length - 1);
  const hasGuess = cells.some((row) => row.slice(0, -1).some((cell) => cell.startsWith('~')));
  return hasGuess ? [...lines, '~ rests on an assumed rate, unit or body'] : lines;
}

function outlierLines({ message, paths, sets }: Outlier): string[] {
  const items = sets?.map((set) => set.join(' = ')) ?? paths;
  const rest = items.length - MAX_NAMED_FILES;
  return [
    message,
    ...items.slice(0, MAX_NAMED_FILES).map((item) => `  ${item}`),
    ...(rest > 0 ? [`  and ${rest} more; --audit --json lists all`] : []),
  ];
}

function summaryLines(audit: Audit): string[] {
  const { fileCount, clipCount, totalSeconds, errorCount, warningCount, standouts } = audit;
  return [
    `${counted(clipCount, 'clip')} in ${counted(fileCount, 'file')}: ${durationText(totalSeconds)}${assumedDurationText(audit)}`,
    `${counted(audit.groups.length, 'skeleton group')}, ${counted(errorCount, 'error')}, ${counted(warningCount, 'warning')}`,
    '',
    ...(standouts.length > 0 ? standouts.flatMap(outlierLines) : ['Nothing stands out.']),
  ];
}

/** `mocap info` for a folder: a row for each file, then the totals and what stands out. */
export async function audit(paths: readonly string[], flags: AuditFlags): Promise<void> {
  // It refuses a --skeleton that cannot be read.
  await createOpener(flags);
  const inputs = await findInputs(paths, flags);
  const rows: ClipRow[] = [];
  for await (const row of workThrough(inputs, measuring(flags), WORKER_COMMAND, flags))
    if (row) rows.push(row);
  const summary = summarizeAudit(rows);
  const failed = rows.filter(({ clip }) => !clip);
  printNotes(failed.map(({ path, failure }) => `${path}: ${failure}`));
  if (failed.length > 0) process.exitCode = EXIT.failure;
  if (flags.json) await print(JSON.stringify({ ...summary, rows }, undefined, 2).split('\n'));
  else if (rows.length > 0) await print([...tableLines(rows, summary), '', ...summaryLines(summary)]);
}

export function addAuditWorker(program: Command): void {
  addWorkerCommand(program, WORKER_COMMAND, measuring);
}
