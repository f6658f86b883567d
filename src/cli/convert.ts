import type { Command } from 'commander';
import { exists, isSameFile, writeWhole } from '../platform/writeWhole';
import { c3dOutput, isC3dName } from './convert/c3dOutput';
import { jsonOutput } from './convert/jsonOutput';
import type { ConvertFlags, Output } from './convert/output';
import { patchedTextOutput } from './convert/patchedTextOutput';
import { factOptions, repairOptions } from './convert/repairFlags';
import { checkTrialFlags, trialOptions } from './convert/trialFlags';
import { CommandError, EXIT, reasonOf } from './exit';
import { countOf, findingLine, findingsOf, withSkeleton } from './findings';
import { createLoader, lacksItem } from './inputs';
import { encodingOption, itemOption, skeletonOption } from './options';
import { counted, tell } from './terminal';

/** The first that writes the output's extension for this input is used. */
const OUTPUTS: readonly Output[] = [patchedTextOutput, c3dOutput, jsonOutput];

function chooseOutput(input: string, output: string): Output {
  const extensions = OUTPUTS.map((candidate) => candidate.extensionFor(input));
  const index = extensions.findIndex((extension) => extension && output.toLowerCase().endsWith(extension));
  if (index >= 0) return OUTPUTS[index];
  const expected = [...new Set(extensions.filter(Boolean))].join(' or ');
  throw new CommandError(
    `cannot tell how to write ${output}: expected a name that ends in ${expected}`,
    EXIT.usage,
  );
}

async function refuseToReplace(source: string | undefined, output: string): Promise<void> {
  if (source === undefined || !(await isSameFile(source, output))) return;
  throw new CommandError(`${output} is the input ${source}; choose another output`, EXIT.usage);
}

async function convert(input: string, output: string, flags: ConvertFlags): Promise<void> {
  const writer = chooseOutput(input, output);
  checkTrialFlags(flags, isC3dName(input));
  await refuseToReplace(input, output);
  if (!flags.force && (await exists(output)))
    throw new CommandError(`${output} exists; add --force to replace it`);

  const loaded = await (await createLoader(flags)).load(input);
  await refuseToReplace(loaded.skeleton?.file, output);
  const findings = withSkeleton(loaded).flatMap(findingsOf);
  tell(findings.map(findingLine));
  const { clip } = loaded;
  if (!clip) throw new CommandError(`nothing in ${input} could be read, so ${output} was not written`);
  if (lacksItem(loaded))
    throw new CommandError(`${input} has no item ${flags.item}, so ${output} was not written`);
  if (clip.kind === 'markers' && clip.item && flags.item === undefined)
    tell([`mocap: ${input} holds ${clip.item.count} clips and this is item 0; --item chooses another`]);

  const pieces = await writer.render({ ...loaded, clip }, flags);
  await writeWhole(output, pieces, { overwrite: flags.force === true }).catch((error: unknown) => {
    throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
  });
  const errors = countOf(findings, 'error');
  if (errors > 0)
    throw new CommandError(
      `wrote what could be read to ${output}; the input has ${counted(errors, 'error')}`,
    );
}

const EXAMPLES = `
Examples:
  mocap convert trial.c3d trial.json
  mocap convert trial.c3d clean.c3d --fill spline --longest-gap 10 --filter 6 --frames 100:400
  mocap convert 08_04.amc walk.json --skeleton 08.asf --rate 120 --frames 0:240
  mocap convert take.bvh cycle.bvh --frames 120:250 --fps 30 --in-place --loop`;

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('write a repaired copy of a motion file, or its world positions as JSON')
    .argument('<in>', 'a BVH, ASF, AMC, exponential-map, C3D, npy or npz file')
    .argument('<out>', "a .json file, or a file in the input's format")
    .addOption(skeletonOption())
    .addOption(encodingOption())
    .addOption(itemOption())
    .option('--force', 'replace the output if it exists')
    .addHelpText('after', EXAMPLES)
    .action(convert);
  for (const option of factOptions()) command.addOption(option.helpGroup('Facts about the input:'));
  for (const option of repairOptions())
    command.addOption(option.helpGroup('Repairs, which apply in this order:'));
  for (const option of trialOptions())
    command.addOption(option.helpGroup('Edits to a C3D, which apply in this order and before --frames:'));
}
