// The readers that the registry loads lazily, for tests that read a text at once.
import { readerFor } from '../../src/core/formats';
import { amcFormat } from '../../src/core/formats/acclaim/amcFormat';
import { asfFormat } from '../../src/core/formats/acclaim/asfFormat';
import { bvhFormat } from '../../src/core/formats/bvh/bvhFormat';
import { expmapFormat } from '../../src/core/formats/expmap/expmapFormat';

const TEXT_FORMATS = { bvh: bvhFormat, asf: asfFormat, amc: amcFormat, expmap: expmapFormat };

export const textFormatById = (id: string) => TEXT_FORMATS[id];
export const textFormatFor = (fileName: string) => TEXT_FORMATS[readerFor(fileName)?.id];
