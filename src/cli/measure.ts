import { type Command, Option } from 'commander';
import { fileProblem, withSidecar } from '../app/check';
import { measureClip } from '../app/measure';
import { type OpenedFile, requireClip } from '../app/open';
import { scan } from '../app/scan';
import type { MeasureOptions } from '../core/analysis/measures/definitions';
import { isSidecar, readerFor } from '../core/formats';
import type { Clip } from '../core/model/clip';
import { blockingFiles, HeldFile } from '../platform/blockingFiles';
import { reasonOf } from '../platform/reasonOf';
import { CommandError, EXIT } from './exit';
import { createOpener, notePassedOver, problemLine, rootsOf } from './inputs';
import { addWorkerCommand, type FileWork, jobsOption, workThrough } from './jobs';
import { DEFINITIONS, measureTable } from './measureTable';
import {
  encodingOption,
  factOptions,
  ITEM,
  ITEM_HELP,
  layoutOption,
  numberWithin,
  type ReadFlags,
  skeletonOption,
  termOption,
} from './options';
import { TablePrinter } from './streamedTable';
import { printNotes } from './terminal';

interface MeasureFlags extends ReadFlags, MeasureOptions {
  readonly jobs?: number;
  readonly json?: boolean;
  readonly csv?: boolean;
  /** The arguments. A file among them is measured whatever it holds. */
  readonly paths: readonly string[];
}

/** With neither clips nor errors, the file was passed over. */
interface MeasuredFile {
  readonly file: string;
  /** Each one's lines of the table. */
  readonly clips: readonly string[][];
  readonly errors: readonly string[];
}

const WORKER_COMMAND = 'measure-worker';
/** Lines are printed this many at a time, as a write for each would cost more than measuring a short clip. */
const PRINTED_LINES = 64;
const MAX_FLOOR_METRES = 10_000;

function errorsOf(opened: OpenedFile<string>): string[] {
  return withSidecar(opened).flatMap(({ file, problems }) =>
    problems
      .filter(({ severity }) => severity === 'error')
      .map((each) => problemLine(fileProblem(file, each))),
  );
}

async function measuring(flags: MeasureFlags): Promise<FileWork<MeasuredFile>> {
  const held = new HeldFile();
  const opener = await createOpener(flags, false, held.files);
  const named = new Set(flags.paths);
  const table = measureTable(flags);
  const measured = (file: string, clip: Clip): { lines: string[]; isFigure: boolean } => {
    const result = measureClip(file, clip, flags);
    const hasBones = clip.kind === 'skeleton' || clip.body !== undefined;
    return { lines: table.lines(result), isFigure: hasBones && result.measures.skatingRatio !== null };
  };
  return {
    async run(file) {
      const passedOver = { file, clips: [], errors: [] };
      // A probe costs as much as opening a small file, whose bones and feet then show that it would pass.
      const isProbedLast = held.hold(file) && !named.has(file);
      if (!isProbedLast && !named.has(file) && !(await opener.accepts(file))) return passedOver;
      const opened = await opener.open(file);
      const first = opened.clip && measured(file, opened.clip);
      if (isProbedLast && !first?.isFigure && !(await opener.accepts(file))) return passedOver;
      if (opened.failure) throw opened.failure;
      const { clip, problems } = requireClip(opened);
      const normalised = problems.find(({ code }) => code === 'array-normalised');
      if (normalised) throw new Error(normalised.message);
      const clips = first ? [first.lines] : [];
      const errors = errorsOf(opened);
      for (let item = 1; flags.item === undefined && item < (clip.item?.count ?? 1); item++) {
        const next = await opener.open(file, { item });
        if (next.failure) throw next.failure;
        if (next.clip) clips.push(measured(file, next.clip).lines);
        errors.push(...errorsOf(next).filter((error) => !errors.includes(error)));
      }
      return { file, clips, errors };
    },
    failed: (file, failure) => ({ file, clips: [], errors: [`${file}: ${reasonOf(failure)}`] }),
  };
}

/** By its name alone: what a file holds shows when it is measured. A skeleton has no motion. */
function mayHoldClip(file: string): Promise<boolean> {
  return Promise.resolve(readerFor(file) !== undefined && !isSidecar(readerFor(file)));
}

async function measure(paths: string[], given: Omit<MeasureFlags, 'paths'>): Promise<void> {
  const flags = { ...given, paths };
  const work = await measuring(flags);
  const scanned = await scan(blockingFiles, await rootsOf(paths), { holdsClip: mayHoldClip });
  const printer = new TablePrinter(measureTable(flags), PRINTED_LINES);
  const unrecognized = [...scanned.unrecognized];
  for await (const { file, clips, errors } of workThrough(scanned.found, work, WORKER_COMMAND, flags)) {
    if (errors.length > 0) {
      printNotes(errors);
      process.exitCode = EXIT.failure;
    } else if (clips.length === 0) unrecognized.push(file);
    for (const lines of clips) await printer.add(lines);
  }
  const { clipCount } = printer;
  if (clipCount > 0 || flags.json) await printer.end();
  if (flags.csv && clipCount > 0) printNotes(DEFINITIONS);
  notePassedOver(unrecognized, scanned.otherCount);
  if (clipCount === 0) throw new CommandError(`found no motion to measure in ${paths.join(', ')}`);
}

export function addMeasure(program: Command): void {
  const command = program
    .command('measure')
    .description('measure the skating, jerk, floor penetration and floating of each clip')
    .argument('<path...>', 'motion files, or folders to search')
    .option('--json', 'print an array, with an object for each clip')
    .addOption(new Option('--csv', 'print a row for each clip').conflicts('json'))
    .addOption(
      termOption(
        '--floor-height <metres>',
        "the floor's height (default: 0, or that of the force plates)",
        numberWithin(-MAX_FLOOR_METRES, MAX_FLOOR_METRES),
      ),
    )
    .addOption(termOption('--item <item>', `${ITEM_HELP} (default: all)`, ITEM))
    .addOption(layoutOption())
    .addOption(skeletonOption())
    .addOption(encodingOption())
    .addOption(jobsOption())
    .addHelpText('after', '\nExamples:\n  mocap measure samples/walk.bvh\n  mocap measure outputs/ --csv')
    .action(measure);
  for (const option of factOptions()) command.addOption(option);
  addWorkerCommand(program, WORKER_COMMAND, measuring);
}
