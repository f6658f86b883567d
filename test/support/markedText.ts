import { amcLanguage, asfLanguage } from '../../src/core/formats/acclaim/acclaimLanguages';
import { bvhLanguage } from '../../src/core/formats/bvh/bvhLanguage';
import { expmapLanguage } from '../../src/core/formats/expmap/expmapLanguage';
import { linesOf, readText } from '../../src/core/formats/text/readText';

export const LANGUAGE = { bvh: bvhLanguage, asf: asfLanguage, amc: amcLanguage, expmap: expmapLanguage };

/** Reads a text in which `‸` marks the cursor. An AMC takes the text of its ASF. */
export function readMarked(formatId: string, marked: string, asf?: string) {
  const before = marked.split('‸')[0].split('\n');
  const text = marked.replace('‸', '');
  const skeletonClip = asf === undefined ? undefined : readText(asfLanguage, asf).clip;
  return {
    model: readText(LANGUAGE[formatId], text, { skeletonClip }),
    lines: linesOf(text),
    position: { line: before.length - 1, character: before.at(-1).length },
  };
}
