// A line of a table, and what its cells hold.
import { lineRange, type TextRange } from '../../model/textRange';
import { type Line as FieldLine, localNumber, numberIn } from '../text/fields';
import { LARGEST_VALUE } from '../text/scanNumbers';

/** Its fields include the empty ones at the end. */
export interface Line extends FieldLine {
  /** The file's last, with no line end. */
  readonly isUnterminated: boolean;
}

const COMMAS_ALONE = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+$/;

/** NaN for a cell that is empty or stands for a missing value; undefined for any other that is no clear number. */
export function numberAt(line: Line, index: number | undefined): number | undefined {
  const cell = index === undefined ? '' : line.fields[index];
  if (!cell) return NaN;
  let value = Number(cell);
  if (Number.isNaN(value)) {
    if (line.mixesDecimalMarks && COMMAS_ALONE.test(cell)) return undefined;
    value = localNumber(cell);
  }
  return Math.abs(value) <= LARGEST_VALUE ? value : numberIn(line, index ?? 0);
}

export function isNumberAt(line: Line, index: number | undefined): boolean {
  return Number.isFinite(numberAt(line, index));
}

/** QTM writes any word that its user chooses for a gap, once for each coordinate. */
export function isGapWord({ fields }: Line, first: number): boolean {
  return !/\d/.test(fields[first]) && [1, 2].every((next) => fields[first + next] === fields[first]);
}

export function startsWithValue(line: Line): boolean {
  return numberAt(line, 0) !== undefined || isGapWord(line, 0);
}

/** The three cells of each point that starts at one of these. */
export function tripleCells(firstCells: readonly number[]): number[] {
  return firstCells.flatMap((cell) => [cell, cell + 1, cell + 2]);
}

/** The cells from which three labels in a row stand for X, Y and Z. */
export function tripleStarts(
  labels: readonly string[],
  axisOf: (label: string) => string | undefined,
): number[] {
  const axes = labels.map((label) => axisOf(label)?.toLowerCase());
  return [...axes.keys()].filter((at) => axes[at] === 'x' && axes[at + 1] === 'y' && axes[at + 2] === 'z');
}

export function isBlank({ fields }: Line): boolean {
  return !fields.some(Boolean);
}

export function wholeLine({ index, text }: Line): TextRange {
  return lineRange(index, 0, text.length);
}
