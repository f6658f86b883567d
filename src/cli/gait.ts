import type { Command } from 'commander';
import { clipFault, findGait } from '../core/analysis/gait/findGait';
import type { Feet, Foot } from '../core/analysis/gait/gait';
import { placeClip } from '../core/analysis/placement/placeClip';
import type { Clip, LengthUnit, UpAxis } from '../core/model/clip';
import { namesOf } from '../core/model/positions';
import { UNIT, UP_AXIS } from '../core/operations/parameters';
import { CommandError, EXIT } from './exit';
import { gaitJson, gaitLines } from './gaitReport';
import { loadClip } from './inputs';
import {
  encodingOption,
  itemOption,
  rateOption,
  type ReadFlags,
  skeletonOption,
  termOption,
} from './options';
import { print } from './terminal';

interface GaitFlags extends ReadFlags {
  readonly json?: boolean;
  readonly left?: string;
  readonly right?: string;
  readonly ignorePlates?: boolean;
  readonly units?: LengthUnit;
  readonly up?: UpAxis;
}

/** `HEEL` or `HEEL,TOE`, each a name or `#` and an index. */
function footOf(clip: Clip, text: string, flag: string): Foot {
  const names = namesOf(clip);
  const noun = clip.kind === 'skeleton' ? 'joint' : 'point';
  const indices = (names.includes(text) ? [text] : text.split(',')).map((part) => {
    const name = names.includes(part) ? part : part.trim();
    const index = names.includes(name) ? names.indexOf(name) : Number(/^#(\d+)$/.exec(name)?.[1]);
    if (index < names.length) return index;
    throw new CommandError(
      `${flag}: found no ${noun} "${name}"; expected a name, or #0 to #${names.length - 1}`,
      EXIT.usage,
    );
  });
  if (indices.length > 2)
    throw new CommandError(`${flag} names ${indices.length} ${noun}s; expected HEEL or HEEL,TOE`, EXIT.usage);
  return { heel: indices[0], toe: indices[indices.length - 1] };
}

async function gait(file: string, flags: GaitFlags): Promise<void> {
  const { left, right } = flags;
  if ((left === undefined) !== (right === undefined))
    throw new CommandError('give both --left and --right, or neither', EXIT.usage);
  const clip = await loadClip(
    file,
    { ...flags, fromUnits: flags.units, fromUp: flags.up },
    'found no motion',
  );
  const placement = placeClip(clip);
  const feet: Feet | undefined =
    left === undefined || right === undefined
      ? undefined
      : [footOf(clip, left, '--left'), footOf(clip, right, '--right')];
  const found = findGait(clip, placement, { feet, ignorePlates: flags.ignorePlates });
  if (!found.ok) {
    const hint = feet || clipFault(clip, placement) ? '' : ' Name them with --left and --right.';
    throw new CommandError(`cannot find the gait in ${file}. ${found.reason}${hint}`);
  }
  const report = { file, clip, placement, subjects: found.subjects };
  await print(flags.json ? gaitJson(report) : gaitLines(report));
}

export function addGait(program: Command): void {
  program
    .command('gait')
    .description('find strikes and toe-offs, and measure cadence, speed, stride, stance and foot slide')
    .argument('<file>', 'a clip in any format')
    .option('--json', 'print an object')
    .option('--left <heel[,toe]>', "the left foot's joints or markers, by name or as #INDEX from 0")
    .option('--right <heel[,toe]>', 'the same for the right foot')
    .option('--ignore-plates', 'time every event from the markers, even on a force plate')
    .addOption(rateOption())
    .addOption(termOption('--units <unit>', 'state the unit of length', UNIT))
    .addOption(termOption('--up <axis>', 'state the up axis', UP_AXIS))
    .addOption(skeletonOption())
    .addOption(itemOption())
    .addOption(encodingOption())
    .addHelpText(
      'after',
      '\nExamples:\n  mocap gait walk.bvh\n  mocap gait trial.c3d --left LHEE,LTOE --right RHEE,RTOE --json',
    )
    .action(gait);
}
