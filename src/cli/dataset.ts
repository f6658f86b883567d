import type { Command, Option } from 'commander';
import { counted } from '../core/formats/text/phrases';
import { NPZ_EXTENSION, npzChunks } from '../core/formats/arrays/write/npyBytes';
import { FRAME_RATE } from '../core/pfnn/body';
import type { Take } from '../core/pfnn/data/take';
import { datasetArrays, DEFAULT_WINDOWS, windowCount, type WindowShape } from '../core/pfnn/dataset';
import { DEFAULT_TRAINING } from '../core/pfnn/training';
import { seedOption, termOption, wholeWithin } from './options';
import { checkOutput, type ForceFlag, requireExtension, writeChunks } from './outputs';
import { inputOptions, loadTakes, type TakeFlags } from './pfnn/loadTakes';
import { print, showProgress, printNotes } from './terminal';

const MAX_FRAMES = 10_000;

async function dataset(paths: string[], flags: TakeFlags & WindowShape & ForceFlag): Promise<void> {
  requireExtension(flags.out, NPZ_EXTENSION);
  await checkOutput(flags.out, flags);
  const set = await loadTakes(paths, flags);
  const originals = [...set.training, ...set.validation].filter(({ isMirrored }) => !isMirrored);
  const needed = `a window needs ${flags.history + flags.future}`;
  for (const { name, frameCount } of originals.filter((take) => windowCount(take, flags) === 0))
    printNotes([
      `mocap: ${name} gives no window: it has ${frameCount} frames at ${FRAME_RATE} fps, and ${needed}`,
    ]);
  showProgress('Writing');
  const sources = originals.map(({ name }) => name);
  await writeChunks(flags.out, npzChunks(datasetArrays(set, flags)), { ...flags, sources });

  const summary = (takes: readonly Take[]): string => {
    const windows = takes.reduce((sum, take) => sum + windowCount(take, flags), 0);
    const files = takes.filter((take) => !take.isMirrored && windowCount(take, flags) > 0);
    return `${counted(windows, 'window')} from ${counted(files.length, 'file')}`;
  };
  await print([
    `Training: ${summary(set.training)}${set.training.some(({ isMirrored }) => isMirrored) ? ', half of the windows mirrored' : ''}`,
    `Validation: ${summary(set.validation)}`,
    `Wrote ${flags.out}`,
  ]);
}

const EXAMPLES = `
Examples:
  mocap dataset samples/walks --out walks.npz
  mocap dataset captures/ --out long.npz --history 50 --future 25 --stride 1 --mirror`;

export function addDataset(program: Command): void {
  const framesOption = (name: keyof WindowShape, description: string): Option =>
    termOption(`--${name} <frames>`, description, wholeWithin(1, MAX_FRAMES)).default(DEFAULT_WINDOWS[name]);
  const command = program
    .command('dataset')
    .description(
      `cut clips into windows at ${FRAME_RATE} fps, with phase and controls, for training elsewhere`,
    )
    .argument('<path...>', 'motion files, or folders of them')
    .requiredOption('--out <file>', 'the .npz to write')
    .addOption(framesOption('history', "a window's past frames"))
    .addOption(framesOption('future', "a window's frames to predict"))
    .addOption(framesOption('stride', 'from one window to the next'))
    .option('--mirror', 'add each training clip with left and right swapped')
    .addOption(seedOption('picks the files that are held out for validation', DEFAULT_TRAINING.seed))
    .option('--force', 'replace an existing output')
    .addHelpText('after', EXAMPLES)
    .action(dataset);
  for (const option of inputOptions()) command.addOption(option);
}
