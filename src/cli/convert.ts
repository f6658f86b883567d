import type { Command } from 'commander';
import { clipJson, type JsonOptions } from '../core/export/clipJson';
import { zeroRoot } from '../core/export/zeroRoot';
import type { Clip } from '../core/model/clip';
import { exists, isSameFile, writeWhole } from '../platform/writeWhole';
import { CommandError, EXIT, reasonOf } from './exit';
import { countOf, findingLine, findingsOf, withSkeleton } from './findings';
import { createLoader } from './inputs';
import {
  encodingOption,
  type FrameRange,
  framesOption,
  rateOption,
  type ReadFlags,
  skeletonOption,
} from './options';
import { counted, tell } from './terminal';

interface ConvertFlags extends ReadFlags {
  readonly rate?: number;
  readonly frames?: FrameRange;
  readonly zeroRoot?: boolean;
  readonly force?: boolean;
}

function framesWithin({ frameCount }: Clip, range: FrameRange | undefined): JsonOptions['frames'] {
  if (!range) return undefined;
  const { start, end = frameCount } = range;
  const has = `the input has ${counted(frameCount, 'frame')}`;
  if (start >= frameCount)
    throw new CommandError(`--frames starts at index ${start}, but ${has}`, EXIT.usage);
  if (end > frameCount) tell([`mocap: ${has}, so --frames ends at ${frameCount}`]);
  return { start, end: Math.min(end, frameCount) };
}

function prepare(clip: Clip, flags: ConvertFlags): Clip {
  if (!flags.zeroRoot) return clip;
  if (clip.kind === 'skeleton') return zeroRoot(clip);
  throw new CommandError('--zero-root needs a skeleton, and the input holds markers', EXIT.usage);
}

async function refuseToReplace(source: string | undefined, output: string): Promise<void> {
  if (source === undefined || !(await isSameFile(source, output))) return;
  throw new CommandError(`${output} is the input ${source}; choose another output`, EXIT.usage);
}

async function convert(input: string, output: string, flags: ConvertFlags): Promise<void> {
  if (!/\.json$/i.test(output)) {
    throw new CommandError(
      `cannot tell how to write ${output}: expected a name that ends in .json`,
      EXIT.usage,
    );
  }
  await refuseToReplace(input, output);
  if (!flags.force && (await exists(output)))
    throw new CommandError(`${output} exists; add --force to replace it`);

  const loaded = await (await createLoader(flags)).load(input);
  await refuseToReplace(loaded.skeleton?.file, output);
  const findings = withSkeleton(loaded).flatMap(findingsOf);
  tell(findings.map(findingLine));
  if (!loaded.clip) throw new CommandError(`nothing in ${input} could be read, so ${output} was not written`);

  const clip = prepare(loaded.clip, flags);
  const pieces = clipJson(clip, { frames: framesWithin(clip, flags.frames), frameRate: flags.rate });
  await writeWhole(output, pieces, { overwrite: flags.force === true }).catch((error: unknown) => {
    throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
  });
  if (flags.rate === undefined && clip.frameRate.source === 'assumed' && clip.frameCount > 1) {
    tell([`mocap: the rate of ${clip.frameRate.value} fps is assumed; --rate states another`]);
  }
  const errors = countOf(findings, 'error');
  if (errors > 0)
    throw new CommandError(
      `wrote what could be read to ${output}; the input has ${counted(errors, 'error')}`,
    );
}

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description("write a motion file's world positions as JSON, in its own units and axes")
    .argument('<in>', 'a BVH, ASF, AMC or C3D file')
    .argument('<out>', 'the .json file to write')
    .addOption(skeletonOption())
    .addOption(rateOption())
    .addOption(framesOption())
    .option('--zero-root', "set the root's position and rotation to zero")
    .addOption(encodingOption())
    .option('--force', 'replace the output if it exists')
    .addHelpText(
      'after',
      '\nExamples:\n  mocap convert trial.c3d trial.json\n  mocap convert 08_04.amc walk.json --skeleton 08.asf --rate 120 --frames 0:240',
    )
    .action(convert);
}
