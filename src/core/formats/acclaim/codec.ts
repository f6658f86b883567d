import type { Codec } from '../format';
import { textCodec } from '../text/textCodec';
import { amcFormat } from './amcHeader';
import { asfFormat } from './asfFormat';
import { exportAmc } from './exportAmc';

export const asfCodec: Codec = textCodec(asfFormat);
export const amcCodec: Codec = { ...textCodec(amcFormat), write: exportAmc };
