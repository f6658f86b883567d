import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { AnalogData, ClipBase } from '../../model/clipBase';
import { POINTS_ALONE } from '../../model/markerTrial';
import type { Skeleton } from '../../model/skeleton';
import { type Cell, hasValues } from '../text/cells';
import { CharacterCodes } from '../text/characterCodes';
import { rateOfTimes } from '../text/clock';
import { Findings } from '../text/findings';
import { FrameTable, type TextProgress } from '../text/frameTable';
import { groupFindings } from '../text/groupFindings';
import { LimitGuard } from '../text/limits';
import { LineSplitter } from '../text/lineSplitter';
import { counted, quoted } from '../text/phrases';
import { cutRowText, reportStrayLine } from '../text/rows';
import { COMMA, scanNumbers } from '../text/scanNumbers';
import type { ParsedText, ReadOptions, TextFormat, TextReader } from '../text/textModel';
import { type Columns, readColumns } from './columns';
import { ASSUMED_RATE, type ModelClip, OPENSIM_SPACE } from './modelReader';
import { createPoseWriter, defaultCoordinates, type PoseWriter } from './modelSkeleton';
import { looksLikeTable, TableHeader } from './tableHeader';
import { cellsOf, createTableMap } from './tableMap';

const NO_COLUMNS: Columns = { all: [], timeIndex: -1 };

/** The rows of a table, and for one that a model poses, the frame that each gives. */
class TableRows {
  /** A row's tag is its time. */
  readonly cells: FrameTable;
  readonly frames: FrameTable;
  /** A short row, which is kept back until another follows it: the last one is where the file was cut. */
  private short?: { readonly cells: readonly Cell[]; readonly line: number };
  private readonly row: Float64Array;
  private readonly coordinates: Float64Array;
  private readonly writePose?: PoseWriter;
  private readonly codes = new CharacterCodes();

  constructor(
    readonly columns: Columns,
    readonly skeleton: Skeleton | undefined,
    progress: TextProgress,
    private readonly findings: Findings,
  ) {
    this.row = new Float64Array(columns.all.length);
    this.coordinates = columns.model ? defaultCoordinates(columns.model) : new Float64Array(0);
    this.writePose = columns.model && skeleton && createPoseWriter(columns.model, skeleton);
    this.cells = new FrameTable(this.row.length, 'single', progress);
    this.frames = new FrameTable(skeleton?.columnCount ?? 0, 'single', progress);
  }

  /** The line is `text[start..end)`. Throws `LimitExceeded`. */
  add(text: string, start: number, end: number, line: number): void {
    const { row, findings } = this;
    if (!this.short && scanNumbers(this.codes.of(text), start, row, 0, row.length, COMMA) === end)
      return this.keep(line);
    const cells = cellsOf(text.slice(start, end), row.length);
    if (cells.length === 0) return;
    if (!hasValues(cells)) return reportStrayLine(text.slice(start, end), line, row.length, findings);
    if (this.short) this.keepCells(this.short.cells, this.short.line);
    this.short = cells.length < row.length ? { cells, line } : undefined;
    if (!this.short) this.keepCells(cells, line);
  }

  finish(): void {
    if (!this.short) return;
    const { cells, line } = this.short;
    const message = cutRowText(cells.length, this.row.length);
    this.findings.add('incomplete-last-row', line, cells[cells.length - 1], message);
  }

  private keepCells(cells: readonly Cell[], line: number): void {
    const { row, findings, columns } = this;
    // NaN is how OpenSim writes a gap, so it is a fault just where a pose or the clock needs the number.
    const checked = cells.slice(0, row.length).map((cell, i) => {
      const isNeeded = columns.all[i].drives || i === columns.timeIndex;
      return cell.fault?.code === 'non-finite-value' && !isNeeded ? { ...cell, fault: undefined } : cell;
    });
    findings.addFaults(line, checked, (i) => quoted(columns.all[i].channel.name));
    if (cells.length !== row.length) {
      const message = t`Found ${counted(cells.length, 'value')} in this row; expected ${row.length}, one for each label.`;
      const code = cells.length < row.length ? 'short-row' : 'long-row';
      findings.add(code, line, cells[Math.min(row.length, cells.length - 1)], message);
    }
    for (let i = 0; i < row.length; i++) row[i] = cells[i]?.value ?? NaN;
    this.keep(line);
  }

  private keep(line: number): void {
    const { row, cells, frames, coordinates, skeleton, writePose } = this;
    const { all, timeIndex } = this.columns;
    const at = cells.reserve();
    cells.values.set(row, at);
    cells.append(line, row[timeIndex] ?? NaN, 0, 0);
    if (!writePose || !skeleton) return;
    const start = frames.reserve();
    for (let i = 0; i < all.length; i++) {
      const { drives, body } = all[i];
      if (!drives) continue;
      if (!Number.isNaN(row[i])) coordinates[drives.coordinate] = row[i] * drives.factor;
      else if (body !== undefined) {
        const { firstColumn, channels } = skeleton.joints[body];
        for (const channel of channels.keys()) frames.set(start + firstColumn + channel, NaN);
      }
    }
    writePose(coordinates, frames.values, start);
    frames.append(line, 0, 0, 0);
  }
}

