import type { ClipRow } from '../../../src/core/audit/clipRow';
import type { PoseStrip } from '../../../src/core/audit/poseStrip';
import { type Outlier, type SkeletonGroup, summarizeAudit } from '../../../src/core/audit/summarizeAudit';
import type { FromLibrary, ScanStatus, ToLibrary } from '../../../src/protocol/library';
import { arrangeRows, type GroupOf, outlierKey, type TableView } from './tableView';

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
      for (const row of message.rows) this.rows.set(row.path, row);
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
}
