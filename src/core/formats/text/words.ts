import { lineRange, type TextRange } from '../../model/textRange';

/** A stretch of one line; the end is excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Word extends Span {
  readonly text: string;
}

/** Every match of a global pattern, with `shift` added to its columns. */
export function matchWords(text: string, pattern: RegExp, shift = 0): Word[] {
  // `matchAll` copies the pattern on each call, which takes longer than matching a header's line.
  const words: Word[] = [];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const word = found[0];
    words.push({ text: word, start: shift + found.index, end: shift + found.index + word.length });
    if (word === '') pattern.lastIndex++;
  }
  return words;
}

/** `text[start..end)` without the space around it. */
export function trimmedWord(text: string, start = 0, end = text.length): Word {
  const part = text.slice(start, end);
  const word = part.trim();
  const first = word === '' ? start : start + part.length - part.trimStart().length;
  return { text: word, start: first, end: first + word.length };
}

/** A comment begins with `#` or `//` at the start of a token, so `-1.#IND00` holds none. Nor does a spreadsheet's `#N/A`. */
export function withoutComment(line: string): string {
  const comment = line.search(/(?<!\S)(?:#(?!N\/A|NAME\?|[A-Z/0]{3,5}!)|\/\/)/);
  return comment < 0 ? line : line.slice(0, comment);
}

export function rangeOfSpan(line: number, { start, end }: Span): TextRange {
  return lineRange(line, start, end);
}

/** The range of one of some cells, or else of them all. */
export function rangeOfCells(line: number, cells: readonly Span[], index: number | undefined): TextRange {
  const cell = index === undefined ? undefined : cells.at(index);
  return cell ? rangeOfSpan(line, cell) : lineRange(line, cells[0].start, cells[cells.length - 1].end);
}

export function spanTouches({ start, end }: Span, character: number): boolean {
  return start <= character && character <= end;
}
