// A trial's strides with all of their curves.
import { t } from '@vscode/l10n';
import { listed, quoted } from '../../formats/text/phrases';
import { median } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { Placement } from '../../model/placement';
import { Refusal } from '../../model/refusal';
import type { GaitModelOptions } from '../cgm/gaitModel';
import type { Gait } from '../gait/gait';
import { subjectsOf } from '../links/subjects';
import type { GaitCycles, Stride } from './cycles';
import { emgCurves } from './emgCurves';
import { findStrides, type Walker } from './findStrides';
import { fitsPlates, forceCurves, scaledToWeight, storedBodyMass } from './forceCurves';
import { modelCurves } from './modelCurves';

/** What each subject's `.mp` file says, by the subject's name. */
export interface SubjectData extends Pick<GaitModelOptions, 'subjectFiles'> {
  readonly subjectMasses?: Readonly<Partial<Record<string, number>>>;
}

export interface CycleOptions {
  /** By default, the one whose feet the user chose, or else the one with the most strides. */
  readonly subject?: string;
  /** Times every stride from the motion, even where the file stores events. */
  readonly ignoreEvents?: boolean;
  /** In kilograms, in place of what the file stores. */
  readonly bodyMass?: number;
  /** Leaves forces in newtons. */
  readonly newtons?: boolean;
}

/** A stride that differs from the usual by more than this share often has a misplaced event, or a turn. */
const ODD_SHARE = 0.15;

/** Everyone who has feet. Without any, stored events can still serve the trial's one subject. */
export function walkersOf(clip: Clip, gait: Gait): Walker[] {
  if (gait.ok)
    return gait.subjects.map((each) => ({
      subject: each.subject,
      gait: each,
      isAlone: gait.subjects.length === 1,
    }));
  const [subject = ''] = clip.kind === 'markers' ? subjectsOf(clip).names : [];
  return [{ subject, isAlone: true }];
}

export function chosenWalker(walkers: readonly Walker[], subject: string | undefined): Walker {
  const weight = ({ gait }: Walker): number =>
    gait?.feetFrom === 'user' ? Infinity : (gait?.strides.length ?? 0);
  const walker =
    subject === undefined
      ? walkers.reduce((best, each) => (weight(each) > weight(best) ? each : best))
      : walkers.find((each) => each.subject === subject);
  if (walker) return walker;
  const names = listed(walkers.map((each) => quoted(each.subject)));
  throw new Refusal('bad-request', t`No subject is named ${quoted(subject ?? '')}; the trial has ${names}.`);
}

/** A sentence on the strides that are much longer or shorter than the rest, if any are. */
export function oddStridesNote(strides: readonly Stride[]): string[] {
  const unlike = (name: 'strideSeconds' | 'strideLength'): Stride[] => {
    const usual = median(strides.flatMap(({ parameters }) => parameters[name] ?? []));
    return strides.filter(({ parameters }) => Math.abs((parameters[name] ?? usual) / usual - 1) > ODD_SHARE);
  };
  const names = new Set([...unlike('strideSeconds'), ...unlike('strideLength')].map(({ name }) => name));
  return strides.length > 2 && names.size > 0
    ? [t`Over 15% from the trial's usual stride in time or length: ${listed([...names])}.`]
    : [];
}

/** Every stride is included, and EMG is unscaled: pass the result to `withoutStrides`. Throws `Refusal`. */
export function findCycles(
  clip: Clip,
  placement: Placement,
  gait: Gait,
  options: CycleOptions & SubjectData = {},
): GaitCycles {
  const walkers = walkersOf(clip, gait);
  const walker = chosenWalker(walkers, options.subject);
  const found = findStrides(clip, placement, walker, options);
  const { strides } = found;
  const caveat =
    strides.length > 0 ? found.caveat : gait.ok ? t`The clip holds no whole stride.` : gait.reason;
  const notes = [...found.notes];
  if (walkers.length > 1 && options.subject === undefined)
    notes.push(t`This is subject ${walkers.indexOf(walker) + 1} of ${walkers.length} in the trial.`);
  const subjects = walkers.map(({ subject }) => subject);
  const plain = { subject: walker.subject, subjects, strides, leftOut: [], caveat, notes };
  if (clip.kind !== 'markers' || strides.length === 0) return { ...plain, curves: [] };

  const hasPlates = found.plates.some(({ loads }) => loads.length > 0);
  const model = modelCurves(clip, placement, walker, strides, {
    subjectFiles: options.subjectFiles,
    hasPlates,
  });
  const emg = emgCurves(clip, strides);
  const forces = forceCurves(clip, placement, found);
  const stored = storedBodyMass(clip, walker) ?? options.subjectMasses?.[walker.subject];
  const isDoubted = stored !== undefined && !fitsPlates(stored, forces);
  if (isDoubted && options.bodyMass === undefined)
    notes.push(
      t`The stored body mass does not fit what the plates bear, so forces are in newtons, and stored moments and powers may be scaled wrongly.`,
    );
  if (hasPlates && forces.length === 0)
    notes.push(
      t`There are no forces: no stride has a whole stance on the force plates, with the other foot off them.`,
    );
  const bodyMass = options.newtons ? undefined : (options.bodyMass ?? (isDoubted ? undefined : stored));
  return {
    ...plain,
    curves: [...model.curves, ...forces.map((curve) => scaledToWeight(curve, bodyMass)), ...emg.curves],
    bodyMass,
    notes: [...notes, ...model.notes, ...emg.notes],
  };
}
