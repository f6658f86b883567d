import { chmod, mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { blockingFiles } from '../blockingFiles';
import { fileIdOf, nodeFiles, readRange } from '../nodeFiles';
import type { Platform } from '../platform';
import { createOutput, saveOver, writeWhole } from '../writeWhole';

export const disk: Platform['disk'] = {
  files: nodeFiles,
  blockingFiles,
  homeFolder: homedir,
  fileIdOf,
  readRange,
  saveOver,
  createOutput,
  async writeOutput(path, chunks, sources) {
    await mkdir(dirname(path), { recursive: true });
    await writeWhole(path, chunks, { overwrite: true, sources });
  },
  async makePrivateFolder(path) {
    await mkdir(path, { recursive: true });
    await chmod(path, 0o700);
  },
};
