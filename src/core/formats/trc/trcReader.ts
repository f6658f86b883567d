import { t } from '@vscode/l10n';
import { type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import type { TextProblem } from '../../model/problem';
import { lineRange, type TextRange } from '../../model/textRange';
import { clockOf, frameIndicesOf } from '../text/clock';
import { fieldRange, type Line, readLine } from '../text/fields';
import { UNDECODED } from '../text/findings';
import { frameJumpText, undecodedNameText } from '../text/firstProblems';
import { checkMarkerLimit, LimitGuard } from '../text/limits';
import { LineSplitter } from '../text/lineSplitter';
import { counted, type Noun, quoted } from '../text/phrases';
import { withZerosAsGaps } from '../zeroGaps';
import {
  axisLabels,
  type Columns,
  namesColumns,
  namesSettings,
  pointNamed,
  readColumns,
  readSettings,
  type Settings,
  unitOf,
} from './header';
import { TrcProblems } from './problems';
import { TrcRows } from './rows';

/** OpenSim's tools for inertial sensors keep orientations in TRC files. */
const ANGLE_UNIT = /^(?:rad(?:ians?)?|deg(?:rees?)?|°)$/i;

/** Debuggers and databases name their traces `.trc` too. */
export function looksLikeTrc(start: string): boolean {
  return /PathFileType|NumMarkers|Frame#\W+Time/i.test(start);
}

/** Where the parts of a TRC are in its text. */
export interface TrcLayout {
  readonly settings: Settings;
  /** The last line above the names that holds anything. */
  readonly headerEnd?: Line;
  readonly nameLine: Line;
  readonly axisLine?: Line;
  readonly columns: Columns;
  /** For each row, its line and its frame. */
  readonly rowLines: readonly number[];
  readonly frameIndices: readonly number[];
}

/** Reads a TRC in chunks, and never throws on content. Header lines are known by their words, not their place. */
export class TrcReader {
  private readonly problems = new TrcProblems();
  private readonly splitter = new LineSplitter((text, start, end) => this.takeLine(text.slice(start, end)));
  private lineCount = 0;
  private isEnding = false;
  private readonly guard = new LimitGuard((message) =>
    this.problems.add('limit-exceeded', () => [lineRange(this.lineCount, 0, 0), message]),
  );
  private settingNames?: Line;
  private settings: Settings = new Map();
  private headerEnd?: Line;
  private nameLine?: Line;
  private axisLine?: Line;
  private axes?: readonly string[];
  private body?: { readonly columns: Columns; readonly rows: TrcRows };

  push(chunk: string): void {
    this.guard.run(() => this.splitter.push(chunk));
  }

  finish(): { trial?: MarkerTrial; layout?: TrcLayout; problems: TextProblem[] } {
    this.isEnding = true;
    this.guard.run(() => {
      this.splitter.finish();
      if (this.nameLine) this.body ??= this.startRows(this.nameLine, undefined);
    });
    return { ...this.conclude(), problems: this.problems.list() };
  }

  private takeLine(text: string): void {
    if (this.guard.hasStopped) return;
    const line = readLine(text, this.lineCount);
    if (line.fields.length > 0) this.readFilled(line);
    this.lineCount++;
  }

  private readFilled(line: Line): void {
    if (this.body) return this.body.rows.add(line, this.isCutAt(line, this.body.rows));
    if (this.nameLine) {
      const axes = this.axes ? undefined : axisLabels(line);
      if (axes) return this.readAxes(line, axes);
      this.body = this.startRows(this.nameLine, line);
      this.readFilled(line);
    } else if (namesColumns(line)) {
      this.nameLine = line;
    } else {
      this.readHeader(line);
    }
  }

  /** Whether the text ends on a value, before the last of the frames that NumFrames promises. */
  private isCutAt(line: Line, { numbers }: TrcRows): boolean {
    if (!this.isEnding || !/[\d.]$/.test(line.text)) return false;
    const frameIndex = Math.max(numbers.length, Number(line.fields[0]) - numbers[0] || 0);
    return frameIndex + 1 < (this.settings.get('numframes')?.value ?? 0);
  }

  private readHeader(line: Line): void {
    this.headerEnd = line;
    if (namesSettings(line)) {
      this.settingNames = line;
    } else if (this.settingNames && /\d/.test(line.fields.find(Boolean) ?? '')) {
      this.settings = readSettings(this.settingNames, line);
      this.settingNames = undefined;
      const unit = this.settings.get('units');
      if (unit && ANGLE_UNIT.test(unit.text))
        this.refuse(
          unit.range,
          t`The unit is ${quoted(unit.text)}, so the file holds angles, not positions.`,
        );
    }
  }

  private readAxes(line: Line, axes: readonly string[]): void {
    this.axisLine = line;
    this.axes = axes;
    const initials = axes.map((label) => label[0].toLowerCase());
    const width = initials.findIndex((initial, i) => i > 0 && initial === initials[0]);
    const repeats = initials.every((initial, i) => initial === initials[i % width]);
    if (width > 1 && width !== 3 && repeats)
      this.refuse(fieldRange(line, 0), t`Found ${width} columns for each marker; expected X, Y and Z.`);
  }

  private refuse(range: TextRange, message: string): void {
    this.problems.add('trc-header', () => [range, message]);
    this.guard.hasStopped = true;
  }

  private startRows(nameLine: Line, firstRow: Line | undefined): { columns: Columns; rows: TrcRows } {
    const axisCount = Math.floor((this.axes?.length ?? 0) / 3);
    const counts = [this.settings.get('nummarkers')?.value ?? 0, axisCount].filter(Boolean);
    const read = readColumns(nameLine, counts, firstRow);
    const count = Math.max(read.names.length, axisCount);
    checkMarkerLimit(count);
    const columns = { ...read, names: Array.from({ length: count }, (_, i) => read.names[i] ?? '') };
    return { columns, rows: new TrcRows(columns, this.problems) };
  }

  private conclude(): { trial: MarkerTrial; layout: TrcLayout } | undefined {
    const { headerEnd, nameLine, axisLine, body, problems, settings } = this;
    if (!nameLine || !body) {
      const message = t`Found no line of marker names; expected one that starts with "Frame#" and "Time".`;
      if (!this.guard.hasStopped) problems.add('trc-header', () => [lineRange(0, 0, 0), message]);
      return undefined;
    }
    const { rows, columns } = body;
    const frameIndices = frameIndicesOf(rows.numbers, rows.times, rows.maxFrameCount);
    const frameCount = (frameIndices.at(-1) ?? -1) + 1;
    const { frameRate, startTime, warning } = clockOf(rows.times, frameIndices, settings.get('datarate'));
    if (warning)
      problems.add('trc-rate', () => [settings.get('datarate')?.range ?? fieldRange(nameLine, 0), warning]);
    this.checkFrames(rows, frameCount);
    this.checkNames(nameLine, columns.names, rows.pointCount);
    const unit = unitOf(settings, nameLine, problems);
    const { trial, message } = withZerosAsGaps({
      kind: 'markers',
      format: 'trc',
      frameCount,
      firstFrame: Number.isSafeInteger(rows.numbers[0]) ? rows.numbers[0] : 1,
      startTime,
      frameRate,
      unit,
      up: { value: { axis: 1, sign: 1 }, source: 'assumed' },
      points: Array.from({ length: rows.pointCount }, (_, i) =>
        pointNamed(columns.names[i] ?? '', unit?.value.name),
      ),
      ...POINTS_ALONE,
      readPositions: (firstIndex, count) => rows.read(frameIndices, firstIndex, count),
    });
    if (message) problems.add('zero-positions', () => [fieldRange(nameLine, 0), message]);
    const layout = { settings, headerEnd, nameLine, axisLine, columns, rowLines: rows.lines, frameIndices };
    return { trial, layout };
  }

  private checkFrames({ numbers, firstJump }: TrcRows, frameCount: number): void {
    if (!this.guard.hasStopped)
      this.checkCount('trc-frame-count', 'NumFrames', [numbers.length, frameCount], 'frame');
    if (!firstJump) return;
    const { line, number, expected } = firstJump;
    this.problems.add('trc-frame-number', () => [
      fieldRange(line, 0),
      frameJumpText(number, expected, frameCount > numbers.length),
    ]);
  }

  private checkNames(line: Line, names: readonly string[], pointCount: number): void {
    // Writers differ in whether they count the unnamed points.
    const counts = [names.length, names.filter(Boolean).length, pointCount];
    this.checkCount('trc-marker-count', 'NumMarkers', counts, 'marker');
    const undecoded = line.fields.findIndex((field) => field.includes(UNDECODED));
    if (undecoded < 0) return;
    this.problems.add('trc-encoding', () => [
      fieldRange(line, undecoded),
      undecodedNameText(line.fields[undecoded]),
    ]);
  }

  /** Any of `counts` will do; the first is the one reported. */
  private checkCount(
    code: 'trc-frame-count' | 'trc-marker-count',
    name: string,
    counts: readonly number[],
    noun: Noun,
  ): void {
    const stated = this.settings.get(name.toLowerCase());
    if (!stated || counts.includes(stated.value)) return;
    this.problems.add(code, () => [
      stated.range,
      t`${name} is ${quoted(stated.text)}, but the file has ${counted(counts[0], noun)}.`,
    ]);
  }
}
