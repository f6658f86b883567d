import { COMMA, SPACE } from '../scanNumbers';
import type { Span } from '../words';

/** The side on which a file lines its numbers up, by padding them with spaces. */
export type Alignment = 'left' | 'right' | 'none';

/** A line with the places of its numbers. */
export interface CellLine {
  readonly text: string;
  readonly cells: readonly Span[];
}

/** Numbers parted by white space alone, or by commas alone. */
const PLAIN_ROW = /^(?:[-+.\deE \t]*|[-+.\deE,]*)$/;

/** The cells of a plain row, found far faster than through the source map; undefined for any other row. */
export function plainCells(text: string): Span[] | undefined {
  if (!PLAIN_ROW.test(text)) return undefined;
  const cells: Span[] = [];
  for (let start = 0, end = 0; end <= text.length; end++) {
    const code = end < text.length ? text.charCodeAt(end) : SPACE;
    if (code > SPACE && code !== COMMA) continue;
    if (end > start) cells.push({ start, end });
    start = end + 1;
  }
  return cells;
}

/** Judges by pairs of numbers of unequal length: those in one column, or failing that, neighbours. */
export function alignmentOf(samples: readonly (readonly CellLine[])[]): Alignment {
  const fields = samples.map((lines) =>
    lines.flatMap(({ cells }) =>
      cells.map(({ start, end }, i) => ({
        length: end - start,
        right: end - (cells[i - 1]?.end ?? 0),
        left: (cells[i + 1]?.start ?? NaN) - start,
      })),
    ),
  );
  const pairsWith = (
    other: (sample: number, i: number) => (typeof fields)[0][0] | undefined,
  ): Record<'left' | 'right', boolean>[] =>
    fields.flatMap((sample, index) =>
      sample.flatMap((a, i) => {
        const b = other(index, i);
        return b && b.length !== a.length ? [{ left: a.left === b.left, right: a.right === b.right }] : [];
      }),
    );
  const stacked = pairsWith((sample, i) => fields[sample + 1]?.[i]);
  const pairs = stacked.length > 0 ? stacked : pairsWith((sample, i) => fields[sample][i + 1]);
  const [left, right] = [pairs.filter((pair) => pair.left).length, pairs.filter((pair) => pair.right).length];
  if (Math.max(left, right) * 2 < pairs.length || left + right === 0) return 'none';
  return right >= left ? 'right' : 'left';
}

/** A gap with `growth` fewer spaces at its end. Numbers that only spaces part keep one. */
function narrowed(gap: string, growth: number, mayVanish: boolean): string {
  if (growth <= 0) return gap + ' '.repeat(-growth);
  let end = gap.length;
  const least = Math.max(mayVanish ? 0 : 1, gap.length - growth);
  while (end > least && gap[end - 1] === ' ') end--;
  return gap.slice(0, end);
}

/**
 * The line with other numbers. Each takes the separator and the width of the cell that `slots` names, by
 * default the one in its place. What stands before and after the cells stays.
 */
export function withCells(
  { text, cells }: CellLine,
  numbers: readonly string[],
  alignment: Alignment,
  slots?: ArrayLike<number>,
): string {
  const parts: string[] = [];
  let previousGrowth = 0;
  for (let i = 0; i < numbers.length; i++) {
    const slot = slots ? slots[i] : i;
    const growth = numbers[i].length - (cells[slot].end - cells[slot].start);
    const after = Math.max(slot, 1);
    // Fused numbers have no gap, and may lose the sign that parts them.
    let gap =
      i === 0
        ? text.slice(0, cells[0].start)
        : (after < cells.length && text.slice(cells[after - 1].end, cells[after].start)) || ' ';
    if (alignment === 'right') gap = narrowed(gap, growth, i === 0 && gap.trim() === '');
    if (alignment === 'left') gap = narrowed(gap, previousGrowth, false);
    previousGrowth = growth;
    parts.push(gap, numbers[i]);
  }
  parts.push(text.slice(cells[cells.length - 1].end));
  return parts.join('');
}
