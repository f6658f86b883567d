import { t } from '@vscode/l10n';
import { placeClip } from '../../analysis/placement/placeClip';
import type { SkeletonClip } from '../../model/clip';
import { Refusal } from '../../model/refusal';
import { mirrorSkeleton } from '../../operations/mirror';
import { layoutOf } from '../body';
import { Random } from '../random';
import { type TrainingClip, type OneSkeleton, onOneSkeleton } from './oneSkeleton';
import { groupSameMotion } from './sameMotion';
import { type Take, takeOf } from './take';

export interface TakeSet extends Omit<OneSkeleton, 'clips'> {
  /** No motion is in both. */
  readonly training: readonly Take[];
  readonly validation: readonly Take[];
  /** Each set of files that share motion, and so are on one side. */
  readonly copies: readonly (readonly string[])[];
  /** Per entry of a frame, over the training takes. */
  readonly mean: Float32Array;
  readonly deviation: Float32Array;
  /** Sentences on what was asked for and could not be done. */
  readonly notes: readonly string[];
}

export interface TakeOptions {
  readonly mirror: boolean;
  readonly seed: number;
  /** False leaves out the clips that are on other skeletons. */
  readonly retarget?: boolean;
}

const VALIDATION_SHARE = 0.1;
/** An entry that barely moves would otherwise be blown up to noise. */
const MIN_DEVIATION = 0.05;

function normalisationOf(takes: readonly Take[], size: number): Pick<TakeSet, 'mean' | 'deviation'> {
  const [sums, squares] = [new Float64Array(size), new Float64Array(size)];
  let count = 0;
  for (const { frames, frameCount } of takes) {
    count += frameCount;
    for (let i = 0; i < frames.length; i++) {
      sums[i % size] += frames[i];
      squares[i % size] += frames[i] ** 2;
    }
  }
  const spread = (square: number, i: number): number =>
    Math.sqrt(Math.max(0, square / count - (sums[i] / count) ** 2));
  return {
    mean: Float32Array.from(sums, (sum) => sum / count),
    deviation: Float32Array.from(squares, (square, i) => Math.max(MIN_DEVIATION, spread(square, i))),
  };
}

/** Takes of the clips, on the skeleton that has the most motion. Throws `Refusal`. */
export function takeSetOf(
  given: readonly TrainingClip[],
  { mirror, seed, retarget = true }: TakeOptions,
): TakeSet {
  const { clips, ...found } = onOneSkeleton(given, retarget);
  const { body } = found;
  const floors = clips.map(({ clip }) => placeClip(clip).floor);
  const takesOf = (change: (clip: SkeletonClip) => SkeletonClip): Take[] =>
    clips.map(({ name, clip }, index) => takeOf(name, change(clip), floors[index], body));
  const takes = takesOf((clip) => clip);
  const notes: string[] = [];
  let mirrors: Take[] = [];
  try {
    if (mirror)
      mirrors = takesOf((clip) => mirrorSkeleton(clip, true).clip).map((take) => ({
        ...take,
        isMirrored: true,
      }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notes.push(`${t`No mirror images are added.`} ${error.message}`);
  }

  const motions = groupSameMotion(takes, mirrors, body, new Set(found.retargeted));
  const copies = motions.filter(({ length }) => length > 1).map((same) => same.map(({ name }) => name));
  const random = new Random(seed);
  const heldCount = motions.length < 2 ? 0 : Math.max(1, Math.round(motions.length * VALIDATION_SHARE));
  const validation = Array.from({ length: heldCount }, () =>
    motions.splice(random.index(motions.length), 1),
  ).flat(2);
  const kept = motions.flat();
  const mirrorOf = new Map(mirrors.map((image, index) => [takes[index], image]));
  const training = kept.concat(kept.flatMap((take) => mirrorOf.get(take) ?? []));
  return { ...found, training, validation, copies, notes, ...normalisationOf(training, layoutOf(body).size) };
}
