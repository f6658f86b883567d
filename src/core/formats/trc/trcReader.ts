import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clip';
import { markerNamed, type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import type { TextProblem } from '../../model/problem';
import { lineRange } from '../../model/textRange';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { LineSplitter } from '../text/lineSplitter';
import { counted, type Noun, quoted } from '../text/phrases';
import { fieldRange, type Line, splitLine } from './fields';
import {
  namesAxes,
  namesColumns,
  namesSettings,
  readColumns,
  readSettings,
  type Settings,
  unitOf,
} from './header';
import { TrcProblems } from './problems';
import { TrcRows } from './rows';

const USUAL_RATE = 60;
/** Writers round times, some to hundredths of a second. */
const TIME_ROUNDING_SECONDS = 0.011;
const RATE_TOLERANCE = 0.01;
/** Frames a second. Far beyond it or its inverse, times and durations overflow. */
const MOST_RATE = 1e6;

const isUsableRate = (rate: number): boolean => rate >= 1 / MOST_RATE && rate <= MOST_RATE;

/** Debuggers and databases name their traces `.trc` too. */
export function looksLikeTrc(start: string): boolean {
  return /PathFileType|NumMarkers|Frame#\W+Time/i.test(start);
}

/** Reads a TRC in chunks, and never throws on content. Header lines are known by their words, not their place. */
export class TrcReader {
  private readonly problems = new TrcProblems();
  private readonly splitter = new LineSplitter((text, start, end) => this.readLine(text.slice(start, end)));
  private lineCount = 0;
  private hasStopped = false;
  private settingNames?: Line;
  private settings: Settings = new Map();
  private columns?: ReturnType<typeof readColumns> & { readonly line: Line };
  private rows?: TrcRows;

  push(chunk: string): void {
    this.withinLimits(() => this.splitter.push(chunk));
  }

  finish(): { trial?: MarkerTrial; problems: TextProblem[] } {
    this.withinLimits(() => this.splitter.finish());
    return { trial: this.trial(), problems: this.problems.list() };
  }

  private withinLimits(read: () => void): void {
    try {
      if (!this.hasStopped) read();
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      this.hasStopped = true;
      this.problems.add('limit-exceeded', () => [lineRange(this.lineCount, 0, 0), error.message]);
    }
  }

  private readLine(text: string): void {
    // Control characters include the end-of-file mark of DOS.
    const line = splitLine(text.replace(/[^\P{Cc}\t]/gu, ' '), this.lineCount);
    if (line.fields.length > 0) this.readFilled(line);
    this.lineCount++;
  }

  private readFilled(line: Line): void {
    if (this.rows) return this.rows.add(line);
    if (this.columns) {
      const { names } = this.columns;
      const isAxes = namesAxes(line);
      const axisCount = isAxes ? line.fields.filter(Boolean).length : 0;
      while (names.length < Math.floor(axisCount / 3)) names.push('');
      checkMarkerLimit(names);
      this.rows = new TrcRows(names.length, this.columns, this.problems);
      if (!isAxes) this.rows.add(line);
    } else if (namesColumns(line)) {
      const columns = readColumns(line);
      checkMarkerLimit(columns.names);
      this.columns = { ...columns, line };
    } else if (namesSettings(line)) {
      this.settingNames = line;
    } else if (this.settingNames && /\d/.test(line.fields.find(Boolean) ?? '')) {
      this.settings = readSettings(this.settingNames, line);
      this.settingNames = undefined;
    }
  }

  private trial(): MarkerTrial | undefined {
    const { columns, rows, problems } = this;
    if (!columns) {
      const message = t`Found no line of marker names; expected one that starts with "Frame#" and "Time".`;
      if (!this.hasStopped) problems.add('trc-header', () => [lineRange(0, 0, 0), message]);
      return undefined;
    }
    if (this.hasStopped && !rows) return undefined;
    const frameCount = rows?.frameCount ?? 0;
    if (!this.hasStopped) this.checkCount('trc-frame-count', 'NumFrames', frameCount, 'frame');
    this.checkCount('trc-marker-count', 'NumMarkers', columns.names.length, 'marker');
    const undecoded = columns.line.fields.findIndex((field) => field.includes('\uFFFD'));
    if (undecoded >= 0) {
      problems.add('trc-encoding', () => [
        fieldRange(columns.line, undecoded),
        t`The name ${quoted(columns.line.fields[undecoded])} did not decode. Save the file as UTF-8, or give --encoding on the command line.`,
      ]);
    }
    const unit = unitOf(this.settings, columns.line, problems);
    const frameRate = this.frameRate(columns.line);
    const tick = rows?.firstTick;
    return {
      kind: 'markers',
      format: 'trc',
      frameCount,
      firstFrame: rows?.firstFrame ?? 1,
      startTime: tick && tick.seconds - tick.frameIndex / frameRate.value,
      frameRate,
      unit,
      up: { value: { axis: 1, sign: 1 }, source: 'assumed' },
      points: columns.names.map((name) => markerNamed(name, unit?.value.name)),
      ...POINTS_ALONE,
      readPositions: (firstIndex, count) => rows?.read(firstIndex, count) ?? new Float32Array(0),
    };
  }

  private checkCount(
    code: 'trc-frame-count' | 'trc-marker-count',
    name: string,
    found: number,
    noun: Noun,
  ): void {
    const stated = this.settings.get(name.toLowerCase());
    if (!stated || stated.value === found) return;
    this.problems.add(code, () => [
      stated.range,
      t`${name} is ${quoted(stated.text)}, but the file has ${counted(found, noun)}.`,
    ]);
  }

  private frameRate(columns: Line): Fact<number> {
    const stated = this.settings.get('datarate');
    const { firstTick, lastTick } = this.rows ?? {};
    const steps = firstTick && lastTick ? lastTick.frameIndex - firstTick.frameIndex : 0;
    const seconds = firstTick && lastTick ? lastTick.seconds - firstTick.seconds : 0;
    const measured = Number((steps / seconds).toPrecision(5));
    const isTimed = isUsableRate(measured);
    if (stated && isUsableRate(stated.value)) {
      const slack = TIME_ROUNDING_SECONDS + RATE_TOLERANCE * seconds;
      if (isTimed && Math.abs(steps / stated.value - seconds) > slack) {
        this.problems.add('trc-rate', () => [
          stated.range,
          t`DataRate is ${stated.value}, but the Time column gives ${measured} frames a second. DataRate is used.`,
        ]);
      }
      return { value: stated.value, source: 'stated' };
    }
    const value = isTimed ? measured : USUAL_RATE;
    this.problems.add('trc-rate', () => [
      stated?.range ?? fieldRange(columns, 0),
      t`Found ${stated ? t`the DataRate ${quoted(stated.text)}` : t`no DataRate`}; expected a number above zero, from a millionth to a million. ${value} frames a second is assumed${isTimed ? t`, from the Time column` : ''}.`,
    ]);
    return { value, source: 'assumed' };
  }
}

function checkMarkerLimit(names: readonly string[]): void {
  if (names.length > TEXT_LIMITS.joints) throw new LimitExceeded(TEXT_LIMITS.joints, t`markers`);
}
