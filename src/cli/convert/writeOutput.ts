import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { LoadedFile } from '../../platform/clipLoader';
import { isSameFile } from '../../platform/fileId';
import { writeWhole } from '../../platform/writeWhole';
import { CommandError, EXIT } from '../exit';
import { lacksItem } from '../inputs';
import { reasonOf } from '../../platform/reasonOf';
import type { ConvertFlags, Output } from './output';

export async function refuseToReplace(source: string | undefined, output: string): Promise<void> {
  if (source === undefined || !(await isSameFile(source, output))) return;
  throw new CommandError(`${output} is the input ${source}; choose another output`, EXIT.usage);
}

/** Writes what was readable of one input. */
export async function writeOutput(
  loaded: LoadedFile<string>,
  output: string,
  writer: Output,
  flags: ConvertFlags,
  /** In a folder's conversion: the folders from that one down to the input's. */
  folders?: readonly string[],
): Promise<void> {
  const { file, clip } = loaded;
  await refuseToReplace(loaded.skeleton?.file, output);
  if (!clip) throw new CommandError(`nothing in ${file} could be read, so ${output} was not written`);
  if (lacksItem(loaded))
    throw new CommandError(`${file} has no item ${flags.item}, so ${output} was not written`);
  if (clip.kind === 'markers' && clip.item && flags.item === undefined && !writer.isWholeCopy)
    flags.note(`${file} holds ${clip.item.count} clips and this is item 0; --item chooses another`);

  const pieces = await writer.render({ ...loaded, clip }, flags);
  try {
    if (folders) await mkdir(dirname(output), { recursive: true });
    // Files are often kept private by their folder's mode alone.
    const sources = [file, ...(loaded.skeleton ? [loaded.skeleton.file] : []), ...(folders ?? [])];
    await writeWhole(output, pieces, { overwrite: flags.force === true, sources });
  } catch (error) {
    throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
  }
}
