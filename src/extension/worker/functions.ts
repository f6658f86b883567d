// All that the extension runs on a worker. Nothing in this folder may import `vscode`.
import { runScanJob } from '../../platform/scanJob';
import { analyse } from './analyses';
import { readScene } from './readScene';
import { rewrite } from './rewrite';
import { editC3d, formatsFor, saveToDisk, saveToMemory } from './saving';
import type * as Training from './trainModel';

export const WORKER_FUNCTIONS = {
  analyse,
  readScene,
  scanFile: runScanJob,
  editC3d,
  formatsFor,
  saveToDisk,
  saveToMemory,
  rewrite,
  // Imported lazily: TensorFlow.js is slow to start.
  trainModel: async (...given: Parameters<typeof Training.trainModel>) =>
    (await import('./trainModel')).trainModel(...given),
};

export type WorkerFunctions = typeof WORKER_FUNCTIONS;
