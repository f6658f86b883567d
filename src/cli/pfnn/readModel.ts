import { readFile, stat } from 'node:fs/promises';
import type { Model } from '../../core/pfnn/model';
import { decodeModel } from '../../core/pfnn/modelFile';
import { reasonOf } from '../../platform/reasonOf';
import { CommandError } from '../exit';

const MAX_MEBIBYTES = 256;

export async function readModel(path: string): Promise<Model> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_MEBIBYTES * 2 ** 20)
      throw new Error(`the limit for a model is ${MAX_MEBIBYTES} MiB`);
    return decodeModel(await readFile(path));
  } catch (error) {
    throw new CommandError(`cannot read ${path}: ${reasonOf(error)}`);
  }
}
