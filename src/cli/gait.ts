import { type Command, Option } from 'commander';
import { gaitRecord, type MeasuredGait, measureGait } from '../app/gait';
import { cycleRows, CYCLES_CSV_HEAD } from '../core/analysis/cycles/cyclesCsv';
import { clipFault } from '../core/analysis/gait/findGait';
import type { Clip } from '../core/model/clip';
import { isRefusal } from '../core/model/refusal';
import { isFolder } from '../platform/nodeFiles';
import type { FoundFile } from '../platform/walkFolder';
import { CommandError, usageError } from './exit';
import { gaitTable } from './gaitTable';
import { gaitLines } from './gaitText';
import { loadClip } from './inputs';
import { TablePrinter } from './streamedTable';
import { print, printNotes } from './terminal';
import {
  checkTrialFlags,
  cycleReader,
  eachTrial,
  feetOf,
  findTrials,
  readFlagsOf,
  stridesLeftOut,
  type TrialFlags,
  trialOptions,
} from './trialInputs';

interface GaitFlags extends TrialFlags {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly cycles?: boolean;
}

function measured(file: string, clip: Clip, flags: GaitFlags): MeasuredGait {
  const feet = feetOf(clip, flags);
  try {
    const result = measureGait(file, clip, { ...flags, feet, leaveOut: stridesLeftOut(file, flags) });
    if (!result.reason || feet || clipFault(clip, result.placement)) return result;
    return { ...result, reason: `${result.reason} Name them with --left and --right.` };
  } catch (error) {
    if (!isRefusal(error, 'needs-subject')) throw error;
    throw usageError('--leave-out needs --subject, as the trial has several');
  }
}

async function printOne(file: string, flags: GaitFlags): Promise<void> {
  checkTrialFlags([file], flags);
  const result = measured(file, await loadClip(file, readFlagsOf(flags), 'found no motion'), flags);
  if (result.reason) throw new CommandError(`cannot find the gait in ${file}. ${result.reason}`);
  await print(flags.json ? JSON.stringify(gaitRecord(result), undefined, 2).split('\n') : gaitLines(result));
}

async function checkedTrials(paths: readonly string[], flags: GaitFlags): Promise<FoundFile<string>[]> {
  const inputs = await findTrials(paths, flags);
  checkTrialFlags(
    inputs.map(({ file }) => file),
    flags,
  );
  return inputs;
}

async function printTable(paths: readonly string[], flags: GaitFlags): Promise<void> {
  const inputs = await checkedTrials(paths, flags);
  const table = gaitTable(flags);
  const printer = new TablePrinter(table);
  let hasFeet = false;
  await eachTrial(inputs, flags, (file, clip) => {
    const result = measured(file, clip, flags);
    hasFeet ||= result.subjects.length > 0;
    return printer.add(table.lines(result));
  });
  await printer.end();
  if (!hasFeet) throw new CommandError(`found no gait in ${paths.join(', ')}`);
}

async function printCycles(paths: readonly string[], flags: GaitFlags): Promise<void> {
  const inputs = await checkedTrials(paths, flags);
  const read = cycleReader(flags);
  let isEmpty = true;
  await eachTrial(inputs, flags, async (file, clip) => {
    const cycles = await read(file, clip);
    printNotes([cycles.caveat ?? [], cycles.notes].flat().map((note) => `mocap: ${file}: ${note}`));
    const rows = cycleRows(file, cycles);
    if (rows.length === 0) return;
    await print([...(isEmpty ? [CYCLES_CSV_HEAD] : []), ...rows].map((row) => row.slice(0, -1)));
    isEmpty = false;
  });
  if (isEmpty)
    throw new CommandError(
      `found no curves over a whole stride in ${paths.join(', ')}; --channel names others`,
    );
}

async function gait(paths: string[], flags: GaitFlags): Promise<void> {
  if (flags.cycles) return printCycles(paths, flags);
  const idle =
    (flags.channel && '--channel') ?? (flags.bodyMass && '--body-mass') ?? (flags.newtons && '--newtons');
  if (idle) throw usageError(`${idle} has no effect without --cycles`);
  const isOne = paths.length === 1 && !flags.csv && !(await isFolder(paths[0]));
  return isOne ? printOne(paths[0], flags) : printTable(paths, flags);
}

const EXAMPLES = `
Examples:
  mocap gait walk.bvh
  mocap gait trial.c3d --left LHEE,LTOE --right RHEE,RTOE --json
  mocap gait samples/walks --csv
  mocap gait samples/walk.c3d --cycles --leave-out L1`;

export function addGait(program: Command): void {
  const command = program
    .command('gait')
    .description('find strikes and toe-offs, and measure strides, steps, support, symmetry and foot slide')
    .argument('<path...>', 'a clip in any format; or several, or folders, for one table')
    .option('--json', 'print an object, or for several clips an array')
    .addOption(new Option('--csv', 'print a row of stride parameters for each trial').conflicts('json'))
    .addOption(new Option('--cycles', 'print curves over the gait cycle, as CSV').conflicts(['json', 'csv']))
    .option(
      '--channel <name>',
      'with --cycles, add a point, joint or analog channel; can be repeated',
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .addHelpText('after', EXAMPLES)
    .action(gait);
  for (const option of trialOptions()) command.addOption(option);
}
