// The entry of dist/trainWorker.js: one training run, which takes minutes.
import { Refusal } from '../core/model/refusal';
import { takeSetOf } from '../core/pfnn/data/takeSet';
import { encodeModel } from '../core/pfnn/modelFile';
import { DEFAULT_TRAINING, train } from '../core/pfnn/training';
import { validate } from '../core/pfnn/validation';
import type { TrainingEvent, TrainingJob } from './trainingRun';
import { serveJobs } from './workerPool';

function run({ clips, options }: TrainingJob, tell: (event: TrainingEvent) => void): TrainingEvent {
  const { seed = DEFAULT_TRAINING.seed, steps = DEFAULT_TRAINING.steps } = options;
  const set = takeSetOf(clips, { mirror: true, seed });
  tell({
    kind: 'prepared',
    steps,
    trainedCount: set.training.filter(({ isMirrored }) => !isMirrored).length,
    heldOut: set.validation.map(({ name }) => name),
    leftOut: set.leftOut,
  });
  const training = train(set, { ...DEFAULT_TRAINING, seed, steps });
  let next = training.next();
  for (; !next.done; next = training.next()) tell({ kind: 'progress', report: next.value });
  const model = next.value;
  return { kind: 'trained', bytes: encodeModel(model), validations: validate(model, set.validation) };
}

serveJobs(async (job: TrainingJob, tell): Promise<TrainingEvent> => {
  try {
    return run(job, tell);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { kind: 'refused', message: error.message };
  }
});
