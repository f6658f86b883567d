import type { Command } from 'commander';
import { SKELETON_OUTPUT } from '../core/formats';
import { FRAME_RATE } from '../core/pfnn/body';
import { generateClip } from '../core/pfnn/character/character';
import { numberWithin, termOption } from './options';
import {
  checkOutput,
  type ForceFlag,
  readModel,
  refuseToReplace,
  requireExtension,
  writeClipFile,
} from './pfnn/modelFiles';
import { showProgress, printNotes } from './terminal';

interface GenerateFlags extends ForceFlag {
  readonly seconds: number;
  readonly speed: number;
  readonly turn: number;
}

/** Metres a second. A nearer miss does not show in the note's figures. */
const SPEED_TOLERANCE = 0.01;

async function generate(input: string, output: string, flags: GenerateFlags): Promise<void> {
  const { seconds, speed, turn } = flags;
  requireExtension(output, SKELETON_OUTPUT.extensions[0]);
  await refuseToReplace(input, output);
  await checkOutput(output, flags);
  const model = await readModel(input);
  const [least, greatest] = model.speeds;
  const nearest = Math.max(least, Math.min(greatest, speed));
  if (Math.abs(nearest - speed) > SPEED_TOLERANCE) {
    const range = `${least.toFixed(2)} to ${greatest.toFixed(2)} m/s`;
    printNotes([
      `mocap: ${speed} m/s is outside the ${range} that the model was trained on; using ${nearest.toFixed(2)}`,
    ]);
  }
  showProgress('Generating');
  const notes = await writeClipFile(output, generateClip(model, seconds, speed, turn), {
    ...flags,
    sources: [input],
  });
  printNotes(notes.map((note) => `mocap: ${note}`));
}

const EXAMPLES = `
Examples:
  mocap generate walker.pfnn straight.bvh --seconds 10 --speed 1.2
  mocap generate walker.pfnn right.bvh --seconds 60 --speed 1.1 --turn -0.5`;

export function addGenerate(program: Command): void {
  program
    .command('generate')
    .description(`make steady motion with a trained model, on its skeleton at ${FRAME_RATE} fps`)
    .argument('<model>', 'a model from mocap train')
    .argument('<out>', 'the .bvh to write')
    .addOption(termOption('--seconds <n>', "the clip's length", numberWithin(0.1, 3600)).default(10))
    .addOption(termOption('--speed <m/s>', 'the speed ahead', numberWithin(-20, 20)).default(1.1))
    .addOption(
      termOption('--turn <rad/s>', 'the rate of turn; positive is left', numberWithin(-3, 3)).default(0),
    )
    .option('--force', 'replace an existing output')
    .addHelpText('after', EXAMPLES)
    .action(generate);
}
