import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Platform } from '../platform';

/** `crypto.subtle` takes its input in one piece, and answers later. */
export const createSha256: Platform['createSha256'] = () => {
  const hash = sha256.create();
  return { update: (bytes) => hash.update(bytes), hex: () => bytesToHex(hash.digest()) };
};

export const ignoresPathCase: Platform['ignoresPathCase'] = false;

/** A browser delays nested timers by 4 ms each, and messages not at all. */
export const inNextRound: Platform['inNextRound'] = (resume) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(undefined);
};
