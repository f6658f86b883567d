import type { Lines } from '../formats/text/textModel';
import type { TextEdit } from '../model/textEdit';
import { lineRange } from '../model/textRange';

/** The one edit that turns a line's text into another, or none if they are the same. */
export function lineChange(line: number, before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return [
    { range: lineRange(line, head, before.length - tail), text: after.slice(head, after.length - tail) },
  ];
}

/** Removes lines with their ends; `end` is excluded. */
export function lineRemoval(lines: Lines, start: number, end: number): TextEdit {
  const last = lines.lineCount - 1;
  const to = end <= last ? { line: end, character: 0 } : { line: last, character: lines.lineAt(last).length };
  return { range: { start: { line: start, character: 0 }, end: to }, text: '' };
}

export function indentOf(text: string): string {
  return text.slice(0, text.length - text.trimStart().length);
}
