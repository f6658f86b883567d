import { t } from '@vscode/l10n';
import { isLength } from '../../../model/channels';
import { frameNumberOf, type MotionValues } from '../../../model/clip';
import { spreadIndices } from '../../../model/frames';
import { Refusal } from '../../../model/refusal';
import { columnOwners, type Skeleton } from '../../../model/skeleton';
import { storesOf } from '../..';
import { formatNumber, type NumberStyle, numberStyleOf } from '../numberStyle';
import { quoted } from '../phrases';
import type { Span } from '../words';
import { type Alignment, alignmentOf, type CellLine, plainCells, withCells } from './cellLayout';
import { type ColumnPlan, createLengthStyler, planColumns, valuesToWrite } from './framePlan';
import { refuseAt, type RewriteJob } from './rewriteJob';

const SAMPLED_FRAMES = 16;

/** A line of a frame, with the column of each cell. */
interface ValueLine extends CellLine {
  readonly line: number;
  readonly cells: Span[];
  readonly columns: number[];
}

const lengthColumns = ({ joints }: Skeleton): boolean[] =>
  joints.flatMap(({ channels }) => channels.map(isLength));

function negated(text: string): string {
  return /^[-\u2212]/.test(text) ? text.slice(1) : `-${text.replace(/^\+/, '')}`;
}

/** Writes the frames of a repaired clip in the layout of the frames that they come from. */
export class FrameWriter {
  private readonly written: MotionValues;
  private readonly plan: ColumnPlan;
  private readonly alignment: Alignment;
  /** Per new column. */
  private readonly styles: NumberStyle[];
  private readonly oldCount: number;
  private readonly newCount: number;
  /** A frame is one line of values, where an AMC's is a number and a line for each bone. */
  private readonly hasRows: boolean;
  private readonly rowColumns: number[];
  private readonly longRows: Set<number>;

  constructor(private readonly job: RewriteJob) {
    const { model, clip } = job;
    this.oldCount = model.clip.skeleton.columnCount;
    this.newCount = clip.skeleton.columnCount;
    this.hasRows = !storesOf(model.clip).frameNumbers;
    this.rowColumns = Array.from({ length: this.oldCount }, (_, column) => column);
    this.longRows = new Set(model.findings.filter(({ code }) => code === 'long-row').map(({ line }) => line));
    this.written = valuesToWrite(job);
    this.plan = planColumns(job, this.written);

    const samples = spreadIndices(model.clip.frameCount, SAMPLED_FRAMES).map((index) =>
      this.valueLines(index),
    );
    this.alignment = alignmentOf(samples);
    const wereLengths = lengthColumns(model.clip.skeleton);
    const examples = samples.flat().flatMap(({ text, cells, columns }) =>
      cells.map(({ start, end }, i) => ({
        text: text.slice(start, end),
        isLength: wereLengths[columns[i]],
      })),
    );
    const styleOf = (ofLengths: boolean): NumberStyle => {
      const own = examples.filter(
        ({ text, isLength }) => isLength === ofLengths && /[.,]\d*[1-9]/.test(text),
      );
      const kind = own.length > 0 ? examples.filter(({ isLength }) => isLength === ofLengths) : examples;
      return numberStyleOf(kind.map(({ text }) => text));
    };
    const [lengths, angles] = [createLengthStyler(job)(styleOf(true)), styleOf(false)];
    this.styles = lengthColumns(clip.skeleton).map((holdsLength) => (holdsLength ? lengths : angles));
  }

  get isReshaped(): boolean {
    return this.plan.isReshaped;
  }

  /** Whether a frame's values are exactly its source's. */
  isCopy(frameIndex: number): boolean {
    if (this.plan.isReshaped) return false;
    const { written, newCount } = this;
    const { writtenValues } = this.job.model;
    const [to, from] = [frameIndex * newCount, this.job.frameSources[frameIndex] * newCount];
    for (let column = 0; column < newCount; column++) {
      if (written[to + column] !== writtenValues[from + column] || this.isFilled(to + column, from + column))
        return false;
    }
    return true;
  }

  /** New text for lines of the frame's source, by line. Lines that are left out stay as they are. */
  linesOf(frameIndex: number): Map<number, string> {
    const changed = new Map<number, string>();
    if (!this.hasRows) this.renumber(frameIndex, changed);
    if (this.isCopy(frameIndex)) return changed;

    const source = this.job.frameSources[frameIndex];
    const valueLines = this.valueLines(source);
    const texts = new Array<string | undefined>(this.oldCount);
    for (const { text, cells, columns } of valueLines) {
      cells.forEach(({ start, end }, i) => (texts[columns[i]] = text.slice(start, end)));
    }
    const numbers = this.styles.map((_, column) => this.numberText(frameIndex, column, texts));
    for (const valueLine of valueLines) {
      const { line, cells, columns } = valueLine;
      const { isReshaped, slots } = this.plan;
      if (!isReshaped && columns.every((column) => numbers[column] === texts[column])) continue;
      if (this.hasRows && (cells.length < this.oldCount || this.longRows.has(line)))
        refuseAt(line, t`its row does not have ${this.oldCount} values, so it is unclear which is which.`);
      if (cells.some(({ start }, i) => i > 0 && start < cells[i - 1].end))
        refuseAt(line, t`some of its numbers run together.`);
      const [written, places] = isReshaped ? [numbers, slots] : [columns.map((column) => numbers[column])];
      changed.set(line, withCells(valueLine, written, this.alignment, places));
    }
    return changed;
  }

