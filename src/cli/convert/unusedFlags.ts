// The flags of `convert` that would leave no trace in an output, and are refused.
import { extensionOf, type Target, targetFor } from '../../core/formats/writing/targets';
import { textFormatFor } from '../../core/formats/registry';
import { upAxisName } from '../../core/model/upAxis';
import { CommandError, EXIT } from '../exit';
import { hasInput } from '../unusedFlags';
import type { ConvertFlags } from './output';
import { refuseSkeletonFlags } from './repairFlags';

type Fault = string | false | undefined;

/** An ASF is written by patching alone, so no target describes it. */
const ASF_HOLDS: Target['holds'] = ['positions', 'angles'];

/** A CSV holds one of several tables. */
const TABLE_HOLDS: Readonly<Record<NonNullable<ConvertFlags['table']>, Target['holds']>> = {
  positions: ['rate', 'unit', 'positions'],
  channels: ['rate', 'unit', 'positions', 'angles'],
  analog: ['rate', 'analog'],
  events: ['rate'],
};

function outputFaults(flags: ConvertFlags, extension: string): Fault[] {
  const target = targetFor(extension);
  const holds = flags.table ? TABLE_HOLDS[flags.table] : (target?.holds ?? ASF_HOLDS);
  const output = flags.table ? `--table ${flags.table}` : `${extension} output`;
  const lacking = (part: Target['holds'][number], noun: string, given: Record<string, unknown>): Fault => {
    const flag = Object.keys(given).find((name) => given[name] !== undefined);
    return flag && !holds.includes(part) && `${flag} has no effect on ${output}, which holds no ${noun}`;
  };
  const hasLengths = holds.includes('positions') || holds.includes('analog');
  const mirrors = flags.mirror ?? flags.mirrorMotion;
  // A fact about the input also serves the repairs that rest on it.
  const unlessUsed = <T>(fact: T, ...users: unknown[]): T | undefined =>
    users.some(Boolean) ? undefined : fact;
  const { units, up } = flags;
  return [
    lacking('rate', 'frame rate; --fps resamples', {
      '--rate': unlessUsed(flags.rate, flags.fps, flags.loop, flags.floor, flags.filter, flags.fill),
    }),
    lacking('unit', 'unit; --units converts', {
      '--from-units': unlessUsed(flags.fromUnits, units, flags.floor, flags.fill?.includes('neighbours')),
    }),
    lacking('up', 'up axis; --up turns', {
      '--from-up': unlessUsed(
        flags.fromUp,
        up,
        flags.floor,
        flags.centre,
        flags.inPlace,
        flags.loop,
        mirrors,
      ),
    }),
    lacking('angles', 'joint channels', {
      // It also drops a glTF's translation tracks, and settles the offsets that go with an array's rotations.
      '--drop-positions': unlessUsed(flags.dropPositions, extension === '.glb', flags.rotations),
      '--rotation-order': flags.rotationOrder,
      '--unwrap': flags.unwrap,
    }),
    lacking('positions', 'markers', { '--fill': flags.fill, '--filter': flags.filter }),
    lacking('analog', 'analog data', { '--filter-analog': flags.filterAnalog }),
    !hasLengths && lacking('positions', 'lengths', { '--units': units, '--scale': flags.scale }),
    !target?.isYUp && lacking('positions', 'positions', { '--up': up }),
    up &&
      target?.isYUp &&
      upAxisName(up) !== '+Y' &&
      `--up has no effect on ${output}, which always has +Y up`,
    units &&
      target?.units?.includes(units.name) === false &&
      `--units cannot be ${units.name} for ${output}, which takes ${target.units.join(', ')}`,
  ];
}

function fileFaults(flags: ConvertFlags, input: string): Fault[] {
  const isSkeleton = textFormatFor(input) !== undefined;
  if (!isSkeleton) refuseSkeletonFlags(flags);
  const { table, rotations } = flags;
  const motionFlag = Object.entries({
    '--frames': flags.frames,
    '--fps': flags.fps,
    '--mirror-motion': flags.mirrorMotion,
    '--in-place': flags.inPlace,
  }).find(([, value]) => value);
  return [
    !isSkeleton && rotations && '--rotations needs a skeleton, and the input holds markers',
    !isSkeleton && table === 'channels' && '--table channels needs a skeleton, and the input holds markers',
    (table === 'analog' || table === 'events') &&
      extensionOf(input) !== '.c3d' &&
      `--table ${table} needs a C3D input`,
    extensionOf(input) === '.asf' && motionFlag && `${motionFlag[0]} needs motion, and an ASF holds none`,
  ];
}

/** `input` is a file or a folder, whose files that a flag does not suit are named one by one later. */
export async function refuseUnusedConvertFlags(
  flags: ConvertFlags,
  input: { readonly path: string; readonly isFolder: boolean },
  extension: string,
): Promise<void> {
  const isOwnFormat = (path: string): boolean => extensionOf(path) === extension;
  const fault = [
    ...(input.isFolder ? [] : fileFaults(flags, input.path)),
    ...outputFaults(flags, extension),
    flags.normalize &&
      !(await hasInput([input.path], isOwnFormat)) &&
      `--normalize needs an input that is ${extension} too; another format is always written afresh`,
  ].find((text) => typeof text === 'string');
  if (fault) throw new CommandError(fault, EXIT.usage);
}
