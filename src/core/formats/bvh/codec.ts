import type { Codec } from '../format';
import { textCodec } from '../text/textCodec';
import { bvhFormat } from './header';
import { exportBvh } from './exportBvh';

export const bvhCodec: Codec = { ...textCodec(bvhFormat), write: exportBvh };
