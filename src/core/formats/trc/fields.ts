import { lineRange, type TextRange } from '../../model/textRange';
import { splitRow } from '../text/cells';
import { LARGEST_VALUE } from '../text/scanNumbers';

/** A space stands for any run of spaces, so it cannot mark an empty field. */
export type Separator = '\t' | ';' | ',' | ' ';

export interface Line {
  readonly index: number;
  readonly text: string;
  readonly separator: Separator;
  /** Trimmed, and without the empty ones at the end. */
  readonly fields: readonly string[];
}

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED_NUMBER = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;

function separatorOf(text: string): Separator {
  if (text.trimEnd().includes('\t')) return '\t';
  if (text.includes(';')) return ';';
  // A comma between two digits may be a decimal one, unless it is all that parts the values.
  const commasSeparate = /,(?!\d)|\D,|,\d+[,.]|\.\d*,/.test(text) || !/\S\s+\S/.test(text);
  return commasSeparate && text.includes(',') ? ',' : ' ';
}

function splitQuoted(text: string, separator: Separator): string[] {
  const pattern =
    separator === ' '
      ? /"([^"]*)"|(\S+)/g
      : new RegExp(`(?: *"([^"]*)" *|([^${separator}]*))(?:${separator}|$)`, 'g');
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? match[2]);
}

export function splitLine(text: string, index: number, separator = separatorOf(text)): Line {
  const fields = (
    text.includes('"')
      ? splitQuoted(text, separator)
      : separator === ' '
        ? text.trim().split(/\s+/)
        : text.split(separator)
  ).map((field) => field.trim());
  while (fields.at(-1) === '') fields.pop();
  return { index, text, separator, fields };
}

/** Where a field is; the line's end for one that it lacks. */
export function fieldRange({ index, text, fields }: Line, fieldIndex: number): TextRange {
  if (fieldIndex >= fields.length) return lineRange(index, text.length, text.length);
  let end = 0;
  for (let i = 0; i <= fieldIndex; i++) end = text.indexOf(fields[i], end) + fields[i].length;
  return lineRange(index, end - fields[fieldIndex].length, end);
}

/** NaN for a field that is empty or stands for a missing value; undefined for any other that is no number. */
export function numberIn({ fields, text }: Line, fieldIndex: number): number | undefined {
  const field = fields[fieldIndex];
  if (!field || field === 'NaN') return NaN;
  if (PLAIN_NUMBER.test(field)) return Math.abs(Number(field)) <= LARGEST_VALUE ? Number(field) : undefined;
  // Beside decimal points, the comma in 1,234 parts thousands.
  if (GROUPED_NUMBER.test(field) && text.includes('.')) return Number(field.replaceAll(',', ''));
  const { cells } = splitRow(field, 1);
  return cells.length === 1 && (!cells[0].fault || cells[0].fault.code === 'non-finite-value')
    ? cells[0].value
    : undefined;
}
