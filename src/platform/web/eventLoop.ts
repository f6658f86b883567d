import type { Platform } from '../platform';

/** A browser delays nested timers by 4 ms each, and messages not at all. */
export const inNextRound: Platform['inNextRound'] = (resume) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(undefined);
};
