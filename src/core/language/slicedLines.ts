import type { Lines } from '../formats/text/textModel';
import type { Steps } from '../model/slices';

const LINES_PER_STEP = 2000;

/** As `linesOf`. It keeps offsets, because millions of small strings make the collector's pauses long. */
export function* indexLines(text: string): Steps<Lines> {
  const breaks = /\r\n?|\n/g;
  let starts = new Uint32Array(LINES_PER_STEP);
  let lineCount = 1;
  while (breaks.test(text)) {
    if (lineCount === starts.length) {
      const grown = new Uint32Array(2 * lineCount);
      grown.set(starts);
      starts = grown;
    }
    starts[lineCount++] = breaks.lastIndex;
    if (lineCount % LINES_PER_STEP === 0) yield;
  }
  return {
    lineCount,
    lineAt(line) {
      if (line === lineCount - 1) return text.slice(starts[line]);
      const next = starts[line + 1];
      return text.slice(starts[line], next - (text[next - 1] === '\n' && text[next - 2] === '\r' ? 2 : 1));
    },
  };
}
