// The readers that the registry loads lazily, for tests that read a text at once.
import { readerFor } from '../../src/core/formats';
import { amcLanguage, asfLanguage } from '../../src/core/formats/acclaim/acclaimLanguages';
import { bvhLanguage } from '../../src/core/formats/bvh/bvhLanguage';
import { expmapLanguage } from '../../src/core/formats/expmap/expmapLanguage';
import { repairEdits as editsByRules } from '../../src/core/formats/text/patch/patchText';

const TEXT_FORMATS = { bvh: bvhLanguage, asf: asfLanguage, amc: amcLanguage, expmap: expmapLanguage };

/** With the rules of the model's own format. */
export const repairEdits = (model, lines, change) =>
  editsByRules(model, lines, change, TEXT_FORMATS[model.clip.format]);

export const textFormatById = (id: string) => TEXT_FORMATS[id];
export const textFormatFor = (fileName: string) => TEXT_FORMATS[readerFor(fileName)?.id];
