import { createTextReader } from '../text/createTextReader';
import type { TextFormat } from '../text/textModel';
import { AmcHeaderReader } from './amcHeader';

export const amcFormat: TextFormat = {
  id: 'amc',
  extension: '.amc',
  needsSkeleton: true,
  createReader: (options = {}) => createTextReader(new AmcHeaderReader(options), options),
};
