import { type Command, Option } from 'commander';
import { joinSources } from '../app/join';
import { type OpenedFile, requireClip } from '../app/open';
import { isSidecar, readerFor } from '../core/formats';
import { counted } from '../core/formats/text/phrases';
import { BLEND_SECONDS, DEFAULT_BLEND_SECONDS } from '../core/operations/cleanup/join';
import { missingItemOf } from '../platform/clipLoader';
import { isFolder } from '../platform/nodeFiles';
import { convertMotion } from './convert';
import { type ConvertFlags, OUTPUT_EXTENSIONS } from './convertFlags';
import { CommandError, usageError } from './exit';
import { createOpener, noteFirstItem, printErrors, scanTrials } from './inputs';
import { factOptions, readOptions, termOption } from './options';

interface JoinFlags extends ConvertFlags {
  readonly out: string;
  readonly blend?: number;
}

/** In the order given, repeats included. A folder's clips come by name, without the skeleton files that serve them. */
async function filesOf(paths: readonly string[], flags: ConvertFlags): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) {
    if (!(await isFolder(path))) files.push(path);
    else
      for (const { file } of await scanTrials([path], flags))
        if (!isSidecar(readerFor(file))) files.push(file);
  }
  return files;
}

async function join(paths: string[], { out, blend, ...flags }: JoinFlags): Promise<void> {
  const files = await filesOf(paths, flags);
  const opened: OpenedFile<string>[] = [];
  const [withSkin, plain] = [await createOpener(flags, true), await createOpener(flags)];
  let errorCount = 0;
  for (const file of files) {
    const each = await (opened.length === 0 ? withSkin : plain).open(file);
    // Converting lists the first file's problems.
    if (opened.length > 0 || !each.clip) errorCount += printErrors(each);
    if (missingItemOf(each.problems)) throw new CommandError(`${file} has no item ${flags.item}`);
    if (!each.clip) throw new CommandError(`nothing in ${file} could be read, so ${out} was not written`);
    noteFirstItem(file, each.clip, flags);
    opened.push(each);
  }
  if (opened.length < 2)
    throw usageError(
      `joining needs two clips or more, and there ${opened.length === 1 ? 'is one' : 'are none'}`,
    );
  const inputs = opened.flatMap(({ file, skeleton }) => (skeleton ? [file, skeleton.file] : [file]));
  await convertMotion(files[0], out, {
    ...flags,
    step: { inputs, apply: () => joinSources(opened.map(requireClip), blend) },
  });
  if (errorCount > 0)
    throw new CommandError(
      `wrote what could be read to ${out}; the inputs have ${counted(errorCount, 'error')}`,
    );
}

const EXAMPLES = `
Examples:
  mocap join walk.bvh 08_04.amc --out long.bvh
  mocap join character.glb walk.bvh --out both.glb --blend 0.5`;

export function addJoin(program: Command): void {
  const command = program
    .command('join')
    .description("join clips end to end, on the first one's skeleton")
    .argument('<path...>', 'motion files in order, or a folder of them')
    .requiredOption('--out <file>', `a file that ends in ${OUTPUT_EXTENSIONS}`)
    .addOption(
      termOption(
        '--blend <seconds>',
        `how long each blend takes (default: ${DEFAULT_BLEND_SECONDS})`,
        BLEND_SECONDS,
      ),
    )
    .addOption(new Option('--force', 'replace the output if it exists'))
    .addHelpText('after', EXAMPLES)
    .action(join);
  for (const option of [...readOptions(), ...factOptions()]) command.addOption(option);
}
