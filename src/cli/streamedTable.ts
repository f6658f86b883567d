// The table that a command prints of many clips. Each clip's lines are whole before the next is read, so it streams.
import { print } from './terminal';

export interface TableFormat<Item> {
  readonly head: readonly string[];
  lines(item: Item): string[];
  /** Ends each clip's lines but the last. */
  readonly separator?: string;
  readonly foot?: readonly string[];
}

/** An array with a record on each line. */
export function jsonTable<Item>(recordOf: (item: Item) => object): TableFormat<Item> {
  return {
    head: ['['],
    lines: (item) => [`  ${JSON.stringify(recordOf(item))}`],
    separator: ',',
    foot: [']'],
  };
}

export class TablePrinter {
  clipCount = 0;
  /** The last line waits for the next clip, which decides whether a separator follows. */
  private readonly waiting: string[];

  /** It prints once `batchLines` are waiting. */
  constructor(
    private readonly format: Omit<TableFormat<never>, 'lines'>,
    private readonly batchLines = 1,
  ) {
    this.waiting = [...format.head];
  }

  async add(lines: readonly string[]): Promise<void> {
    const { waiting } = this;
    if (this.clipCount++ > 0) waiting[waiting.length - 1] += this.format.separator ?? '';
    if (waiting.length >= this.batchLines) await print(waiting.splice(0));
    waiting.push(...lines);
  }

  end(): Promise<void> {
    return print([...this.waiting, ...(this.format.foot ?? [])]);
  }
}
