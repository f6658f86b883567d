import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { t } from '@vscode/l10n';
import type { Platform } from '../platform';

export const coreCount: Platform['coreCount'] = availableParallelism;

export const createPostedBuffer: Platform['createPostedBuffer'] = (byteCount) =>
  new SharedArrayBuffer(byteCount);

export const startThread: Platform['startThread'] = (script, { onMessage, onFailure }, options) => {
  const worker = new Worker(script, options)
    .on('message', onMessage)
    .on('error', (error: NodeJS.ErrnoException) =>
      onFailure(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new Error(t`it needs too much memory`) : error),
    )
    .on('exit', () => onFailure(new Error(t`the thread that read it ended`)));
  return { post: (message) => worker.postMessage(message), end: () => void worker.terminate() };
};

export const parentThread: Platform['parentThread'] = {
  listen: (onMessage) => parentPort?.on('message', onMessage),
  post: (message) => parentPort?.postMessage(message),
  // What an unhandled rejection does depends on the host's flags; an exception always reaches the parent.
  fail: (error) =>
    setImmediate(() => {
      throw error;
    }),
};
