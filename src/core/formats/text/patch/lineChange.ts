import type { TextEdit } from '../../../model/textEdit';
import { lineRange } from '../../../model/textRange';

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
