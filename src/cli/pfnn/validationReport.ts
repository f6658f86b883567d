import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { outputNames } from '../../app/outputNames';
import { SKELETON_OUTPUT, stemOf } from '../../core/formats';
import type { Validation } from '../../core/pfnn/validation';
import { reasonOf } from '../../platform/reasonOf';
import { CommandError } from '../exit';
import { table } from '../terminal';
import { checkOutput, writeClipFile, type ForceFlag, type OutputOptions } from './modelFiles';

type ClipPaths = ReadonlyMap<string, { readonly truth: string; readonly network: string }>;

/** Makes the folder, and gives the two paths in it for each held-out file. None of them is taken. */
export async function planClips(
  folder: string,
  names: readonly string[],
  flags: ForceFlag,
): Promise<ClipPaths> {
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

export async function writeClips(
  validations: readonly Validation[],
  paths: ClipPaths,
  options: OutputOptions,
): Promise<void> {
  for (const { name, truth, network } of validations) {
    const pair = paths.get(name);
    if (!pair) continue;
    await writeClipFile(pair.truth, truth, options);
    await writeClipFile(pair.network, network, options);
  }
}

export function validationLines(validations: readonly Validation[]): string[] {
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
