import * as z from 'zod/mini';
import type { ClipRow } from '../../../src/core/audit/clipRow';
import type { PoseStrip } from '../../../src/core/audit/poseStrip';
import { type Outlier, type SkeletonGroup, summarizeAudit } from '../../../src/core/audit/summarizeAudit';
import { counted } from '../../../src/core/formats/text/phrases';
import { folded } from '../../../src/core/model/wording';
import type { FromLibrary, ScanStatus, ToLibrary } from '../../../src/protocol/library';
import { COLUMNS } from './columns';

const OPTIONAL_TEXT = z.catch(z.optional(z.string()), undefined);

/** What the user has chosen. It outlives the page, and a damaged field costs no other. */
const TABLE_VIEW = z.object({
  sortBy: z.catch(z.enum(COLUMNS.map(({ id }) => id)), 'name'),
  isDescending: z.catch(z.boolean(), false),
  filter: z.catch(z.string(), ''),
  /** The `outlierKey` of the summary's item whose files are shown. */
  standout: OPTIONAL_TEXT,
  /** A row's path. */
  selected: OPTIONAL_TEXT,
  scrollTop: z.catch(z.number(), 0),
});

export type TableView = Readonly<z.infer<typeof TABLE_VIEW>>;

export type GroupOf = (row: ClipRow) => SkeletonGroup | undefined;

const collator = new Intl.Collator('en', { numeric: true });

export function restoreView(stored: unknown): TableView {
  return TABLE_VIEW.parse({ ...Object(stored) });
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
  const words = folded(filter).split(/\s+/).filter(Boolean);
  return (row) =>
    words.every(
      (word) =>
        folded(row.path).includes(word) ||
        word === row.format ||
        word === `group:${folded(groupOf(row)?.name ?? '')}`,
    );
}

/** The rows that pass the filters, in order. Ties go by name, or in a set of duplicates stay together. */
function arrangeRows(
  rows: Iterable<ClipRow>,
  { sortBy, isDescending, filter }: TableView,
  groupOf: GroupOf,
  outlier?: Outlier,
): ClipRow[] {
  const { sortValue } = COLUMNS.find(({ id }) => id === sortBy) ?? COLUMNS[0];
  const paths = outlier && new Set(outlier.paths);
  const matches = matcher(filter, groupOf);
  const firstOfSet = new Map(outlier?.sets?.flatMap((set) => set.map((path) => [path, set[0]] as const)));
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

/** The page's state: the host's rows, and what the user makes of them. */
export class Library {
  name = '';
  status: ScanStatus = { state: 'reading' };
  audit = summarizeAudit([]);
  /** The rows that pass the filters, in the table's order. */
  shown: readonly ClipRow[] = [];
  /** A file that changes gets a new row, and so loses its strip. */
  readonly strips = new WeakMap<ClipRow, PoseStrip | undefined>();
  private readonly rows = new Map<string, ClipRow>();
  private groups = new Map<string | undefined, SkeletonGroup>();

  constructor(
    public view: TableView,
    readonly post: (message: FromLibrary) => void,
    private readonly onChange: () => void,
  ) {}

  readonly groupOf: GroupOf = ({ clip }) => this.groups.get(clip?.skeletonKey);

  /** The summary's item that filters the table, while there is such an item. */
  get outlier(): Outlier | undefined {
    return this.audit.standouts.find((outlier) => outlierKey(outlier) === this.view.standout);
  }

  get unmeasuredCount(): number {
    return [...this.rows.values()].filter(({ clip }) => clip && !clip.motion).length;
  }

  receive(message: ToLibrary): void {
    if (message.type === 'strip') {
      const row = this.rows.get(message.path);
      if (row) this.strips.set(row, message.strip);
      return this.onChange();
    }
    if (message.type === 'start') {
      this.name = message.name;
      this.status = { state: 'reading' };
      this.rows.clear();
    } else {
      for (const path of message.removed) this.rows.delete(path);
      for (const row of message.rows) this.put(row);
      this.status = message.status;
    }
    this.audit = summarizeAudit([...this.rows.values()]);
    this.groups = new Map(this.audit.groups.map((group) => [group.key, group]));
    this.arrange({ scrollTop: this.view.scrollTop });
  }

  /** Changes which rows show, or their order, and returns to the top. */
  arrange(change: Partial<TableView>): void {
    this.view = { ...this.view, scrollTop: 0, ...change };
    this.shown = arrangeRows(this.rows.values(), this.view, this.groupOf, this.outlier);
    this.onChange();
  }

  move(change: Partial<Pick<TableView, 'selected' | 'scrollTop'>>): void {
    this.view = { ...this.view, ...change };
    this.onChange();
  }

  private put(row: ClipRow): void {
    const earlier = this.rows.get(row.path);
    const gainsMeasures = earlier && !earlier.clip?.motion && earlier.digest === row.digest;
    if (gainsMeasures && this.strips.has(earlier)) this.strips.set(row, this.strips.get(earlier));
    this.rows.set(row.path, row);
  }
}
