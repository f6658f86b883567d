// What a layout's parser finds in a table, and the trial that is made of it.
import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import {
  type AnalogChannel,
  type AnalogData,
  type ClipBase,
  type FrameEvent,
  withEventTimes,
} from '../../model/clipBase';
import { type MarkerTrial, POINTS_ALONE, type TrialPoint } from '../../model/markerTrial';
import { clockOf, frameIndicesOf, isUsableRate } from '../text/clock';
import { UNDECODED } from '../text/findings';
import { frameJumpText, undecodedNameText } from '../text/firstProblems';
import { checkMarkerLimit, checkValueLimit, maxValueCount } from '../text/limits';
import { counted } from '../text/phrases';
import { withZerosAsGaps } from '../zeroGaps';
import type { Line } from './line';
import type { TableProblems } from './problems';
import type { Rows } from './rows';

export interface TableParser {
  /** Takes each line from the one that begins the table, but for those without any text. */
  take(line: Line): void;
  /** Undefined once it has reported why there is none. */
  finish(): Table | undefined;
}

/** One program's way to lay markers out as a table. */
export interface Layout {
  /** Its format's. */
  readonly id: string;
  /** Matches from the start of the table's first line. */
  readonly begins: RegExp;
  /** Where the program writes other data in the same style: what the start of a file of markers has. */
  readonly holdsMarkers?: RegExp;
  /** A point can really be at 0, 0, 0. */
  readonly keepsZeros?: true;
  createParser(problems: TableProblems): TableParser;
}

export interface Table extends Pick<ClipBase, 'unit' | 'up'> {
  /** Where problems of the whole table are reported. */
  readonly header: Line;
  /** A frame number for each row that makes a frame, and its time if there is a column of them. */
  readonly numbers: readonly number[];
  readonly times?: readonly number[];
  /** As stated. Without one it comes from the times. */
  readonly rate?: number;
  readonly statedFrameCount?: number;
  /** The rows were cut together, so that a jump in their numbers is no gap. */
  readonly isSpliced?: boolean;
  /** Sections that have other `numbers` than the table's are joined to it by them. */
  readonly sections: readonly { readonly rows: Rows; readonly points: readonly TrialPoint[] }[];
  readonly analog?: {
    readonly rows: Rows;
    readonly channels: readonly AnalogChannel[];
    readonly samplesPerFrame: number;
  };
  readonly events?: readonly Omit<FrameEvent, 'time'>[];
}

/** The rate of most capture systems, for a table that gives no clue. */
const USUAL_RATE = 100;

function timingOf(
  { header, numbers, times, rate, isSpliced }: Table,
  maxFrameCount: number,
  problems: TableProblems,
): Pick<ClipBase, 'frameRate' | 'startTime'> & { frameIndices: number[] } {
  const stated = rate !== undefined && isUsableRate(rate) ? rate : undefined;
  const seconds = times ?? numbers.map((number) => (number - 1) / (stated ?? USUAL_RATE));
  const frameIndices = isSpliced ? [...numbers.keys()] : frameIndicesOf(numbers, seconds, maxFrameCount);
  const clock = clockOf(seconds, frameIndices, { text: '', value: stated ?? NaN });
  const known = times?.filter(Number.isFinite) ?? [];
  const isTimed = known[known.length - 1] > known[0];
  const value = stated || numbers.length > 1 ? clock.frameRate.value : USUAL_RATE;
  const shown = toDigits(value, 6);
  if (!stated && !isTimed)
    problems.addAt(header, 'table-rate', t`Found no frame rate. ${shown} frames a second is assumed.`);
  else if (stated && value !== stated) {
    const message = t`The header gives ${stated} frames a second, but the rows step at ${shown}, which is used.`;
    problems.addAt(header, 'table-rate', message);
  }
  return {
    frameIndices,
    frameRate: { value, source: stated ? clock.frameRate.source : isTimed ? 'stated' : 'assumed' },
    startTime: times || (stated && value !== stated) ? clock.startTime : undefined,
  };
}

function checkFrames(table: Table, frameCount: number, problems: TableProblems): void {
  const { header, numbers, statedFrameCount: stated } = table;
  if (stated !== undefined && !Number.isNaN(stated) && ![frameCount, numbers.length].includes(stated)) {
    const message = t`The header counts ${counted(stated, 'frame')}, but the file has ${numbers.length}.`;
    problems.addAt(header, 'table-frame-count', message);
  }
  const jump = numbers.findIndex((number, row) => row > 0 && Math.abs(number - numbers[row - 1] - 1) > 0);
  if (jump < 0) return;
  const [number, expected] = [numbers[jump], numbers[jump - 1] + 1];
  problems.addAt(
    table.sections.find(({ rows }) => rows.numbers === numbers)?.rows.firstJump ?? header,
    'table-frame-number',
    frameJumpText(number, expected, frameCount > numbers.length),
  );
}

