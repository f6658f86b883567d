import { t } from '@vscode/l10n';
import { fieldRange } from '../text/fields';
import { checkValueLimit } from '../text/limits';
import { counted, quoted } from '../text/phrases';
import { isGapWord, isNumberAt, type Line, numberAt, startsWithValue, wholeLine } from './line';
import type { TableProblems } from './problems';

/** Indices of a row's cells. */
export interface Columns {
  readonly frame?: number;
  readonly time?: number;
  readonly subFrame?: number;
  readonly values: readonly number[];
  /** How many values make a sample, which is there whole or not at all: 3 for points. */
  readonly sampleSize: 1 | 3;
  /** How many cells the header accounts for. */
  readonly width: number;
}

/** Some rows, less the values that are empty throughout them: Motive gives each stray reflection its own columns. */
interface Block {
  readonly kept: Int32Array;
  readonly values: Float32Array;
}

const BLOCK_ROWS = 128;

/** The rows under one header. */
export class Rows {
  /** For each row. Without a column of them, frame numbers count from 1 and the others are empty. */
  readonly numbers: number[] = [];
  readonly times: number[] = [];
  readonly subFrames: number[] = [];
  /** The first row whose number does not follow the last. */
  firstJump?: Line;
  readonly valueCount: number;
  private readonly blocks: Block[] = [];
  /** The rows after the last block. */
  private pending?: Float32Array;
  private characterCount = 0;
  private fewestCells = Infinity;

  constructor(
    private readonly columns: Columns,
    private readonly problems: TableProblems,
  ) {
    this.valueCount = columns.values.length;
  }

  /** Reports and skips a line that is no row. */
  add(line: Line): void {
    const { frame, time, subFrame, width } = this.columns;
    if (!this.isRow(line)) {
      const message = t`Found ${quoted(line.text.trim())}; expected a row of numbers. The line is skipped.`;
      return this.problems.addAt(line, 'table-stray-line', message);
    }
    const row = this.numbers.length;
    checkValueLimit((row + 1) * this.valueCount, (this.characterCount += line.text.length));
    const expected = (this.numbers.at(-1) ?? 0) + 1;
    const number = isNumberAt(line, frame) ? this.valueAt(line, frame) : expected;
    if (row > 0 && number !== expected) this.firstJump ??= line;
    this.numbers.push(number);
    if (time !== undefined) this.times.push(this.valueAt(line, time));
    if (subFrame !== undefined) this.subFrames.push(this.valueAt(line, subFrame));

    this.pending ??= new Float32Array(BLOCK_ROWS * this.valueCount).fill(NaN);
    if (line.fields.slice(width).some((_, at) => isNumberAt(line, width + at))) {
      const found = counted(line.fields.findLastIndex(Boolean) + 1, 'value');
      const message = t`Found ${found}; expected ${width}. Nothing shows whose they are, so the frame is left empty. A decimal comma needs semicolons or tabs between the values.`;
      this.problems.addAt(line, 'table-long-row', message);
    } else {
      this.readValues(line, this.pending, (row % BLOCK_ROWS) * this.valueCount);
    }
    if (this.numbers.length % BLOCK_ROWS === 0) this.flush();
  }

  /** Leaves `out` as it is in gaps, and for a row that is not there. */
  readRow(row: number, out: Float32Array, at: number): void {
    if (!(row >= 0)) return;
    const { kept, values } = this.blockOf(row);
    const start = (row % BLOCK_ROWS) * kept.length;
    for (let i = 0; i < kept.length; i++) out[at + kept[i]] = values[start + i];
  }

  /** One value from each of the rows; NaN for -1. */
  readColumn(column: number, rows: Int32Array): Float32Array {
    this.flush();
    const places = this.blocks.map(({ kept }) => kept.indexOf(column));
    return Float32Array.from(rows, (row) => {
      const place = row < 0 ? -1 : places[Math.floor(row / BLOCK_ROWS)];
      if (place < 0) return NaN;
      const { kept, values } = this.blockOf(row);
      return values[(row % BLOCK_ROWS) * kept.length + place];
    });
  }

  private blockOf(row: number): Block {
    this.flush();
    return this.blocks[Math.floor(row / BLOCK_ROWS)];
  }

  private flush(): void {
    const { pending, valueCount } = this;
    if (!pending) return;
    const isUsed = (column: number): boolean => {
      for (let at = column; at < pending.length; at += valueCount)
        if (!Number.isNaN(pending[at])) return true;
      return false;
    };
    const kept = Int32Array.from(this.columns.values.keys()).filter(isUsed);
    const values = kept.length === valueCount ? pending : new Float32Array(BLOCK_ROWS * kept.length);
    for (let row = 0, at = 0; values !== pending && row < BLOCK_ROWS; row++)
      for (const column of kept) values[at++] = pending[row * valueCount + column];
    this.blocks.push({ kept, values });
    this.pending = undefined;
  }

  private isRow(line: Line): boolean {
    const { frame, time } = this.columns;
    if (frame !== undefined || time !== undefined) return isNumberAt(line, frame) || isNumberAt(line, time);
    return startsWithValue(line);
  }

  private readValues(line: Line, out: Float32Array, start: number): void {
    const { values: cells, sampleSize } = this.columns;
    const { fields, isUnterminated } = line;
    // A file that is cut short may end within a number.
    const isCut = isUnterminated && fields.length < this.fewestCells && this.fewestCells < Infinity;
    const cellCount = fields.length - Number(isCut && fields.length < this.columns.width);
    this.fewestCells = Math.min(this.fewestCells, fields.length);
    let isShort = cellCount < fields.length;
    for (let first = 0; first < cells.length && cells[first] < cellCount; first += sampleSize) {
      if (cells[first + sampleSize - 1] >= cellCount) {
        isShort ||= fields[cells[first]] !== '';
        break;
      }
      if (sampleSize === 1) out[start + first] = this.valueAt(line, cells[first]);
      else this.readPoint(line, first, out, start + first);
    }
    if (!isShort) return;
    const message = t`Found ${counted(fields.length, 'value')}; expected ${this.columns.width}. The markers that lack values are gaps.`;
    this.problems.addAt(line, 'table-short-row', message);
  }

  private readPoint(line: Line, first: number, out: Float32Array, at: number): void {
    const cells = this.columns.values;
    const x = numberAt(line, cells[first]);
    if (x === undefined && isGapWord(line, cells[first])) return;
    const y = this.valueAt(line, cells[first + 1]);
    const z = this.valueAt(line, cells[first + 2]);
    if (Number.isNaN((x ?? this.valueAt(line, cells[first])) + y + z)) return;
    out[at] = x ?? NaN;
    out[at + 1] = y;
    out[at + 2] = z;
  }

  private valueAt(line: Line, index = 0): number {
    const value = numberAt(line, index);
    if (value !== undefined) return value;
    this.problems.add('table-value', () => [
      line.text.includes('"') ? wholeLine(line) : fieldRange(line, index),
      t`Found ${quoted(line.fields[index])}; expected a number, NaN or nothing. It is read as a gap.`,
    ]);
    return NaN;
  }
}
