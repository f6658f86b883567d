// Qualisys Track Manager: lines of a key and its values, then perhaps column titles, and the rows.
import { t } from '@vscode/l10n';
import type { FrameEvent } from '../../model/clipBase';
import { markerNamed } from '../../model/markerTrial';
import { LENGTH_UNITS } from '../../model/units';
import { checkMarkerLimit } from '../text/limits';
import { quoted } from '../text/phrases';
import { isBlank, type Line, numberAt, startsWithValue, tripleCells, tripleStarts } from './line';
import type { TableProblems } from './problems';
import { type Columns, Rows } from './rows';
import type { Layout, Table, TableParser } from './table';

const MAX_EVENT_CELLS = 8;

const isKey = ({ fields: [key, second, third] }: Line): boolean =>
  /^[a-z]\w*$/i.test(key) && !/^(?:frame|time|nan)$/i.test(key) && !(key === second && key === third);

const filled = (fields: readonly string[]): readonly string[] =>
  fields.slice(0, fields.findLastIndex(Boolean) + 1);

class QualisysParser implements TableParser {
  /** By the key in upper case. */
  private readonly keys = new Map<string, Line>();
  private readonly events: Omit<FrameEvent, 'time'>[] = [];
  private titles?: readonly string[];
  private body?: { readonly names: readonly string[]; readonly rows: Rows; readonly isNumbered: boolean };
  /** Without frame numbers: each row's, if rows of empty cells are frames in which every marker is missing. */
  private readonly numbersWithBlanks: number[] = [];
  private blankCount = 0;

  constructor(private readonly problems: TableProblems) {}

  take(line: Line): void {
    const hasNames = this.keys.has('MARKER_NAMES');
    if (isBlank(line)) return void (hasNames && this.blankCount++);
    if (!this.body) {
      if (isKey(line)) return this.readKey(line);
      if (!hasNames) return;
      if (line.fields.some((field) => /(?:^|[\s_])x$/i.test(field))) return void (this.titles = line.fields);
      if (!startsWithValue(line)) return;
      this.body = this.startRows(line);
    }
    const { rows } = this.body;
    rows.add(line);
    if (rows.numbers.length > this.numbersWithBlanks.length)
      this.numbersWithBlanks.push(rows.numbers.length + this.blankCount);
  }

  finish(): Table | undefined {
    const [header] = this.keys.values();
    const included = this.keys.get('DATA_INCLUDED');
    if (included && !this.keys.has('MARKER_NAMES')) {
      const message = t`DATA_INCLUDED is ${quoted(included.fields[1] ?? '')}, and there are no MARKER_NAMES. Export the 3D data for markers.`;
      return void this.problems.addAt(included, 'table-header', message);
    }
    if (!this.body) return undefined;
    const { names, rows, isNumbered } = this.body;
    const statedFrameCount = this.numberOf('NO_OF_FRAMES');
    const { numbers, times } = rows;
    // Spreadsheets add empty rows too, so these are frames just if the header counts them.
    if (
      !isNumbered &&
      numbers.length < statedFrameCount &&
      numbers.length + this.blankCount >= statedFrameCount
    )
      this.numbersWithBlanks.forEach((number, row) => (numbers[row] = number));
    return {
      header,
      numbers,
      times: times.length > 0 ? times : undefined,
      rate: this.numberOf('FREQUENCY'),
      statedFrameCount,
      unit: { value: LENGTH_UNITS.mm, source: 'stated' },
      up: { value: { axis: 2, sign: 1 }, source: 'assumed' },
      sections: [{ rows, points: names.map((name) => markerNamed(name, 'mm')) }],
      events: this.events,
    };
  }

  private numberOf(key: string): number {
    const line = this.keys.get(key);
    return (line && numberAt(line, 1)) ?? NaN;
  }

  private readKey(line: Line): void {
    const key = line.fields[0].toUpperCase();
    this.keys.set(key, line);
    if (key !== 'EVENT') return;
    // A column that was added in a spreadsheet can hold numbers too, so the frame is the one that a time bears out.
    const numbers = line.fields.map((_, at) => numberAt(line, at) ?? NaN).slice(2, 2 + MAX_EVENT_CELLS);
    const rate = this.numberOf('FREQUENCY');
    const isTimed = (frame: number, at: number): boolean =>
      numbers.slice(at + 1).some((seconds) => Math.abs(seconds * rate + 1 - frame) <= 1);
    const frame = numbers.find(isTimed) ?? numbers[0];
    if (Number.isFinite(frame)) this.events.push({ label: line.fields[1], context: '', frame });
  }

  private startRows(first: Line): { names: string[]; rows: Rows; isNumbered: boolean } {
    const named = filled(this.keys.get('MARKER_NAMES')?.fields.slice(1) ?? []);
    // Unidentified trajectories come last, and have no names.
    const count = Math.max(named.length, Math.floor(this.numberOf('NO_OF_MARKERS')) || 0);
    checkMarkerLimit(count);
    const titled = tripleStarts(this.titles ?? [], (title) => /(?:^|[\s_])([xyz])$/i.exec(title)?.[1]);
    const { starts, ...lead } = titled.length > 0 ? this.titledColumns(titled) : bareColumns(first, count);
    const width = Math.max(this.titles?.length ?? 0, (starts.at(-1) ?? 0) + 3);
    const nameAt = (start: number): string => this.titles?.[start]?.replace(/[\s_]?x$/i, '') ?? '';
    return {
      // Columns may have been deleted or moved since the export, and their titles go with them.
      names: starts.map((start, at) => nameAt(start) || (named[at] ?? '')),
      rows: new Rows({ ...lead, values: tripleCells(starts), sampleSize: 3, width }, this.problems),
      isNumbered: lead.frame !== undefined || lead.time !== undefined,
    };
  }

  private titledColumns(starts: number[]): PointColumns {
    const cellOf = (title: RegExp): number | undefined => {
      const at = this.titles?.slice(0, starts[0]).findIndex((each) => title.test(each)) ?? -1;
      return at < 0 ? undefined : at;
    };
    return { frame: cellOf(/^frame$/i), time: cellOf(/^time$/i), starts };
  }
}

type PointColumns = Pick<Columns, 'frame' | 'time'> & { readonly starts: readonly number[] };

/** Without titles, a row has three cells for each marker, and perhaps a frame and a time before them. */
function bareColumns(first: Line, markerCount: number): PointColumns {
  const leadCount = filled(first.fields).length % 3;
  const starts = Array.from({ length: markerCount }, (_, at) => leadCount + 3 * at);
  if (leadCount === 2) return { frame: 0, time: 1, starts };
  return leadCount === 0 ? { starts } : { [/^\d+$/.test(first.fields[0]) ? 'frame' : 'time']: 0, starts };
}

export const QUALISYS: Layout = {
  id: 'qualisys',
  begins: /^[ ,;\t"]{0,40}(?:NO_OF_FRAMES|FILE_VERSION)[ "]*[,;\t]/im,
  holdsMarkers: /MARKER_NAMES|DATA_INCLUDED[ ,;\t"]+3D/i,
  createParser: (problems) => new QualisysParser(problems),
};