/** Reads a .mot or .sto in chunks, and never throws on content. Without a model that it fits, it gives just signals. */
class TableReader implements TextReader<ParsedText> {
  charactersRead = 0;
  readonly charactersExpected: number;
  private readonly header = new TableHeader();
  private readonly findings = new Findings();
  private readonly splitter = new LineSplitter((text, start, end) => this.takeLine(text, start, end));
  private line = 0;
  private readonly guard = new LimitGuard((message) =>
    this.findings.addAtStart('limit-exceeded', message, this.line),
  );
  private rows?: TableRows;

  constructor(
    private readonly format: 'mot' | 'sto',
    private readonly options: ReadOptions = {},
  ) {
    this.charactersExpected = options.sizeHint ?? 0;
  }

  push(chunk: string): void {
    this.guard.run(() => this.splitter.push(chunk));
  }

  /** The rate is settled by all rows together. */
  peek(): undefined {
    return undefined;
  }

  finish(): ParsedText {
    const { header, findings } = this;
    this.guard.run(() => {
      this.splitter.finish();
      if (header.labelLine) this.rows ??= this.startRows('');
    });
    this.rows ??= new TableRows(NO_COLUMNS, undefined, this, findings);
    const { columns, cells, frames, skeleton } = this.rows;
    this.rows.finish();
    if (!this.guard.hasStopped) this.checkRowCount(columns.all.length > 1 ? cells.count : 0);
    const clock = this.clockOf(this.rows);
    // With uneven steps the time is a signal too, as no rate can give it.
    const isSignal = (index: number): boolean =>
      index !== columns.timeIndex || clock.frameRate.source !== 'stated';
    const signals = [...columns.all.keys()].filter(isSignal);
    const analog: AnalogData = {
      channels: signals.map((index) => columns.all[index].channel),
      samplesPerFrame: 1,
      rate: clock.frameRate.value,
      read: (signal) =>
        new Float32Array(cells.count).map(
          (_, row) => cells.values[row * cells.columnCount + signals[signal]],
        ),
    };
    const base = {
      ...OPENSIM_SPACE,
      ...clock,
      format: this.format,
      frameCount: cells.count,
      firstFrame: 1,
      analog,
    };
    const length = frames.count * frames.columnCount;
    const clip: Clip = skeleton
      ? {
          ...base,
          kind: 'skeleton',
          skeleton,
          values: frames.values.subarray(0, length),
          held: frames.held?.subarray(0, length),
        }
      : { ...POINTS_ALONE, ...base, kind: 'markers', points: [], readPositions: () => new Float32Array(0) };
    const frameFinder = {
      frameIndexAt: (line: number) => cells.frameIndexAt(line),
      frameNumber: (index: number) => index + 1,
    };
    return {
      clip,
      problems: groupFindings(findings.all, frameFinder),
      sourceMap: createTableMap(header, columns, signals, cells),
    };
  }

  private takeLine(text: string, start: number, end: number): void {
    this.charactersRead += end - start + 1;
    if (!this.header.labelLine) this.header.read(text.slice(start, end), this.line);
    else if (this.rows || /\d/.test(text.slice(start, end)))
      (this.rows ??= this.startRows(text.slice(start, end))).add(text, start, end, this.line);
    this.line++;
  }

  private startRows(firstRow: string): TableRows {
    const { header, findings } = this;
    const width = Math.max(1, header.cellParts.length);
    const suitsRow = (labelCount: number): boolean => {
      const expected = 1 + (labelCount - 1) * width;
      return cellsOf(firstRow, expected).length === expected;
    };
    const { model, skeleton } = (this.options.skeletonClip ?? {}) as Partial<ModelClip>;
    const given = { model, isInDegrees: header.isInDegrees(this.format) };
    const columns = readColumns(header, header.labels(suitsRow), given, findings);
    return new TableRows(columns, columns.model && skeleton, this, findings);
  }

  private checkRowCount(count: number): void {
    const { header, findings } = this;
    const { settings, end, labelLine } = header;
    const stated = settings.get('nrows') ?? settings.get('datarows');
    if (!end || !labelLine) {
      const message = t`Found no "endheader" with a line of labels below it; expected an OpenSim table.`;
      if (end) findings.add('missing-field', end.line, end, message);
      else findings.addAtStart('missing-field', message);
    } else if (count === 0) {
      findings.add('no-motion', labelLine.line, labelLine, t`The table has no values.`);
    } else if (stated && Number(stated.text) !== count) {
      const message = t`${stated.name} is ${quoted(stated.text)}, but the file has ${counted(count, 'row')}.`;
      findings.add('frame-count-mismatch', stated.line, stated, message);
    }
  }

  private clockOf({ cells, columns }: TableRows): Pick<ClipBase, 'frameRate' | 'startTime'> {
    const times = Array.from({ length: cells.count }, (_, row) => cells.tag(row));
    const { rate, isEven } = rateOfTimes(times);
    const frameRate = rate ? ({ value: rate, source: isEven ? 'stated' : 'assumed' } as const) : ASSUMED_RATE;
    if (!isEven && cells.count > 1) {
      const { label } = columns.all[Math.max(0, columns.timeIndex)];
      const message = t`No column "time" rises in even steps. Each row is one frame, at ${toDigits(frameRate.value, 5)} a second; the rows' own times are kept as a signal.`;
      this.findings.add('uneven-time', label.line, label, message);
    }
    const first = times.findIndex(Number.isFinite);
    return { frameRate, startTime: first < 0 ? undefined : times[first] - first / frameRate.value };
  }
}

export function tableFormat(id: 'mot' | 'sto'): TextFormat<ParsedText> {
  return { recognizes: looksLikeTable, createReader: (options) => new TableReader(id, options) };
}
