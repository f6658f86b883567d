import type { Codec } from '../format';
import { readOnlyCodec } from '../text/textCodec';
import { modelFormat } from './modelReader';
import { tableFormat } from './tableReader';

export const modelCodec = readOnlyCodec(modelFormat);

export function tableCodec(id: 'mot' | 'sto'): Codec {
  return readOnlyCodec(tableFormat(id), ({ analog }) => Boolean(analog?.channels.length));
}
