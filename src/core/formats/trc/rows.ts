import { t } from '@vscode/l10n';
import { firstIndexWhere } from '../../model/firstIndexWhere';
import { fieldRange, type Line, numberIn, splitLine } from '../text/fields';
import { checkMarkerLimit, checkValueLimit, maxValueCount, TEXT_LIMITS } from '../text/limits';
import { counted, quoted } from '../text/phrases';
import type { Columns } from './header';
import type { TrcProblems } from './problems';

/** The rows of a TRC. Storage grows with the values that are there, whatever the header declares. */
export class TrcRows {
  /** Each row's frame number and time; NaN where it has none. */
  readonly numbers: number[] = [];
  readonly times: number[] = [];
  /** Each row's line in the text. */
  readonly lines: number[] = [];
  /** The first row whose number does not follow the last. */
  firstJump?: { readonly line: Line; readonly number: number; readonly expected: number };
  /** The header's markers and the unnamed points after them, of which each row has its own number. */
  pointCount: number;
  private values = new Float32Array(0);
  /** Where each row's values start, and where the last row's end. */
  private readonly starts = [0];
  private characterCount = 0;

  constructor(
    private readonly columns: Columns,
    private readonly problems: TrcProblems,
  ) {
    this.pointCount = columns.names.length;
  }

  /** With the frames that have no row. */
  get maxFrameCount(): number {
    return maxValueCount(this.characterCount) / Math.max(3, this.pointCount * 3);
  }

  /** `frameIndices` has each row's frame. A frame without a row is all gaps. */
  read(frameIndices: readonly number[], firstIndex: number, frameCount: number): Float32Array {
    const stride = this.pointCount * 3;
    const positions = new Float32Array(frameCount * stride).fill(NaN);
    let row = firstIndexWhere(frameIndices.length, (at) => frameIndices[at] >= firstIndex);
    for (; frameIndices[row] < firstIndex + frameCount; row++) {
      const values = this.values.subarray(this.starts[row], this.starts[row + 1]);
      positions.set(values, (frameIndices[row] - firstIndex) * stride);
    }
    return positions;
  }

  /** `isCut`: the file stops early on this line, perhaps within a number. */
  add(given: Line, isCut: boolean): void {
    const { leadCount, names } = this.columns;
    const expected = leadCount + names.length * 3;
    const line = asRow(given, this.columns);
    const isNumber = (index: number): boolean => Number.isFinite(numberIn(line, index));
    if (!isNumber(0) && !(isNumber(1) && line.fields.length > leadCount)) {
      return this.problems.add('trc-stray-line', () => [
        fieldRange(line, 0),
        t`Found ${quoted(line.text.trim())}; expected a frame number. The line is skipped.`,
      ]);
    }
    const found = line.fields.length;
    const counts = (): string => t`Found ${counted(found, 'value')}; expected ${expected}`;
    const usable = isCut && found < expected ? found - 1 : found;
    let end = found;
    if (hasUnplacedValues(line, this.columns)) {
      end = 0;
      this.problems.add('trc-unplaced-values', () => [
        fieldRange(line, found),
        t`${counts()}. Spaces do not show which markers are missing, so the frame is left empty. Write NaN in gaps, or use tabs.`,
      ]);
    } else if ((found - leadCount) % 3 !== 0 || usable < found) {
      // Whole triples are in order: fewer where the tabs of the last gaps are trimmed, more for unnamed points.
      end = Math.min(usable, expected);
      this.problems.add('trc-row-length', () => [
        fieldRange(line, end),
        found > expected
          ? t`${counts()}. The rest is ignored.`
          : t`${counts()}. The markers that lack values are gaps.`,
      ]);
    }
    this.characterCount += line.text.length;
    this.readPoints(line, Math.max(0, Math.floor((end - leadCount) / 3)));
    this.readClock(line);
  }

