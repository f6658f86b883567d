import type { Codec } from '../format';
import { readFbx } from './readFbx';

export const fbxCodec: Codec = {
  read: readFbx,
  write: async (source, options) => (await import('./write/exportFbx')).exportFbx(source, options),
};
