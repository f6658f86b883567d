import type { Lines } from '../textModel';
import type { TextEdit } from '../../../model/textEdit';
import type { TextPosition } from '../../../model/textRange';

/** Up to this many edits stay as they are; VS Code itself applies more than that as one. */
const MAX_KEPT_APART = 1000;
/** About what an edit's range and address take in a message. */
const MAX_GAP_CHARACTERS = 300;
/** V8 leaves a string this long in place, where its collector would copy each shorter one in a pause. */
const MAX_JOINED_CHARACTERS = 1 << 19;

/** Fewer edits with the same result: close neighbours become one. `edits` are in text order. */
export function joinEdits(edits: readonly TextEdit[], lines: Lines): readonly TextEdit[] {
  if (edits.length <= MAX_KEPT_APART) return edits;
  const joined: TextEdit[] = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    const hasRoom = last && last.text.length < MAX_JOINED_CHARACTERS;
    const gap = hasRoom ? shortTextBetween(lines, last.range.end, edit.range.start) : undefined;
    if (!last || gap === undefined) joined.push(edit);
    else
      joined[joined.length - 1] = {
        range: { start: last.range.start, end: edit.range.end },
        text: last.text + gap + edit.text,
      };
  }
  return joined;
}

function shortTextBetween(lines: Lines, from: TextPosition, to: TextPosition): string | undefined {
  let text = '';
  for (let { line } = from; line <= to.line; line++) {
    const whole = lines.lineAt(line);
    const start = line === from.line ? from.character : 0;
    text += line === to.line ? whole.slice(start, to.character) : `${whole.slice(start)}\n`;
    if (text.length > MAX_GAP_CHARACTERS) return undefined;
  }
  return text;
}
