// All that the extension runs on a worker. Nothing in this folder may import `vscode`.

/** A thread sets up just the modules that it is asked for, and so gives its first answer sooner. */
function lazy<Run extends (...given: never[]) => unknown>(load: () => Promise<Run>): Run {
  return (async (...given) => (await load())(...given)) as Run;
}

export const WORKER_FUNCTIONS = {
  analyse: lazy(async () => (await import('./analyses')).analyse),
  readScene: lazy(async () => (await import('./readScene')).readScene),
  probeArrays: lazy(async () => (await import('./readScene')).probeArrays),
  scanFile: lazy(async () => (await import('../../app/scanJob')).runScanJob),
  editC3d: lazy(async () => (await import('./saving')).editC3d),
  formatsFor: lazy(async () => (await import('./saving')).formatsFor),
  saveToDisk: lazy(async () => (await import('./saving')).saveToDisk),
  saveToMemory: lazy(async () => (await import('./saving')).saveToMemory),
  tryOperation: lazy(async () => (await import('./saving')).tryOperation),
  joinClips: lazy(async () => (await import('./saving')).joinClips),
  rewrite: lazy(async () => (await import('./rewrite')).rewrite),
  trainModel: lazy(async () => (await import('./trainModel')).trainModel),
  runAgentTool: lazy(async () => (await import('./agentTools')).runAgentTool),
};

export type WorkerFunctions = typeof WORKER_FUNCTIONS;
