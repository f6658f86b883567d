import { t } from '@vscode/l10n';
import type { Platform } from '../platform';
import workerBundle from './workerBundle';

/** Where VS Code stands in for nested workers, it keeps their `error` events to itself. So failures are posted. */
type Envelope = { readonly message: unknown } | { readonly failure: Error };

let bundleUrl: string | undefined;

export const coreCount: Platform['coreCount'] = () => navigator.hardwareConcurrency;

/** A page that is not cross-origin isolated has no `SharedArrayBuffer`. */
export const createPostedBuffer: Platform['createPostedBuffer'] = (byteCount) => new ArrayBuffer(byteCount);

/** VS Code refuses a worker at a `vscode-remote:` address, and takes a blob wherever the extension is installed. */
export const startThread: Platform['startThread'] = ({ onMessage, onFailure }) => {
  bundleUrl ??= URL.createObjectURL(new Blob([workerBundle], { type: 'text/javascript' }));
  const worker = new Worker(bundleUrl);
  worker.onmessage = ({ data }: MessageEvent<Envelope>) =>
    'failure' in data ? onFailure(data.failure) : onMessage(data.message);
  worker.onmessageerror = () => onFailure(new Error(t`it needs too much memory`));
  worker.onerror = ({ message }) => onFailure(new Error(message || t`the browser did not start a worker`));
  return {
    post: (message, transferred) => worker.postMessage(message, transferred),
    end: () => worker.terminate(),
  };
};

const send = (envelope: Envelope): void => self.postMessage(envelope);

export const parentThread: Platform['parentThread'] = {
  listen(onMessage) {
    self.onmessage = ({ data }) => onMessage(data);
    self.onmessageerror = () => send({ failure: new Error(t`it needs too much memory`) });
  },
  post: (message) => send({ message }),
};
