// What `mocap gait` and `mocap report` share: their flags, and the reading of one trial after another.
import { resolve, sep } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { trialCycles } from '../app/cycles';
import { subjectDataReader } from '../app/subjectData';
import { BODY_MASS_RANGE, type GaitCycles } from '../core/analysis/cycles/cycles';
import type { Feet, Foot } from '../core/analysis/gait/gait';
import { isSidecar, readerFor } from '../core/formats';
import type { Clip } from '../core/model/clip';
import type { LengthUnit, UpAxis } from '../core/model/clipBase';
import { namesOf } from '../core/model/positions';
import { UNIT, UP_AXIS } from '../core/operations/parameters';
import { blockingFiles } from '../platform/blockingFiles';
import { reasonOf } from '../platform/reasonOf';
import type { FoundFile } from '../platform/walkFolder';
import { CommandError, EXIT, usageError } from './exit';
import { createOpener, noteFirstItem, openOneOfMany, scanTrials } from './inputs';
import {
  encodingOption,
  itemOption,
  numberWithin,
  rateOption,
  type ReadFlags,
  skeletonOption,
  termOption,
} from './options';
import { printNotes, showProgress } from './terminal';

interface StrideChoice {
  /** A path, or the end of one. Empty where there is one trial. */
  readonly file: string;
  readonly names: readonly string[];
}

export interface TrialFlags extends ReadFlags {
  readonly left?: string;
  readonly right?: string;
  readonly ignorePlates?: boolean;
  readonly ignoreEvents?: boolean;
  readonly leaveOut?: readonly StrideChoice[];
  readonly subject?: string;
  readonly bodyMass?: number;
  readonly newtons?: boolean;
  readonly channel?: readonly string[];
  readonly units?: LengthUnit;
  readonly up?: UpAxis;
}

function addChoice(text: string, earlier: readonly StrideChoice[] = []): StrideChoice[] {
  const [, file = '', names] = /^(?:(.+):)?([lr]\d+(?:, *[lr]\d+)*)$/i.exec(text.trim()) ?? [];
  if (!names) throw new InvalidArgumentError('Expected strides such as L2,R1, or walk.c3d:L2.');
  return [...earlier, { file, names: names.split(/, */) }];
}

export function trialOptions(): Option[] {
  return [
    new Option(
      '--leave-out <[file:]strides>',
      'strides that count for nothing, such as L2,R1; can be repeated',
    ).argParser(addChoice),
    new Option('--subject <name>', 'whose gait to take, in trials of several'),
    termOption(
      '--body-mass <kg>',
      'scale forces to this weight (default: the stored one)',
      numberWithin(...BODY_MASS_RANGE),
    ),
    new Option('--newtons', 'do not scale forces to body weight').conflicts('bodyMass'),
    new Option('--left <heel[,toe]>', "the left foot's joints or markers, by name or as #INDEX from 0"),
    new Option('--right <heel[,toe]>', 'the same for the right foot'),
    new Option('--ignore-events', 'find strides in the motion, even where the file stores events'),
    new Option('--ignore-plates', 'time every event from the markers, even on a force plate'),
    rateOption(),
    termOption('--units <unit>', 'state the unit of length', UNIT),
    termOption('--up <axis>', 'state the up axis', UP_AXIS),
    skeletonOption(),
    itemOption(),
    encodingOption(),
  ];
}

export function readFlagsOf(flags: TrialFlags): ReadFlags {
  return { ...flags, fromUnits: flags.units, fromUp: flags.up };
}

/** A skeleton's file has no motion, and is no trial. */
export async function findTrials(paths: readonly string[], flags: TrialFlags): Promise<FoundFile<string>[]> {
  const found = await scanTrials(paths, readFlagsOf(flags));
  const trials = found.filter(({ file }) => !isSidecar(readerFor(file)));
  if (trials.length === 0) throw new CommandError(`found no motion in ${paths.join(', ')}`);
  return trials;
}

/** `HEEL` or `HEEL,TOE`, each a name or `#` and an index. */
function footOf(clip: Clip, text: string, flag: string): Foot {
  const names = namesOf(clip);
  const noun = clip.kind === 'skeleton' ? 'joint' : 'point';
  const indices = (names.includes(text) ? [text] : text.split(',')).map((part) => {
    const name = names.includes(part) ? part : part.trim();
    const index = names.includes(name) ? names.indexOf(name) : Number(/^#(\d+)$/.exec(name)?.[1]);
    if (index < names.length) return index;
    throw usageError(`${flag}: found no ${noun} "${name}"; expected a name, or #0 to #${names.length - 1}`);
  });
  if (indices.length > 2)
    throw usageError(`${flag} names ${indices.length} ${noun}s; expected HEEL or HEEL,TOE`);
  return { heel: indices[0], toe: indices[indices.length - 1] };
}

export function feetOf(clip: Clip, { left, right }: TrialFlags): Feet | undefined {
  return left === undefined || right === undefined
    ? undefined
    : [footOf(clip, left, '--left'), footOf(clip, right, '--right')];
}

function isNamed(file: string, choice: StrideChoice): boolean {
  const path = resolve(file);
  return (
    !choice.file || path === resolve(choice.file) || path.endsWith(sep + choice.file.replaceAll('/', sep))
  );
}

/** Before any work: a stride that was meant to be left out must not stay in unnoticed. */
export function checkTrialFlags(files: readonly string[], { left, right, leaveOut = [] }: TrialFlags): void {
  if ((left === undefined) !== (right === undefined))
    throw usageError('give both --left and --right, or neither');
  for (const choice of leaveOut) {
    const count = new Set(files.filter((file) => isNamed(file, choice))).size;
    if (count === 1) continue;
    const fault = choice.file ? `${choice.file} names ${count} of the inputs` : 'there are several inputs';
    throw usageError(`--leave-out: ${fault}; expected PATH:${choice.names.join()} for one of them`);
  }
}

export function stridesLeftOut(file: string, { leaveOut = [] }: TrialFlags): string[] {
  return leaveOut.flatMap((choice) => (isNamed(file, choice) ? choice.names : []));
}

/** Gives a function that cuts a trial into cycles as the flags say. */
export function cycleReader(flags: TrialFlags): (file: string, clip: Clip) => Promise<GaitCycles> {
  const subjectData = subjectDataReader(blockingFiles);
  return async (file, clip) =>
    trialCycles(clip, {
      ...flags,
      ...(await subjectData(file, clip)),
      feet: feetOf(clip, flags),
      leaveOut: stridesLeftOut(file, flags),
      channels: flags.channel,
    });
}

/** One at a time, so that memory holds one clip. A file that fails is reported, and the rest go on. Gives how many failed. */
export async function eachTrial(
  inputs: readonly FoundFile<string>[],
  flags: TrialFlags,
  work: (file: string, clip: Clip) => Promise<void>,
): Promise<number> {
  const opener = await createOpener(readFlagsOf(flags));
  let failedCount = 0;
  for (const [index, { file, failure }] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`Reading file ${index + 1} of ${inputs.length}`);
    try {
      if (failure) throw failure;
      const clip = await openOneOfMany(opener, file);
      noteFirstItem(file, clip, flags);
      await work(file, clip);
    } catch (error) {
      printNotes([`mocap: ${file}: ${reasonOf(error)}`]);
      process.exitCode = EXIT.failure;
      failedCount++;
    }
  }
  showProgress('');
  return failedCount;
}
