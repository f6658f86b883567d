// Checking and writing a command's output file.
import { constants } from 'node:fs';
import { access } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileIdOf, isFolder } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import { exists, writeWhole } from '../platform/writeWhole';
import { CommandError, usageError } from './exit';
import { refuseWindowsName } from './windowsArguments';

export interface ForceFlag {
  readonly force?: boolean;
}

/** An output is no more readable than the files that it is made from. */
export interface OutputOptions extends ForceFlag {
  readonly sources: readonly string[];
}

export function requireExtension(output: string, extension: string): void {
  if (!output.toLowerCase().endsWith(extension))
    throw usageError(`the output must end in ${extension}, and ${output} does not`);
}

/** The one of `inputs` that is this file, under any name. */
export async function inputAt(file: string, inputs: readonly string[] = []): Promise<string | undefined> {
  const id = inputs.length > 0 ? await fileIdOf(file) : undefined;
  for (const input of inputs) if (id !== undefined && id === (await fileIdOf(input))) return input;
  return undefined;
}

export async function refuseToReplace(source: string | undefined, output: string): Promise<void> {
  if (source === undefined || !(await inputAt(output, [source]))) return;
  throw usageError(`${output} is the input ${source}; choose another output`);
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

export async function writeChunks(
  output: string,
  chunks: Iterable<string | Uint8Array>,
  { force, sources }: OutputOptions,
): Promise<void> {
  await writeWhole(output, chunks, { overwrite: force === true, sources }).catch((error: unknown) => {
    throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
  });
}