  /** Whether a value that the text lacks at `from` was computed for `to`, and so must be written even if it is the same. */
  private isFilled(to: number, from: number): boolean {
    const { fillsGaps, model, clip } = this.job;
    return fillsGaps === true && model.clip.held?.[from] === 1 && !clip.held?.[to];
  }

  private valueLines(frameIndex: number): ValueLine[] {
    const { model, lines } = this.job;
    if (this.hasRows) {
      const [line] = model.sourceMap.frameLines(frameIndex);
      const text = lines.lineAt(line);
      const cells = plainCells(text);
      if (cells?.length === this.oldCount) return [{ line, text, cells, columns: this.rowColumns }];
    }
    const found: ValueLine[] = [];
    let current: ValueLine | undefined;
    for (const { jointIndex, channelIndex, range } of model.sourceMap.valuesOf(lines, frameIndex)) {
      const { line, character } = range.start;
      if (current?.line !== line)
        found.push((current = { line, text: lines.lineAt(line), cells: [], columns: [] }));
      current.cells.push({ start: character, end: range.end.character });
      current.columns.push(model.clip.skeleton.joints[jointIndex].firstColumn + channelIndex);
    }
    return found;
  }

  /** `texts` are the source frame's, by column. A value that the text lacks, and may go on lacking, is empty. */
  private numberText(frameIndex: number, column: number, texts: readonly (string | undefined)[]): string {
    const { model, frameSources } = this.job;
    const { writtenValues, clip } = model;
    const from = frameSources[frameIndex] * this.oldCount;
    const at = frameIndex * this.newCount + column;
    const value = this.written[at];
    const source = this.plan.sources[column];
    const own = source < 0 ? undefined : texts[source];
    const before = source < 0 ? NaN : writtenValues[from + source];
    const isFilled = source >= 0 && this.isFilled(at, from + source);
    if (value === before && !isFilled) return own ?? '';
    if (source >= 0 && clip.held?.[from + source] && !isFilled) {
      // The previous frame's value stands in for it, before the repair and after.
      if (frameIndex > 0 && value === this.written[at - this.newCount]) return own ?? '';
      this.refuseHeld(frameSources[frameIndex], source);
    }

    const mirror = this.plan.mirrors[column];
    const mirrorText = mirror < 0 || value === 0 || clip.held?.[from + mirror] ? undefined : texts[mirror];
    if (mirrorText !== undefined && Math.abs(value) === Math.abs(writtenValues[from + mirror]))
      return value === writtenValues[from + mirror] ? mirrorText : negated(mirrorText);

    const style = this.styles[column];
    if (!Number.isFinite(Math.fround(value))) {
      const [line] = model.sourceMap.frameLines(frameSources[frameIndex]);
      throw new Refusal(
        'operation',
        t`A value of the frame on line ${line + 1} would be too large to read again.`,
      );
    }
    const text = formatNumber(value, style);
    const isClose = !isFilled && Math.abs(value - before) < 0.01;
    return own !== undefined && isClose && text === formatNumber(before, style) ? own : text;
  }

  private renumber(frameIndex: number, changed: Map<number, string>): void {
    const { model, lines, clip, frameSources } = this.job;
    const source = frameSources[frameIndex];
    const number = frameNumberOf(clip, frameIndex);
    if (number === frameNumberOf(model.clip, source)) return;
    const [line] = model.sourceMap.frameLines(source);
    const found = /^(\W*?)([-+]?\d+)(?!\w)(.*)$/s.exec(lines.lineAt(line));
    if (!found) refuseAt(line, t`its frame has no number.`);
    const [, lead, digits, rest] = found;
    const width = /^0\d/.test(digits) && number >= 0 ? digits.length : 0;
    changed.set(line, lead + String(number).padStart(width, '0') + rest);
  }

  private refuseHeld(frameIndex: number, column: number): never {
    const { model, lines } = this.job;
    const { skeleton } = model.clip;
    const jointIndex = columnOwners(skeleton)[column];
    const { name, channels, firstColumn } = skeleton.joints[jointIndex];
    const range = model.sourceMap.rangeOf(lines, { frameIndex, jointIndex });
    refuseAt(
      range?.start.line ?? model.sourceMap.frameLines(frameIndex)[0],
      t`it has no value for ${quoted(name)} ${channels[column - firstColumn].name}, and the repair would write a made-up one.`,
    );
  }
}