/** For each frame, the first row that has its number, or -1. */
function rowsByNumber({ numbers }: Rows, frameNumbers: Float64Array): Int32Array {
  const firstRows = new Map<number, number>();
  numbers.forEach((number, row) => firstRows.has(number) || firstRows.set(number, row));
  return Int32Array.from(frameNumbers, (number) => firstRows.get(number) ?? -1);
}

function analogOf({ analog }: Table, frameNumbers: Float64Array, frameRate: number): AnalogData {
  if (!analog) return POINTS_ALONE.analog;
  const { rows, channels, samplesPerFrame } = analog;
  const rowOfSample = new Int32Array(frameNumbers.length * samplesPerFrame).fill(-1);
  rowsByNumber(rows, frameNumbers).forEach((first, frame) => {
    for (let row = first; row < first + samplesPerFrame && rows.numbers[row] === frameNumbers[frame]; row++) {
      const sample = rows.subFrames[row] ?? row - first;
      if (sample >= 0 && sample < samplesPerFrame) rowOfSample[frame * samplesPerFrame + sample] = row;
    }
  });
  return {
    channels,
    samplesPerFrame,
    rate: frameRate * samplesPerFrame,
    read: (channel) => rows.readColumn(channel, rowOfSample),
  };
}

/** Throws `LimitExceeded`. */
export function trialOf(
  table: Table,
  { id, keepsZeros }: Layout,
  characterCount: number,
  problems: TableProblems,
): MarkerTrial {
  const { header, numbers, sections, analog, unit, up } = table;
  const points = sections.flatMap((section) => section.points);
  checkMarkerLimit(points.length);
  const stride = 3 * points.length;
  const valuesPerFrame = Math.max(3, stride + (analog ? analog.channels.length * analog.samplesPerFrame : 0));
  checkValueLimit(numbers.length * valuesPerFrame, characterCount);
  const { frameIndices, ...timing } = timingOf(
    table,
    maxValueCount(characterCount) / valuesPerFrame,
    problems,
  );
  const frameCount = (frameIndices.at(-1) ?? -1) + 1;
  checkFrames(table, frameCount, problems);
  const undecoded = points.find(({ name }) => name.includes(UNDECODED));
  if (undecoded) problems.addAt(header, 'table-encoding', undecodedNameText(undecoded.name));

  const firstFrame = Number.isSafeInteger(numbers[0]) ? numbers[0] : 1;
  const ownRows = new Int32Array(frameCount).fill(-1);
  frameIndices.forEach((frame, row) => (ownRows[frame] = row));
  const frameNumbers = Float64Array.from(ownRows, (row, frame) => numbers[row] ?? firstFrame + frame);
  const sources = sections.map(({ rows }) => ({
    rows,
    rowOfFrame: rows.numbers === numbers ? ownRows : rowsByNumber(rows, frameNumbers),
  }));
  // An event keeps its moment where the rows have been thinned.
  const framesPerNumber = timing.frameRate.value / (table.rate ?? NaN);
  const scale = Number.isFinite(framesPerNumber) ? framesPerNumber : 1;
  const whole = withEventTimes<MarkerTrial>({
    kind: 'markers',
    format: id,
    frameCount,
    firstFrame,
    ...timing,
    unit,
    up,
    points,
    ...POINTS_ALONE,
    analog: analogOf(table, frameNumbers, timing.frameRate.value),
    events: (table.events ?? []).map((event) => ({
      ...event,
      frame: firstFrame + (event.frame - firstFrame) * scale,
      time: 0,
    })),
    readPositions(firstIndex, count) {
      const positions = new Float32Array(count * stride).fill(NaN);
      for (let frame = 0, at = 0; frame < count; frame++) {
        for (const { rows, rowOfFrame } of sources) {
          rows.readRow(rowOfFrame[firstIndex + frame], positions, at);
          at += rows.valueCount;
        }
      }
      return positions;
    },
  });
  if (keepsZeros) return whole;
  const { trial, message } = withZerosAsGaps(whole);
  if (message) problems.addAt(header, 'zero-positions', message);
  return trial;
}
