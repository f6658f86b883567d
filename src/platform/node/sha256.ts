import { createHash } from 'node:crypto';
import type { Platform } from '../platform';

export const createSha256: Platform['createSha256'] = () => {
  const hash = createHash('sha256');
  return { update: (bytes) => hash.update(bytes), hex: () => hash.digest('hex') };
};
