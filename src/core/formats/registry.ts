import { amcFormat } from './acclaim/amcFormat';
import { asfFormat } from './acclaim/asfFormat';
import { bvhFormat } from './bvh/bvhFormat';
import { expmapFormat } from './expmap/expmapFormat';
import type { TextFormat } from './text/textModel';

export const TEXT_FORMATS: readonly TextFormat[] = [bvhFormat, asfFormat, amcFormat, expmapFormat];

export function textFormatById(id: string): TextFormat | undefined {
  return TEXT_FORMATS.find((format) => format.id === id);
}

/** By extension, in any case. A format that `recognizes` its files is just a candidate. */
export function textFormatFor(fileName: string): TextFormat | undefined {
  return TEXT_FORMATS.find(({ extension }) => fileName.toLowerCase().endsWith(extension));
}
