import type { Command } from 'commander';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { outputNames } from '../app/outputNames';
import { SKELETON_OUTPUT, stemOf } from '../core/formats';
import { counted } from '../core/formats/text/phrases';
import type { TakeSet } from '../core/pfnn/data/takeSet';
import type { Model } from '../core/pfnn/model';
import { encodeModel, MODEL_EXTENSION } from '../core/pfnn/modelFile';
import { DEFAULT_TRAINING, train, type TrainingOptions, type TrainingProgress } from '../core/pfnn/training';
import { validate, type Validation } from '../core/pfnn/validation';
import { reasonOf } from '../platform/reasonOf';
import { CommandError } from './exit';
import { numberWithin, seedOption, termOption, wholeWithin } from './options';
import { checkOutput, type ForceFlag, type OutputOptions, writeChunks } from './outputs';
import { inputOptions, loadTakes, type TakeFlags } from './pfnn/loadTakes';
import { writeClipFile } from './pfnn/modelFiles';
import { print, showProgress, table } from './terminal';

type ClipPaths = ReadonlyMap<string, { readonly truth: string; readonly network: string }>;

/** Makes the folder, and gives the two paths in it for each held-out file. None of them is taken. */
async function planClips(folder: string, names: readonly string[], flags: ForceFlag): Promise<ClipPaths> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new CommandError(`cannot make the folder ${folder}: ${reasonOf(error)}`);
  });
  const [extension] = SKELETON_OUTPUT.extensions;
  const stems = outputNames(
    names.map((name) => basename(name)),
    extension,
  ).map((name) => join(folder, stemOf(name)));
  const paths = stems.map((stem) => ({
    truth: `${stem}.truth${extension}`,
    network: `${stem}.network${extension}`,
  }));
  for (const path of paths.flatMap(({ truth, network }) => [truth, network])) await checkOutput(path, flags);
  return new Map(names.map((name, index) => [name, paths[index]]));
}

async function writeClips(
  validations: readonly Validation[],
  paths: ClipPaths,
  options: OutputOptions,
): Promise<void> {
  for (const { name, truth, network } of validations) {
    const pair = paths.get(name);
    if (!pair) continue;
    await writeClipFile(pair.truth, { clip: truth }, options);
    await writeClipFile(pair.network, { clip: network }, options);
  }
}

function validationLines(validations: readonly Validation[]): string[] {
  if (validations.length === 0) return ['No validation: it needs a second file, longer than the history.'];
  const centimetres = (metres: number): string => `${(metres * 100).toFixed(1)} cm`;
  // The first frame is given, not predicted.
  const meanOf = (errors: Float32Array): number =>
    errors.reduce((sum, error) => sum + error) / (errors.length - 1);
  const rows = validations.map(({ name, errors, poseErrors, rootErrors }) => {
    const lengths = [meanOf(errors), meanOf(poseErrors), rootErrors[rootErrors.length - 1]];
    return [String(errors.length), ...lengths.map(centimetres), name];
  });
  const headings = ['Frames', 'Joint error', 'Pose error', 'Final drift', 'Held-out file'];
  return table([headings, ...rows], (column) => column < 4);
}

interface TrainFlags extends TakeFlags, ForceFlag, Omit<TrainingOptions, 'predictsChange'> {
  readonly delta?: boolean;
  readonly validationClips?: string;
}

function lossText({ loss, validationLoss }: TrainingProgress): string {
  const heldOut = validationLoss === undefined ? '' : `, held out ${validationLoss.toPrecision(3)}`;
  return `loss ${loss.toPrecision(3)}${heldOut}`;
}

function trainWithProgress(set: TakeSet, options: TrainingOptions): { model: Model; losses: string } {
  const run = train(set, options);
  const began = performance.now();
  let losses = '';
  for (let report = run.next(); ; report = run.next()) {
    if (report.done) return { model: report.value, losses };
    const { step } = report.value;
    const secondsLeft = Math.round((((performance.now() - began) / 1000) * (options.steps - step)) / step);
    losses = lossText(report.value);
    showProgress(`Step ${step} of ${options.steps}: ${losses}; ${secondsLeft} s left`);
  }
}

async function trainModel(paths: string[], flags: TrainFlags): Promise<void> {
  const { out, seed, steps, history, rollout, noise, delta, validationClips } = flags;
  await checkOutput(out, flags);
  const set = await loadTakes(paths, flags);
  const heldOut = set.validation.map(({ name }) => name);
  const clipPaths =
    validationClips === undefined ? undefined : await planClips(validationClips, heldOut, flags);

  const predictsChange = delta ?? DEFAULT_TRAINING.predictsChange;
  const options = { ...DEFAULT_TRAINING, seed, steps, history, rollout, noise, predictsChange };
  const { model, losses } = trainWithProgress(set, options);
  const writing = { ...flags, sources: [...set.training, ...set.validation].map(({ name }) => name) };
  await writeChunks(out, [encodeModel(model)], writing);
  const validations = validate(model, set.validation);
  const files = set.training.filter(({ isMirrored }) => !isMirrored);
  await print([
    `Trained on ${counted(files.length, 'file')} for ${counted(steps, 'step')}: ${losses}`,
    ...validationLines(validations),
    `Wrote ${out}, for speeds from ${model.speeds.map((speed) => speed.toFixed(2)).join(' to ')} m/s`,
  ]);
  if (clipPaths) await writeClips(validations, clipPaths, writing);
}

const EXAMPLES = `
Examples:
  mocap train samples/walks --out walker.pfnn
  mocap train captures/ --out actor.pfnn --seed 2 --validation-clips held-out/`;

export function addTrain(program: Command): void {
  const { seed, steps, history, rollout, noise } = DEFAULT_TRAINING;
  const command = program
    .command('train')
    .description('train a small phase-conditioned network on clips of walking and running')
    .argument('<path...>', 'motion files, or folders of them')
    .requiredOption(
      '--out <model>',
      `the model to write; the editor opens one that ends in ${MODEL_EXTENSION}`,
    )
    .addOption(seedOption('the same seed, files and options give the same model', seed))
    .option('--validation-clips <folder>', "write each held-out clip and the network's version of it as BVH")
    .option('--force', 'replace existing outputs')
    .addHelpText('after', EXAMPLES)
    .action(trainModel);
  const options = [
    termOption('--steps <n>', 'batches to train on', wholeWithin(1, 1_000_000)).default(steps),
    termOption('--history <frames>', 'past frames that the network sees', wholeWithin(1, 32)).default(
      history,
    ),
    termOption('--rollout <frames>', 'frames predicted in a row', wholeWithin(1, 64)).default(rollout),
    termOption('--noise <deviations>', 'noise on the input', numberWithin(0, 1)).default(noise),
    command.createOption('--delta', 'predict the change from the last frame, in place of the next frame'),
    command.createOption('--no-mirror', 'do not add the clips with left and right swapped'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Training:'));
  for (const option of inputOptions()) command.addOption(option);
}
