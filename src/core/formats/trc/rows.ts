import { t } from '@vscode/l10n';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { counted, quoted } from '../text/phrases';
import { fieldRange, type Line, numberIn, splitLine } from './fields';
import type { TrcProblems } from './problems';

/** A time and the frame that has it. */
interface Tick {
  readonly frameIndex: number;
  readonly seconds: number;
}

/** The frames of a TRC. Storage grows with the rows that are there, whatever the header declares. */
export class TrcRows {
  frameCount = 0;
  firstFrame = 1;
  firstTick?: Tick;
  lastTick?: Tick;
  private values = new Float32Array(0);
  private lastNumber = NaN;
  private characterCount = 0;

  constructor(
    private readonly markerCount: number,
    private readonly columns: { readonly leadCount: number; readonly hasTime: boolean },
    private readonly problems: TrcProblems,
  ) {}

  read(firstIndex: number, frameCount: number): Float32Array {
    const stride = this.markerCount * 3;
    return this.values.slice(firstIndex * stride, (firstIndex + frameCount) * stride);
  }

  add(given: Line): void {
    const { leadCount } = this.columns;
    const expected = leadCount + this.markerCount * 3;
    const line = given.fields.length === expected ? given : resplit(given, expected);
    const isNumber = (index: number): boolean => Number.isFinite(numberIn(line, index));
    if (!isNumber(0) && !(isNumber(1) && line.fields.length > leadCount)) {
      return this.problems.add('trc-stray-line', () => [
        fieldRange(line, 0),
        t`Found ${quoted(line.text.trim())}; expected a frame number. The line is skipped.`,
      ]);
    }
    this.reserve(line);
    this.readClock(line);
    const found = line.fields.length;
    const counts = (): string => t`Found ${counted(found, 'value')}; expected ${expected}`;
    if (line.separator === ' ' && found > leadCount && found < expected) {
      this.problems.add('trc-unplaced-values', () => [
        fieldRange(line, found),
        t`${counts()}. Spaces do not show which markers are missing, so the frame is left empty. Write NaN in gaps, or use tabs.`,
      ]);
    } else {
      // A row that ends between markers has had the tabs of its last gaps trimmed.
      if (found > expected || (found - leadCount) % 3 !== 0) {
        this.problems.add('trc-row-length', () => [
          fieldRange(line, Math.min(found, expected)),
          found > expected
            ? t`${counts()}. The rest is ignored.`
            : t`${counts()}. The markers that lack values are gaps.`,
        ]);
      }
      this.readMarkers(line);
    }
    this.frameCount++;
  }

  /** Makes room for one more frame, all gaps. */
  private reserve({ text }: Line): void {
    const { values, freeValues, charactersPerValue } = TEXT_LIMITS;
    const needed = (this.frameCount + 1) * this.markerCount * 3;
    this.characterCount += text.length;
    if (needed > values) throw new LimitExceeded(values, t`values`);
    if ((needed - freeValues) * charactersPerValue > this.characterCount)
      throw new LimitExceeded(freeValues, t`values that the rows leave out`);
    if (needed <= this.values.length) return;
    const grown = new Float32Array(Math.min(values, needed * 2)).fill(NaN);
    grown.set(this.values);
    this.values = grown;
  }

  private readClock(line: Line): void {
    const number = this.valueAt(line, 0);
    const expected = this.lastNumber + 1;
    if (this.frameCount === 0 && Number.isSafeInteger(number)) this.firstFrame = number;
    if (Math.abs(number - expected) > 0) {
      this.problems.add('trc-frame-number', () => [
        fieldRange(line, 0),
        t`Found frame ${number}; expected ${expected}. Rows play one after the other, at an even rate.`,
      ]);
    }
    this.lastNumber = number;
    const seconds = this.columns.hasTime ? this.valueAt(line, 1) : NaN;
    if (Number.isNaN(seconds)) return;
    this.lastTick = { frameIndex: this.frameCount, seconds };
    this.firstTick ??= this.lastTick;
  }

  private readMarkers(line: Line): void {
    const { markerCount, values } = this;
    let to = this.frameCount * markerCount * 3;
    const end = Math.min(line.fields.length, this.columns.leadCount + markerCount * 3);
    for (let from = this.columns.leadCount; from < end; from += 3, to += 3) {
      const x = this.valueAt(line, from);
      const y = this.valueAt(line, from + 1);
      const z = this.valueAt(line, from + 2);
      if (Number.isNaN(x + y + z)) continue;
      values[to] = x;
      values[to + 1] = y;
      values[to + 2] = z;
    }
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

/** Another way to cut a row that gives exactly its columns: tabs mixed with spaces, or one space for each tab. */
function resplit(line: Line, expected: number): Line {
  const { text, index, separator } = line;
  if (separator === '\t') {
    const words = splitLine(text, index, ' ');
    return words.fields.length === expected ? words : line;
  }
  if (separator !== ' ' || text.startsWith(' ')) return line;
  const fields = text.split(' ');
  const isWhole = (at: number): boolean => new Set(fields.slice(at, at + 3).map(Boolean)).size === 1;
  // Columns padded to a width may give the count by chance, but not gaps of whole markers.
  const fits = fields.length === expected && fields.every((_, i) => (expected - i) % 3 !== 0 || isWhole(i));
  return fits ? splitLine(fields.join('\t'), index, '\t') : line;
}
