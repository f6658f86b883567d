// A line of a TRC or of a table of markers, cut into fields. Unlike a skeleton's row, it can have empty ones: gaps.
import type { TextRange } from '../../model/textRange';
import { splitRow } from './cells';
import { LARGEST_VALUE } from './scanNumbers';
import { rangeOfSpan, type Span, trimmedWord } from './words';

/** A space stands for any run of spaces, so it cannot mark an empty field. */
export type Separator = '\t' | ';' | ',' | ' ';

export interface Line {
  readonly index: number;
  readonly text: string;
  readonly separator: Separator;
  /** Trimmed, and without the empty ones at the end. */
  readonly fields: readonly string[];
  /** Some of its fields have a comma and others a decimal point, so `1,234` may be either of two numbers. */
  readonly mixesDecimalMarks: boolean;
  /** The index of an empty cell in the text that is no field. */
  readonly spareCell?: number;
}

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED_NUMBER = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;
const OTHER_THOUSANDS = /^[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:[\s']\d{3})+(?:[.,]\d+)?)$/;

const hasDecimalPoint = (cell: string): boolean => /^[+-]?[\d,]*\.\d+$/.test(cell);

export function mixesDecimalMarks(text: string, separator: Separator, fields: readonly string[]): boolean {
  return (separator !== ',' || text.includes('"')) && text.includes(',') && fields.some(hasDecimalPoint);
}

function separatorOf(text: string): Separator {
  if (text.trimEnd().includes('\t')) return '\t';
  if (text.includes(';')) return ';';
  // A comma between two digits may be a decimal one, unless it is all that parts the values.
  const commasSeparate = /,(?!\d)|\D,|,\d+[,.]|\.\d*,/.test(text) || !/\S\s+\S/.test(text);
  return commasSeparate && text.includes(',') ? ',' : ' ';
}

/** The first group is a quoted field, the second a bare one. */
function matchFields(text: string, separator: Separator): RegExpExecArray[] {
  const pattern =
    separator === ' ' ? '"([^"]*)"|(\\S+)' : `(?: *"([^"]*)" *|([^${separator}]*))(?:${separator}|$)`;
  return [...text.matchAll(new RegExp(pattern, 'g'))];
}

export function splitLine(text: string, index: number, separator = separatorOf(text)): Line {
  const fields = (
    text.includes('"')
      ? matchFields(text, separator).map((match) => match[1] ?? match[2])
      : separator === ' '
        ? text.trim().split(/\s+/)
        : text.split(separator)
  ).map((field) => field.trim());
  while (fields.at(-1) === '') fields.pop();
  return { index, text, separator, fields, mixesDecimalMarks: mixesDecimalMarks(text, separator, fields) };
}

/** As `splitLine`, for a line as the file has it. Control characters include the end-of-file mark of DOS. */
export function readLine(text: string, index: number): Line {
  return splitLine(text.replace(/[^\P{Cc}\t]/gu, ' '), index);
}

/** Where each field is, without its quotes. The empty ones at the end are there too. */
export function fieldSpans({ text, separator, spareCell }: Line): Span[] {
  const spans = matchFields(text, separator).map((match): Span => {
    const field = match[1] ?? match[2];
    const start = match.index + match[0].indexOf(field);
    return trimmedWord(text, start, start + field.length);
  });
  // The pattern also matches nothing at the line's end, which is a field just after a separator.
  if (separator !== ' ' && !text.endsWith(separator)) spans.pop();
  return spareCell === undefined ? spans : spans.toSpliced(spareCell, 1);
}

/** Where a field is; the line's end for one that it lacks. */
export function fieldRange(line: Line, fieldIndex: number): TextRange {
  const lineEnd = { start: line.text.length, end: line.text.length };
  return rangeOfSpan(line.index, fieldIndex < line.fields.length ? fieldSpans(line)[fieldIndex] : lineEnd);
}

/** A number as a spreadsheet writes it in some locale: `1,5`, `1,234.5`, `1.234,5` or `1 234,5`. Else NaN. */
export function localNumber(text: string): number {
  if (text.includes('.') && GROUPED_NUMBER.test(text)) return Number(text.replaceAll(',', ''));
  const ungrouped = OTHER_THOUSANDS.test(text) ? text.replace(/[\s']|\.(?=.*,)/g, '') : text;
  return Number(ungrouped.replace(',', '.'));
}

/** NaN for a field that is empty or stands for a missing value; undefined for any other that is no number. */
export function numberIn(line: Line, fieldIndex: number): number | undefined {
  const field = line.fields[fieldIndex];
  if (!field || field === 'NaN') return NaN;
  if (PLAIN_NUMBER.test(field)) return Math.abs(Number(field)) <= LARGEST_VALUE ? Number(field) : undefined;
  // Beside decimal points, the comma in 1,234 parts thousands.
  if (line.mixesDecimalMarks && GROUPED_NUMBER.test(field)) return Number(field.replaceAll(',', ''));
  const local = /[,\s']/.test(field) ? localNumber(field) : NaN;
  if (Math.abs(local) <= LARGEST_VALUE) return local;
  const { cells } = splitRow(field, 1);
  return cells.length === 1 && (!cells[0].fault || cells[0].fault.code === 'non-finite-value')
    ? cells[0].value
    : undefined;
}
