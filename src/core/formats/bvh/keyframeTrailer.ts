import type { FrameTable } from '../text/frameTable';

/**
 * Second Life's editors (Avimator, QAvimator) put a line for each joint below the rows: a count, and that many
 * keyframe numbers. Gives the index of the first such line, which is the number of frames, or undefined.
 */
export function keyframeTrailerStart(table: FrameTable, declared = 0): number | undefined {
  const { values, held, columnCount, count } = table;
  const isShort = (row: number): boolean => table.tag(row) < columnCount;
  const countsItself = (row: number): boolean => values[row * columnCount] === table.tag(row) - 1;
  const hasWholeNumbers = (row: number): boolean =>
    values
      .subarray(row * columnCount, row * columnCount + Math.min(table.tag(row), columnCount))
      .every((value) => Number.isInteger(value) && value >= 0);

  // A joint with many keys has a line as long as a frame's, or longer.
  const isKeyLine = (row: number): boolean => (countsItself(row) || isShort(row)) && hasWholeNumbers(row);
  // Settings such as `Scale: 1.25` may follow.
  const isSetting = (row: number): boolean =>
    row >= declared && isShort(row) && held?.[row * columnCount] === 1;
  const least = declared < count ? Math.max(1, declared) : 1;
  let start = count;
  let [hasShort, allCount] = [false, true];
  while (start > least && (isKeyLine(start - 1) || isSetting(start - 1))) {
    start--;
    hasShort ||= isShort(start);
    allCount &&= countsItself(start);
  }
  if (!hasShort || !isKeyLine(start) || isShort(start - 1)) return undefined;
  // A cut or damaged row can hold whole numbers too, so two of the three signs have to agree.
  const signs = [start === declared, allCount, count - start > 1];
  return signs.filter(Boolean).length >= 2 ? start : undefined;
}
