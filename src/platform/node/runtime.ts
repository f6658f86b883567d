import { createHash } from 'node:crypto';
import type { Platform } from '../platform';

export const createSha256: Platform['createSha256'] = () => {
  const hash = createHash('sha256');
  return { update: (bytes) => hash.update(bytes), hex: () => hash.digest('hex') };
};

export const ignoresPathCase: Platform['ignoresPathCase'] = process.platform !== 'linux';

export const inNextRound: Platform['inNextRound'] = (resume) => setImmediate(resume);
