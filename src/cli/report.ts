import type { Command } from 'commander';
import { counted } from '../core/formats/text/phrases';
import { gaitReport, poolingWarnings, trialKey } from '../core/report/gaitReport';
import { TrialGroup } from '../core/report/trialGroup';
import type { FoundFile } from '../platform/walkFolder';
import { CommandError, usageError } from './exit';
import { checkOutput, type ForceFlag, requireExtension, writeChunks } from './outputs';
import { print, printNotes } from './terminal';
import {
  checkTrialFlags,
  cycleReader,
  eachTrial,
  findTrials,
  type TrialFlags,
  trialOptions,
} from './trialInputs';

interface ReportFlags extends TrialFlags, ForceFlag {
  readonly out: string;
  readonly compare?: readonly string[];
  readonly norms?: readonly string[];
  readonly title?: string;
  readonly label?: string;
  readonly compareLabel?: string;
  readonly subjectDetails?: boolean;
}

async function groupOf(
  inputs: readonly FoundFile<string>[],
  flags: TrialFlags,
  label?: string,
): Promise<TrialGroup> {
  const group = new TrialGroup(label);
  const read = cycleReader(flags);
  const paths = new Map(inputs.map(({ file, path }) => [file, path]));
  const failedCount = await eachTrial(inputs, flags, async (file, clip) => {
    const reason = group.add(await read(file, clip), paths.get(file));
    if (reason) printNotes([`mocap: passed over ${file}. ${reason}`]);
  });
  // A report that lacks a trial, or holds a stride that was to be left out, could be handed on unnoticed.
  if (failedCount > 0)
    throw new CommandError(`no report was written, as ${counted(failedCount, 'file')} failed`);
  return group;
}

async function report(paths: string[], flags: ReportFlags): Promise<void> {
  if (!/\.htm$/i.test(flags.out)) requireExtension(flags.out, '.html');
  if (flags.compareLabel !== undefined && !flags.compare)
    throw usageError('--compare-label has no effect without --compare');
  await checkOutput(flags.out, flags);
  const [own, others, reference] = [
    await findTrials(paths, flags),
    flags.compare && (await findTrials(flags.compare, flags)),
    flags.norms && (await findTrials(flags.norms, flags)),
  ];
  const files = [own, others ?? [], reference ?? []].flat().map(({ file }) => file);
  checkTrialFlags(files, flags);
  // Trials are often kept private by their folder's mode alone.
  const sources = [...new Set([files, paths, flags.compare ?? [], flags.norms ?? []].flat())];
  // What is said of the subject holds for no other person, and a weight need not last to another session.
  const main = await groupOf(own, flags, flags.label);
  const compared = others && (await groupOf(others, { ...flags, bodyMass: undefined }, flags.compareLabel));
  const norms =
    reference && (await groupOf(reference, { ...flags, bodyMass: undefined, subject: undefined }));
  const groups = { main, compared, norms };
  await writeChunks(flags.out, [gaitReport(groups, flags)], { ...flags, sources });
  printNotes(poolingWarnings(groups).map((warning) => `mocap: ${warning}`));
  await print([...trialKey(groups), `Wrote ${flags.out}`]);
}

const EXAMPLES = `
Examples:
  mocap report samples/walk.c3d --out walk.html
  mocap report samples/walk.c3d --label Before --compare samples/walks --compare-label After --out change.html`;

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('write a gait report: one HTML page of stride parameters, angles, forces and EMG')
    .argument('<path...>', 'trials, or folders of them, whose strides are pooled')
    .requiredOption('--out <file>', 'the .html to write')
    .option('--compare <path...>', 'a second group, shown side by side')
    .option('--norms <path...>', "the lab's reference trials, shown as a grey band")
    .option('--title <text>', "the page's heading")
    .option('--label <text>', "the first group's name")
    .option('--compare-label <text>', "the second group's name")
    .option('--subject-details', "show the files' and subjects' names, body mass and the files' EMG labels")
    .option('--force', 'replace an existing output')
    .addHelpText('after', EXAMPLES)
    .action(report);
  for (const option of trialOptions()) command.addOption(option);
}
