import type { ClipRow } from '../../src/core/audit/clipRow';
import type { SkeletonGroup, Outlier } from '../../src/core/audit/summarizeAudit';
import { counted } from '../../src/core/formats/text/phrases';
import { fieldsOf } from '../state/storedChecks';
import { COLUMNS } from './columns';

/** What the user has chosen. It outlives the page. */
export interface TableView {
  /** A column's id. */
  readonly sortBy: string;
  readonly isDescending: boolean;
  readonly filter: string;
  /** The `outlierKey` of the summary's item whose files are shown. */
  readonly standout?: string;
  /** A row's path. */
  readonly selected?: string;
  readonly scrollTop: number;
}

export type GroupOf = (row: ClipRow) => SkeletonGroup | undefined;

const collator = new Intl.Collator('en', { numeric: true });

export function restoreView(stored: unknown): TableView {
  const { sortBy, isDescending, filter, standout, selected, scrollTop } = fieldsOf(stored);
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  return {
    sortBy: COLUMNS.find(({ id }) => id === sortBy)?.id ?? 'name',
    isDescending: isDescending === true,
    filter: text(filter) ?? '',
    standout: text(standout),
    selected: text(selected),
    scrollTop: typeof scrollTop === 'number' ? scrollTop : 0,
  };
}

/** Stays the same while the item gains and loses files. Rates and skeletons have an item each. */
export function outlierKey({ kind, message, paths }: Outlier): string {
  // In every language, the group's name is the last word of capitals.
  if (kind === 'scale') return `${kind} ${message.match(/\b[A-Z]+\b/g)?.at(-1)}`;
  return kind === 'rate' || kind === 'skeleton'
    ? message.replace(counted(paths.length, 'clip'), '').trim()
    : kind;
}

/** Each word must occur in the path or be the format. `group:B` names a skeleton group. */
function matcher(filter: string, groupOf: GroupOf): (row: ClipRow) => boolean {
  const fold = (text: string): string => text.normalize().toLowerCase();
  const words = fold(filter).split(/\s+/).filter(Boolean);
  return (row) =>
    words.every(
      (word) =>
        fold(row.path).includes(word) ||
        word === row.format ||
        word === `group:${fold(groupOf(row)?.name ?? '')}`,
    );
}

/** The rows that pass the filters, in order. Ties go by name, or in a set of duplicates stay together. */
export function arrangeRows(
  rows: Iterable<ClipRow>,
  { sortBy, isDescending, filter }: TableView,
  groupOf: GroupOf,
  standout?: Outlier,
): ClipRow[] {
  const { sortValue } = COLUMNS.find(({ id }) => id === sortBy) ?? COLUMNS[0];
  const paths = standout && new Set(standout.paths);
  const matches = matcher(filter, groupOf);
  const firstOfSet = new Map(standout?.sets?.flatMap((set) => set.map((path) => [path, set[0]] as const)));
  const entries = [...rows]
    .filter((row) => (paths?.has(row.path) ?? true) && matches(row))
    .map((row) => {
      const name = firstOfSet.get(row.path) ?? row.path;
      return { row, name, value: sortBy === 'name' ? name : sortValue(row, groupOf(row)) };
    });
  const compareValues = (a?: string | number, b?: string | number): number => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b);
    return isDescending ? -order : order;
  };
  entries.sort(
    (a, b) =>
      compareValues(a.value, b.value) ||
      collator.compare(a.name, b.name) ||
      (a.row.path < b.row.path ? -1 : 1),
  );
  return entries.map(({ row }) => row);
}
