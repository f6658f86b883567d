import { createTextReader } from '../text/createTextReader';
import type { TextFormat } from '../text/textModel';
import { BvhHeaderReader } from './header';

export const bvhFormat: TextFormat = {
  id: 'bvh',
  extension: '.bvh',
  needsSkeleton: false,
  createReader: (options) => createTextReader(new BvhHeaderReader(), options),
};
