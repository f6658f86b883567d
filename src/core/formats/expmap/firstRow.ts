import { splitCells } from '../text/cells';
import { SNIFFED_CHARACTERS } from '../text/textModel';
import { EXPMAP_LAYOUTS, type ExpmapLayout } from './skeletons';

/** A damaged row still tells the two layouts apart within this many values. */
const WIDTH_TOLERANCE = 8;
/** Fewer numbers than this on a line are a title's. */
const MIN_IN_A_ROW = 12;
const MAX_LINES_SNIFFED = 30;
const ROOT_POSITION_COLUMNS = 3;
/** A network that predicts every column leaves end sites near zero: below this share of the joints' mean. */
const SITE_NOISE = 0.2;

/** A line's values, NaN where one is bad; none for a title or for column names, be they 0, 1, 2… */
export function rowValuesOf(line: string): number[] {
  const values = splitCells(line, 0, 0).map(({ value }) => value);
  const numberCount = values.filter((value) => !Number.isNaN(value)).length;
  const countsColumns = values.every((value, index) => value === values[0] + index);
  return numberCount < Math.max(MIN_IN_A_ROW, values.length / 2) || countsColumns ? [] : values;
}

export function layoutFor(valueCount: number): ExpmapLayout | undefined {
  return EXPMAP_LAYOUTS.find(
    ({ skeleton }) => Math.abs(skeleton.columnCount - valueCount) <= WIDTH_TOLERANCE,
  );
}

/**
 * Whether rows of a layout's width hold rotation vectors. Other programs write 99 numbers a row too, such as
 * MediaPipe's 33 landmarks. But a rotation vector is in radians, and an end site's stays at zero while joints turn.
 */
export function holdsRotations({ skeleton }: ExpmapLayout, rows: readonly (readonly number[])[]): boolean {
  const angles = rows.flatMap((row) => row.slice(ROOT_POSITION_COLUMNS)).filter(Boolean);
  const beyondATurn = angles.filter((value) => Math.abs(value) > 2 * Math.PI);
  if (beyondATurn.length > (rows.length * skeleton.columnCount) / 10) return false;
  // Counts and class labels.
  if (angles.length >= MIN_IN_A_ROW && angles.every(Number.isInteger)) return false;

  const sizesOf = (isSite: boolean): number[] =>
    skeleton.joints
      .filter(({ name, parent }) => parent >= 0 && (name === 'Site') === isSite)
      .flatMap(({ firstColumn }) => [firstColumn, firstColumn + 1, firstColumn + 2])
      .map((column) => rows.reduce((sum, row) => sum + (Math.abs(row[column]) || 0), 0));
  const [sites, joints] = [sizesOf(true), sizesOf(false)];
  const noise = (SITE_NOISE * joints.reduce((sum, size) => sum + size, 0)) / joints.length;
  return sites.filter((size) => size > noise).length <= sites.length / 4;
}

/** Whether a text begins with rows of exactly one layout's width, which hold rotations. */
export function looksLikeExpmap(head: string): boolean {
  const rows = head.split(/[\r\n]+/, MAX_LINES_SNIFFED).map(rowValuesOf);
  return EXPMAP_LAYOUTS.some((layout) => {
    const fitting = rows.filter(({ length }) => length === layout.skeleton.columnCount);
    // A tracker writes zeros until it finds a person, so they settle nothing while more rows follow.
    const isOpen = !fitting.some((row) => row.some(Boolean)) && head.length >= SNIFFED_CHARACTERS / 4;
    return fitting.length > 0 && !isOpen && holdsRotations(layout, fitting);
  });
}
