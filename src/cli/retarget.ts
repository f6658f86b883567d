import { readFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { requireClip } from '../app/open';
import { retargetSource, type Target, targetOf } from '../app/retarget';
import { extensionsOf, extensionWithMotion, READABLE } from '../core/formats';
import { decoderFor } from '../core/formats/text/encoding';
import { type JointMap, parseJointMap } from '../core/operations/retarget/jointMap';
import { isFolder } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import { convertMotion } from './convert';
import { type ConvertFlags, convertOptions, OUTPUT_EXTENSIONS } from './convertFlags';
import { CommandError, usageError } from './exit';
import { createOpener, printErrors } from './inputs';
import { factOptions, readOptions } from './options';

interface RetargetFlags extends ConvertFlags {
  readonly map?: string;
}

const OUTPUT_FLAGS = ['--to', '--all-items', '--force'];

async function readMap(file: string): Promise<JointMap> {
  try {
    const bytes = await readFile(file);
    return parseJointMap(decoderFor(bytes).decode(bytes));
  } catch (error) {
    throw usageError(`cannot read ${file}: ${reasonOf(error)}`);
  }
}

export async function readTarget(
  file: string,
  { encoding, map }: Pick<RetargetFlags, 'encoding' | 'map'>,
): Promise<Target & { readonly skeletonFile: string }> {
  if (await isFolder(file)) throw usageError(`${file} is a folder; the target is one skeleton or character`);
  const jointMap = map === undefined ? undefined : await readMap(map);
  const opened = await (await createOpener({ encoding }, true)).open(file);
  printErrors(opened);
  if (!opened.clip) throw new CommandError(`nothing in ${file} could be read`);
  return { ...targetOf(requireClip(opened), jointMap), skeletonFile: opened.skeleton?.file ?? file };
}

async function retarget(source: string, file: string, output: string, flags: RetargetFlags): Promise<void> {
  const target = await readTarget(file, flags);
  await convertMotion(source, output, {
    ...flags,
    step: {
      inputs: [file, target.skeletonFile, ...(flags.map === undefined ? [] : [flags.map])],
      extension: extensionWithMotion(file),
      sidecar: target.skeletonFile,
      apply: (opened) => retargetSource(opened, target),
    },
  });
}

const EXAMPLES = `
Examples:
  mocap retarget walk.bvh character.glb walking.glb
  mocap retarget walk.bvh character.glb walking.vrma
  mocap retarget captures/ character.glb takes/ --to fbx`;

export function addRetarget(program: Command): void {
  const command = program
    .command('retarget')
    .description('put the motion of a file or a folder on another skeleton or character')
    .argument('<source>', `the motion: a file that ends in ${extensionsOf(READABLE).join(', ')}, or a folder`)
    .argument('<target>', 'the skeleton or character, in any of those formats')
    .argument('<out>', `a file that ends in ${OUTPUT_EXTENSIONS}; or a folder, with --to`)
    .addOption(new Option('--map <file>', 'a JSON file of joints to pair, beside those that are found'))
    .addHelpText('after', EXAMPLES)
    .action(retarget);
  const writing = convertOptions().filter(({ long = '' }) => OUTPUT_FLAGS.includes(long));
  for (const option of [...readOptions(), ...writing, ...factOptions()]) command.addOption(option);
}
