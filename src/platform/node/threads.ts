import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parentPort, Worker } from 'node:worker_threads';
import { t } from '@vscode/l10n';
import type { Platform } from '../platform';

export const coreCount: Platform['coreCount'] = availableParallelism;

export const createPostedBuffer: Platform['createPostedBuffer'] = (byteCount) =>
  new SharedArrayBuffer(byteCount);

export const startThread: Platform['startThread'] = ({ onMessage, onFailure }, options) => {
  const worker = new Worker(options?.script ?? join(__dirname, 'worker.js'), options)
    .on('message', onMessage)
    .on('error', (error: NodeJS.ErrnoException) =>
      onFailure(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new Error(t`it needs too much memory`) : error),
    )
    .on('exit', () => onFailure(new Error(t`the thread that read it ended`)));
  return {
    post: (message, transferred) => worker.postMessage(message, transferred),
    end: () => void worker.terminate(),
  };
};

export const parentThread: Platform['parentThread'] = {
  listen: (onMessage) => void parentPort?.on('message', onMessage),
  post: (message) => parentPort?.postMessage(message),
};
