import { textFormatById } from '../../src/core/formats/registry';
import { linesOf, readText } from '../../src/core/formats/text/readText';

/** Reads a text in which `‸` marks the cursor. An AMC takes the text of its ASF. */
export function readMarked(formatId: string, marked: string, asf?: string) {
  const before = marked.split('‸')[0].split('\n');
  const text = marked.replace('‸', '');
  const skeletonClip = asf === undefined ? undefined : readText(textFormatById('asf'), asf).clip;
  return {
    model: readText(textFormatById(formatId), text, { skeletonClip }),
    lines: linesOf(text),
    position: { line: before.length - 1, character: before.at(-1).length },
  };
}
