import { splitCells } from '../text/cells';
import { EXPMAP_LAYOUTS, type ExpmapLayout } from './skeletons';

/** A damaged row still tells the two layouts apart within this many values. */
const WIDTH_TOLERANCE = 8;
/** Fewer numbers than this on a line are a title's. */
const FEWEST_IN_A_ROW = 12;
const MOST_LINES_SNIFFED = 30;

/** A line's values, NaN where one is bad; none for a title or for column names, be they 0, 1, 2… */
export function rowValuesOf(line: string): number[] {
  const values = splitCells(line, 0, 0).map(({ value }) => value);
  const numberCount = values.filter((value) => !Number.isNaN(value)).length;
  const countsColumns = values.every((value, index) => value === values[0] + index);
  return numberCount < Math.max(FEWEST_IN_A_ROW, values.length / 2) || countsColumns ? [] : values;
}

export function layoutFor(valueCount: number): ExpmapLayout | undefined {
  return EXPMAP_LAYOUTS.find(
    ({ skeleton }) => Math.abs(skeleton.columnCount - valueCount) <= WIDTH_TOLERANCE,
  );
}

/** Whether a text begins with a row of exactly one layout's width, whose rotations look like radians. */
export function looksLikeExpmap(head: string): boolean {
  return head.split(/[\r\n]+/, MOST_LINES_SNIFFED).some((line) => {
    const values = rowValuesOf(line);
    const beyondATurn = values.slice(3).filter((value) => Math.abs(value) > 2 * Math.PI);
    return (
      layoutFor(values.length)?.skeleton.columnCount === values.length &&
      beyondATurn.length < values.length / 10
    );
  });
}
