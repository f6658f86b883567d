import { LARGEST_VALUE } from './scanNumbers';
import { matchWords, withoutComment, type Word } from './words';

/** One column's text on a row. */
export interface Cell extends Word {
  /** NaN if the text gives none. */
  readonly value: number;
  /** What is wrong with the token that this cell begins. */
  readonly fault?: {
    readonly code: 'not-a-number' | 'non-finite-value' | 'fused-numbers';
    readonly token: Word;
  };
}

const UNSIGNED = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(`^[+-]?${UNSIGNED}$`, 'i');
const NUMBERS = new RegExp(`[+-]?${UNSIGNED}`, 'gi');
const FUSED = new RegExp(`^[+-]?${UNSIGNED}(?:[+-]${UNSIGNED})+$`, 'i');
/** Such as `1.250012.5000`: nothing shows where one number ends. */
const RUN_TOGETHER = /^[+-]?\d*(?:\.\d+){2,}$/;
/** As C libraries, Microsoft's older one, Python and spreadsheets print them. */
const NON_FINITE =
  /^[+-]?(?:nan(?:\(\w*\))?|inf(?:inity)?|1\.#(?:ind|inf|[qs]nan|io|j|r)\d*|#?n\/?a|none|null|#(?:div\/0|num|value|ref|null)!|#name\?)$/i;
/** `standardize` has nothing to change in it. */
const STANDARD_ROW = /^[-+.\deE \t]*$/;
const TOKEN = /[^\s,]+/g;
const LONGEST_FUSED_TOKEN = 4096;
/** A row that has lost its line ends can hold a whole clip. Past this many, its extra values are just counted. */
const MAX_EXTRA_CELLS = 1000;
/** A row shorter than this for each cell allowed is split whole, which spares usual rows the counting. */
const UNCOUNTED_CHARACTERS_PER_CELL = 16;
/** Acclaim's grammar reads any bracket as a space. */
const ANY_BRACKET = /[()]/g;
/** In a table, a spreadsheet may have written −0.5 as `(0.5)`. Those brackets stay, and are reported. */
const GROUPING_BRACKET = /\([\d.,]{1,32}\)|[()]/g;

/** Rewrites a row, keeping every column in place, so that only spaces and commas separate its values. */
function standardize(row: string, expected: number, brackets: RegExp): string {
  if (STANDARD_ROW.test(row)) return row;
  const blank = (found: string): string => ' '.repeat(found.length);
  const plain = withoutComment(row)
    .replace(/\u2212/g, '-')
    .replace(/nan\(\w*\)/gi, (found) => 'nan'.padEnd(found.length))
    .replace(/",|,"|"|\p{Cc}/gu, blank)
    .replace(brackets, (found) => (found.length > 1 ? found : ' '));
  const commasSeparate = /,(?!\d)|,\d+[,.]|\.\d*,/.test(plain);
  const othersSeparate = /[^\s;][\s;]+[^\s;]/.test(plain);
  const hasDecimalCommas = !commasSeparate && (othersSeparate || expected === 1);
  return (hasDecimalCommas ? plain.replaceAll(',', '.') : plain).replaceAll(';', ',');
}

/** Spreadsheets and pandas write a missing value as nothing between two separators. */
function splitTokens(row: string, from: number, expected: number): Word[] {
  const tokens = matchWords(row, TOKEN, from);
  if (tokens.length === 0 || tokens.length >= expected) return tokens;
  const withEmpty = matchWords(row, /[^\s,]+|(?<=^|,)(?=\s*,)/g, from);
  return withEmpty.length === expected ? withEmpty : tokens;
}

/**
 * The careful path: the cells of `line` from column `from`, however they are separated and whatever is wrong
 * with them. `expected` settles what the text leaves open: whether `1,5` and `0.0-7.5` are one value or two.
 */
export function splitCells(line: string, from: number, expected: number): Cell[] {
  return cellsIn(standardize(line.slice(from), expected, ANY_BRACKET), line, from, expected);
}

/** `row` is the standard form of `line` from column `from`, or a beginning of it. */
function cellsIn(row: string, line: string, from: number, expected: number): Cell[] {
  const tokens = splitTokens(row, from, expected);
  const original = ({ start, end }: Word): Word => ({ text: line.slice(start, end), start, end });
  const cells: Cell[] = [];
  const add = ({ start, end }: Word, value: number, fault?: Cell['fault']): void => {
    cells.push({ text: line.slice(start, end), start, end, value, fault });
  };
  let lacking = expected - tokens.length;
  for (const token of tokens) {
    const { text } = token;
    const isNumber = NUMBER.test(text);
    const maySplit = lacking > 0 && text.length <= LONGEST_FUSED_TOKEN;
    if (isNumber && Math.abs(Number(text)) <= LARGEST_VALUE) {
      add(token, Number(text));
    } else if (isNumber || text === '' || NON_FINITE.test(text)) {
      add(token, NaN, { code: 'non-finite-value', token: original(token) });
    } else if (maySplit && FUSED.test(text)) {
      const parts = matchWords(text, NUMBERS, token.start);
      parts.forEach((part, index) => {
        const value = Math.abs(Number(part.text)) <= LARGEST_VALUE ? Number(part.text) : NaN;
        add(part, value, index === 0 ? { code: 'fused-numbers', token: original(token) } : undefined);
      });
      lacking -= parts.length - 1;
    } else {
      add(token, NaN, { code: 'not-a-number', token: original(token) });
      const hidden = maySplit && RUN_TOGETHER.test(text) ? Math.min(lacking, text.split('.').length - 2) : 0;
      for (let i = 0; i < hidden; i++) add(token, NaN);
      lacking -= hidden;
    }
  }
  return cells;
}

export interface Row {
  /** One for each value, but for the later ones of far too many. */
  readonly cells: Cell[];
  readonly valueCount: number;
  /** Where the last value ends. */
  readonly end: number;
}

/** The cells of a line that holds one whole frame. */
export function splitRow(line: string, columnCount: number): Row {
  const row = standardize(line, columnCount, GROUPING_BRACKET);
  const maxCells = columnCount + MAX_EXTRA_CELLS;
  let [tokenCount, cut, end] = [0, row.length, 0];
  if (row.length > UNCOUNTED_CHARACTERS_PER_CELL * maxCells) {
    for (TOKEN.lastIndex = 0; TOKEN.test(row);) {
      end = TOKEN.lastIndex;
      if (++tokenCount === maxCells) cut = end;
    }
  }
  const cells = cellsIn(row.slice(0, cut), line, 0, columnCount);
  return tokenCount > maxCells
    ? { cells, valueCount: tokenCount, end }
    : { cells, valueCount: cells.length, end: cells.at(-1)?.end ?? 0 };
}

/** Whether any cell is a number or stands for one, as `nan` does. */
export function hasValues(cells: readonly Cell[]): boolean {
  return cells.some(({ value, fault }) => !Number.isNaN(value) || fault?.code === 'non-finite-value');
}
