import { Option } from 'commander';
import { countOf, problemsOf } from '../../app/check';
import { storesOf } from '../../core/formats';
import { counted, listed } from '../../core/formats/text/phrases';
import { withEvenSteps } from '../../core/model/evenSteps';
import { Refusal } from '../../core/model/refusal';
import { upAxisName } from '../../core/model/upAxis';
import { flawOf, type LeftOut, type TrainingClip } from '../../core/pfnn/data/oneSkeleton';
import { type TakeSet, takeSetOf } from '../../core/pfnn/data/takeSet';
import { missingItemOf } from '../../platform/clipLoader';
import { reasonOf } from '../../platform/reasonOf';
import { CommandError } from '../exit';
import { itemNote, loadInputs } from '../inputs';
import { factOptions, type ReadFlags, readOptions } from '../options';
import { refuseToReplace } from '../outputs';
import { showProgress, printNotes } from '../terminal';

export interface TakeFlags extends ReadFlags {
  readonly out: string;
  readonly seed: number;
  readonly mirror?: boolean;
  readonly retarget: boolean;
}

export function inputOptions(): Option[] {
  const facts = [...readOptions(), ...factOptions()];
  return [
    new Option('--no-retarget', 'leave out the clips that are on other skeletons'),
    ...facts.map((option) => option.helpGroup('Facts about the input:')),
  ];
}

function noteLeftOut(name: string, reason: string): void {
  printNotes([`mocap: left out ${name}, which ${reason}`]);
}

/** Names each file that is left out or retargeted, and each guess that the result rests on. */
export async function loadTakes(paths: readonly string[], flags: TakeFlags): Promise<TakeSet> {
  const clips: TrainingClip[] = [];
  const unread: LeftOut[] = [];
  for await (const loaded of loadInputs(paths, flags)) {
    const { file: name, clip, failure } = loaded;
    await refuseToReplace(name, flags.out);
    await refuseToReplace(loaded.skeleton?.file, flags.out);
    await refuseToReplace(loaded.bodyModel, flags.out);
    if (clip && !storesOf(clip).motion) continue;
    if (!clip || missingItemOf(loaded.problems)) {
      const lack = clip ? `has no item ${flags.item}` : 'holds no readable motion';
      const reason = failure ? `cannot be read: ${reasonOf(failure)}` : lack;
      unread.push({ name, reason });
      noteLeftOut(name, reason);
      continue;
    }
    if (clip.item && !flawOf(clip) && flags.item === undefined)
      printNotes([`mocap: ${itemNote(name, clip.item.count)}`]);
    const errors = countOf(problemsOf(loaded), 'error');
    if (errors > 0) printNotes([`mocap: ${name} has ${counted(errors, 'error')}, which mocap check lists`]);
    clips.push({ name, clip: withEvenSteps(clip).clip });
  }
  if (clips.length === 0)
    throw new CommandError(`there is no motion to use, so ${flags.out} was not written`);

  showProgress('Finding contacts and phase');
  let set: TakeSet;
  try {
    set = takeSetOf(clips, { ...flags, mirror: flags.mirror === true });
  } catch (error) {
    throw error instanceof Refusal
      ? new CommandError(`${flags.out} was not written. ${error.message}`)
      : error;
  }
  for (const { name, reason } of set.leftOut) noteLeftOut(name, reason);
  printNotes([
    ...set.retargeted.map((name) => `mocap: retargeted ${name} onto the skeleton of ${set.bodyName}`),
    ...set.notes.map((note) => `mocap: ${note}`),
  ]);
  printNotes(
    set.copies.map(
      (names) => `mocap: ${listed(names)} share their motion, and stay on one side of the split`,
    ),
  );
  const leftOut = new Set(set.leftOut.map(({ name }) => name));
  const used = clips.filter(({ name }) => !leftOut.has(name)).map(({ clip }) => clip);
  const model = clips.find(({ name }) => name === set.bodyName)?.clip;
  const unrated = used.find(({ frameRate }) => frameRate.source === 'assumed');
  const guesses = [
    unrated && `the rate of ${unrated.frameRate.value} fps is assumed; --rate states another`,
    !flags.fromUnits &&
      model?.unit?.source !== 'stated' &&
      `the unit, ${set.body.unit.name}, is assumed; --from-units states another`,
    !flags.fromUp &&
      model?.up?.source !== 'stated' &&
      `the up axis, ${upAxisName(set.body.up)}, is assumed; --from-up states another`,
  ];
  printNotes(guesses.flatMap((guess) => (guess ? [`mocap: ${guess}`] : [])));
  return { ...set, leftOut: [...unread, ...set.leftOut] };
}
