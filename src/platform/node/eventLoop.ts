import type { Platform } from '../platform';

export const inNextRound: Platform['inNextRound'] = (resume) => setImmediate(resume);