  private reserve(rowPointCount: number): void {
    const pointCount = Math.max(this.pointCount, rowPointCount);
    checkMarkerLimit(pointCount);
    const rowCount = this.starts.length;
    checkValueLimit(rowCount * Math.max(3, pointCount * 3), this.characterCount);
    const needed = this.starts[rowCount - 1] + rowPointCount * 3;
    if (needed <= this.values.length) return;
    const grown = new Float32Array(Math.min(TEXT_LIMITS.values, needed * 2)).fill(NaN);
    grown.set(this.values);
    this.values = grown;
  }

  private readClock(line: Line): void {
    const number = this.valueAt(line, 0);
    const expected = (this.numbers.at(-1) ?? NaN) + 1;
    if (Math.abs(number - expected) > 0) this.firstJump ??= { line, number, expected };
    this.lines.push(line.index);
    this.numbers.push(number);
    this.times.push(this.columns.hasTime ? this.valueAt(line, 1) : NaN);
  }

  private readPoints(line: Line, count: number): void {
    this.reserve(count);
    const { values } = this;
    const start = this.starts[this.starts.length - 1];
    let end = start;
    for (let point = 0; point < count; point++) {
      const from = this.columns.leadCount + point * 3;
      const x = this.valueAt(line, from);
      const y = this.valueAt(line, from + 1);
      const z = this.valueAt(line, from + 2);
      if (Number.isNaN(x + y + z)) continue;
      end = start + point * 3 + 3;
      values[end - 3] = x;
      values[end - 2] = y;
      values[end - 1] = z;
    }
    this.starts.push(end);
    this.pointCount = Math.max(this.pointCount, (end - start) / 3);
  }

  private valueAt(line: Line, index: number): number {
    const value = numberIn(line, index);
    if (value !== undefined) return value;
    this.problems.add('trc-value', () => [
      fieldRange(line, index),
      t`Found ${quoted(line.fields[index])}; expected a number, NaN or nothing. It is read as a gap.`,
    ]);
    return NaN;
  }
}

/** Whether the leading cells are filled, and the rest come in threes that are all filled or all empty. */
function hasWholePoints(fields: readonly string[], leadCount: number): boolean {
  if (fields.length < leadCount || (fields.length - leadCount) % 3 !== 0) return false;
  return fields.every((field, i) =>
    i < leadCount ? field !== '' : (field === '') === (fields[i - ((i - leadCount) % 3)] === ''),
  );
}

/** Spaces cannot mark a gap, so in a short row nothing says whose the values are. */
export function hasUnplacedValues({ separator, fields }: Line, { leadCount, names }: Columns): boolean {
  return separator === ' ' && fields.length > leadCount && fields.length < leadCount + names.length * 3;
}

/** The line, cut another way if its cells do not make its points: tabs mixed with spaces, or one space for each tab. */
export function asRow(line: Line, { leadCount, names }: Columns): Line {
  const expected = leadCount + names.length * 3;
  const { text, index, separator, fields } = line;
  if (fields.length === expected) return line;
  if (separator === '\t') {
    // Empty cells are gaps, even if unnamed points after them bring the values to the expected count.
    if (hasWholePoints(fields, leadCount) && !fields.some((field) => field.includes(' '))) return line;
    const words = splitLine(text, index, ' ');
    if (words.fields.length === expected && !fields.slice(leadCount).join('\t').includes('\t\t\t\t'))
      return words;
    // Some writers put a second tab after the time, as they do in the header.
    const closedUp = fields.toSpliced(leadCount, 1);
    const hasSpareTab = fields[leadCount] === '' && hasWholePoints(closedUp, leadCount);
    return hasSpareTab ? { ...line, fields: closedUp, spareCell: leadCount } : line;
  }
  if (separator !== ' ' || text.startsWith(' ')) return line;
  const cells = text.split(' ');
  // Columns padded to a width may give the count by chance, but not gaps of whole markers.
  const fits = cells.length === expected && hasWholePoints(cells, leadCount);
  return fits ? splitLine(cells.join('\t'), index, '\t') : line;
}
