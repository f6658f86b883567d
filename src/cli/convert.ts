import { basename } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../core/formats/text/phrases';
import { stemOf } from '../core/formats/writing/exportSource';
import { extensionOf, targetFor } from '../core/formats/writing/targets';
import { isFolder } from '../platform/nodeFiles';
import { exists } from '../platform/writeWhole';
import { chooseOutput } from './convert/chooseOutput';
import { copySkeletons } from './convert/copySkeletons';
import { checkExportFlags, exportOptions, TARGET_LIST } from './convert/exportFlags';
import type { ConvertFlags } from './convert/output';
import { factOptions, repairOptions } from './convert/repairFlags';
import { checkTrialFlags, trialOptions } from './convert/trialFlags';
import { refuseUnusedConvertFlags } from './convert/unusedFlags';
import { refuseToReplace, writeOutput } from './convert/writeOutput';
import { CommandError, EXIT } from './exit';
import { countOf, findingLine, findingsOf, withSkeleton } from './findings';
import { createLoader } from './inputs';
import { encodingOption, itemOption, skeletonOption } from './options';
import { printNotes } from './terminal';
import { refuseWindowsName } from './windowsArguments';

async function convertFile(input: string, output: string, flags: ConvertFlags): Promise<void> {
  const extension = extensionOf(output);
  if (flags.to && flags.to !== extension) {
    const message = `--to is for a folder, and ${input} is none; a file's format comes from the output's extension`;
    throw new CommandError(message, EXIT.usage);
  }
  const writer = chooseOutput(input, output, flags);
  checkExportFlags(flags, extension);
  checkTrialFlags(flags, extensionOf(input) === '.c3d');
  await refuseUnusedConvertFlags(flags, { path: input, isFolder: false }, extension);
  await refuseToReplace(input, output);
  if (!flags.force && (await exists(output)))
    throw new CommandError(`${output} exists; add --force to replace it`);

  const loaded = await (await createLoader(flags)).load(input);
  const findings = withSkeleton(loaded).flatMap(findingsOf);
  printNotes(findings.map(findingLine));
  await writeOutput(loaded, output, writer, flags);
  if (flags.removeSubjectDetails && stemOf(basename(output)) === stemOf(basename(input)))
    flags.note("the output has the input's file name, which may identify the subject");
  if (extension === '.amc' && loaded.skeleton)
    await copySkeletons([{ amc: output, asf: loaded.skeleton.file }]);
  const errors = countOf(findings, 'error');
  if (errors > 0)
    throw new CommandError(
      `wrote what could be read to ${output}; the input has ${counted(errors, 'error')}`,
    );
}

async function convert(input: string, output: string, given: Omit<ConvertFlags, 'note'>): Promise<void> {
  if (process.platform === 'win32') refuseWindowsName(output);
  if (extensionOf(output) === '.onnx' || (extensionOf(input) === '.pfnn' && !(await isFolder(input))))
    return (await import('./pfnn/convertModel')).convertModel(input, output, given);
  const flags: ConvertFlags = { ...given, note: (text) => printNotes([`mocap: ${text}`]) };
  if (!(await isFolder(input))) return convertFile(input, output, flags);
  const target = targetFor(flags.to ?? '');
  if (!target)
    throw new CommandError(`${input} is a folder; add --to with one of ${TARGET_LIST}`, EXIT.usage);
  checkExportFlags(flags, target.extension);
  await refuseUnusedConvertFlags(flags, { path: input, isFolder: true }, target.extension);
  const { convertFolder } = await import('./convert/convertFolder');
  return convertFolder(input, output, target, flags);
}

const EXAMPLES = `
Examples:
  mocap convert walk.bvh walk.glb
  mocap convert captures/ arrays/ --to npz --fps 30
  mocap convert trial.c3d emg.csv --table analog
  mocap convert trial.c3d clean.c3d --fill spline --longest-gap 10 --filter 6 --frames 100:400
  mocap convert 08_04.amc walk.json --skeleton 08.asf --rate 120 --frames 0:240
  mocap convert take.bvh cycle.bvh --frames 120:250 --fps 30 --in-place --loop
  mocap convert walker.pfnn walker.onnx`;

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('convert a motion file or a folder to another format, or write a repaired copy')
    .argument(
      '<in>',
      'a BVH, ASF, AMC, exponential-map, C3D, TRC, npy or npz file, a folder, or a trained model',
    )
    .argument('<out>', `a file that ends in ${TARGET_LIST}; a folder, with --to; or .onnx for a model`)
    .addOption(skeletonOption())
    .addOption(encodingOption())
    .addOption(itemOption())
    .addHelpText('after', EXAMPLES)
    .action(convert);
  for (const option of exportOptions()) command.addOption(option.helpGroup('The output:'));
  for (const option of factOptions()) command.addOption(option.helpGroup('Facts about the input:'));
  for (const option of repairOptions())
    command.addOption(option.helpGroup('Repairs, which apply in this order:'));
  for (const option of trialOptions())
    command.addOption(option.helpGroup('Edits to a C3D, which apply in this order and before --frames:'));
}
