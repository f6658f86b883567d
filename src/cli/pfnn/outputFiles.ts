import { constants } from 'node:fs';
import { access } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { exportBvh } from '../../core/formats/bvh/exportBvh';
import { exportSourceOf } from '../../core/formats/writing/exportSource';
import type { SkeletonClip } from '../../core/model/clip';
import { isFolder } from '../../platform/nodeFiles';
import { reasonOf } from '../../platform/reasonOf';
import { exists, writeWhole } from '../../platform/writeWhole';
import { CommandError, EXIT } from '../exit';
import { refuseWindowsName } from '../windowsArguments';

export interface ForceFlag {
  readonly force?: boolean;
}

/** An output is no more readable than the files that it is made from. */
export interface OutputOptions extends ForceFlag {
  readonly sources: readonly string[];
}

export function requireExtension(output: string, extension: string): void {
  if (!output.toLowerCase().endsWith(extension))
    throw new CommandError(`the output must end in ${extension}, and ${output} does not`, EXIT.usage);
}

/** Before long work, so that none is lost to an output that cannot be written. */
export async function checkOutput(output: string, { force }: ForceFlag): Promise<void> {
  if (process.platform === 'win32') refuseWindowsName(output);
  if (await isFolder(output)) throw new CommandError(`cannot write ${output}: it is a folder`);
  if (!force && (await exists(output))) throw new CommandError(`${output} exists; add --force to replace it`);
  if (!(await isFolder(dirname(output))))
    throw new CommandError(`cannot write ${output}: there is no folder ${dirname(output)}`);
  await access(dirname(output), constants.W_OK).catch((error: unknown) => {
    throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
  });
}

export async function writePieces(
  output: string,
  pieces: Iterable<string | Uint8Array>,
  { force, sources }: OutputOptions,
): Promise<void> {
  await writeWhole(output, pieces, { overwrite: force === true, sources }).catch((error: unknown) => {
    throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
  });
}

/** Gives the exporter's notes. */
export async function writeBvh(
  output: string,
  clip: SkeletonClip,
  options: OutputOptions,
): Promise<readonly string[]> {
  const { pieces, notes } = await exportBvh(exportSourceOf(clip, basename(output), {}), {});
  await writePieces(output, pieces, options);
  return notes;
}
