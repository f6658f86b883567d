import { amcFormat } from './acclaim/amcFormat';
import { asfFormat } from './acclaim/asfFormat';
import { bvhFormat } from './bvh/bvhFormat';
import type { TextFormat } from './text/textModel';

export const TEXT_FORMATS: readonly TextFormat[] = [bvhFormat, asfFormat, amcFormat];

export function textFormatById(id: string): TextFormat | undefined {
  return TEXT_FORMATS.find((format) => format.id === id);
}

/** By extension, in any case. */
export function textFormatFor(fileName: string): TextFormat | undefined {
  return TEXT_FORMATS.find(({ extension }) => fileName.toLowerCase().endsWith(extension));
}
