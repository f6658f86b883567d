import type { Codec } from '../format';
import { textCodec } from '../text/textCodec';
import { expmapFormat } from './expmapFormat';
import { exportExpmap } from './exportExpmap';

export const expmapCodec: Codec = { ...textCodec(expmapFormat), write: exportExpmap };
