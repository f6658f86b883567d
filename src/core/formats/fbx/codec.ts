import type { Codec } from '../format';
import { readFbx } from './readFbx';

export const fbxCodec: Codec = {
  read: readFbx,
};
