import { withEvenSteps } from '../../core/model/evenSteps';
import type { TrainingClip } from '../../core/pfnn/data/oneSkeleton';
import { type TakeSet, takeSetOf } from '../../core/pfnn/data/takeSet';
import { encodeModel } from '../../core/pfnn/modelFile';
import {
  DEFAULT_TRAINING,
  train,
  type TrainingOptions,
  type TrainingProgress,
} from '../../core/pfnn/training';
import { validate, type Validation } from '../../core/pfnn/validation';
import { clipFrom, type SharedClip } from '../../platform/sharedMemory';

export interface TrainingJob {
  readonly clips: readonly (Omit<TrainingClip, 'clip'> & { readonly clip: SharedClip })[];
  readonly options: Partial<Pick<TrainingOptions, 'seed' | 'steps'>>;
}

export interface TrainingPlan extends Pick<TakeSet, 'leftOut' | 'retargeted' | 'bodyName' | 'notes'> {
  readonly steps: number;
  readonly trainedCount: number;
  readonly heldOut: readonly string[];
}

/** One training run, which takes minutes. Throws `Refusal` if the clips cannot train a model. */
export function trainModel(
  { clips, options }: TrainingJob,
  onStart: (plan: TrainingPlan) => void,
  onProgress: (report: TrainingProgress) => void,
): { bytes: Uint8Array; validations: readonly Validation[] } {
  const { seed = DEFAULT_TRAINING.seed, steps = DEFAULT_TRAINING.steps } = options;
  const given = clips.map((named) => {
    const clip = clipFrom(named.clip);
    // A rate that the user has set outranks the rows' own times.
    return { ...named, clip: named.overrides?.frameRate ? clip : withEvenSteps(clip).clip };
  });
  const set = takeSetOf(given, { mirror: true, seed });
  const { leftOut, retargeted, bodyName, notes } = set;
  onStart({
    steps,
    trainedCount: set.training.filter(({ isMirrored }) => !isMirrored).length,
    heldOut: set.validation.map(({ name }) => name),
    leftOut,
    retargeted,
    bodyName,
    notes,
  });
  const training = train(set, { ...DEFAULT_TRAINING, seed, steps });
  let next = training.next();
  for (; !next.done; next = training.next()) onProgress(next.value);
  return { bytes: encodeModel(next.value), validations: validate(next.value, set.validation) };
}
