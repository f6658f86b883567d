import type { TextEdit } from '../../model/textEdit';
import { lineRange } from '../../model/textRange';
import type { Lines } from './textModel';
import { rangeOfSpan, type Span } from './words';

/** How many characters two texts share at their starts, and how many of the rest at their ends. */
export function commonEnds(before: string, after: string): [head: number, tail: number] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return [head, tail];
}

/** The one edit that turns a line's text into another, or none if they are the same. */
export function lineChange(line: number, before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const [head, tail] = commonEnds(before, after);
  return [
    { range: lineRange(line, head, before.length - tail), text: after.slice(head, after.length - tail) },
  ];
}

export function replaceSpan(line: number, span: Span, text: string): TextEdit {
  return { range: rangeOfSpan(line, span), text };
}

export function insertAt(line: number, character: number, text: string): TextEdit {
  return { range: lineRange(line, character, character), text };
}

export function insertAbove(line: number, texts: readonly string[]): TextEdit {
  return insertAt(line, 0, `${texts.join('\n')}\n`);
}

export function insertBelow(lines: Lines, line: number, texts: readonly string[]): TextEdit {
  return insertAt(line, lines.lineAt(line).length, `\n${texts.join('\n')}`);
}

/** Both lines are included. The line end above them stays, even at the end of the file. */
export function deleteLines(lines: Lines, first: number, last = first): TextEdit {
  const end =
    last + 1 < lines.lineCount
      ? { line: last + 1, character: 0 }
      : { line: last, character: lines.lineAt(last).length };
  return { range: { start: { line: first, character: 0 }, end }, text: '' };
}

/** Takes the whole line if nothing else is on it, and otherwise the space before the span. */
export function deleteSpan(lines: Lines, line: number, { start, end }: Span): TextEdit {
  const text = lines.lineAt(line);
  const before = text.slice(0, start).trimEnd();
  if (before === '' && text.slice(end).trim() === '') return deleteLines(lines, line);
  return replaceSpan(line, { start: before === '' ? start : before.length, end }, '');
}

export function indentOf(lines: Lines, line: number): string {
  const text = lines.lineAt(line);
  return text.slice(0, text.length - text.trimStart().length);
}

/** What a line puts between its values, going by the text beside one of them. */
export function separatorBeside(text: string, { start, end }: Span): string {
  const after = /^"?[\s,;]+"?(?=[^\s#])/.exec(text.slice(end, end + 64))?.[0];
  const found = after ?? /(?<=\S)[\s,;"]+$/.exec(text.slice(Math.max(0, start - 64), start))?.[0] ?? ' ';
  return /[,;]/.test(found) ? found : found.includes('\t') ? '\t' : ' ';
}
