import { t } from '@vscode/l10n';
import type { MotionValues } from '../../model/clip';
import { firstIndexWhere } from '../../model/firstIndexWhere';
import { LimitExceeded, TEXT_LIMITS } from './limits';
import type { Span } from './words';

const FIRST_LINE = 0;
const LAST_LINE = 1;
const TAG = 2;
const TAG_START = 3;
const TAG_END = 4;
const RECORD_SIZE = 5;

const SAMPLED_CHARACTERS = 200_000;

/** How much text has been read and will come, which sizes the storage and sets its limit. */
export interface TextProgress {
  readonly charactersRead: number;
  readonly charactersExpected: number;
}

function resized<T extends MotionValues | Uint8Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array.subarray(0, length));
  return larger;
}

/** A file's frames: their values and where their text is, in typed arrays with spare room at the end. */
export class FrameTable {
  count = 0;
  values: MotionValues;
  /** Allocated with the first held value. */
  held: Uint8Array | undefined;
  private records = new Float64Array(0);
  /** How many frames the text read so far may give, as last worked out. */
  private allowedCount = 0;

  constructor(
    readonly columnCount: number,
    precision: 'single' | 'double',
    private readonly progress: TextProgress,
  ) {
    this.values = precision === 'double' ? new Float64Array(0) : new Float32Array(0);
  }

  /** Whether another frame fits as it is. Making room needs a true count of the characters read. */
  get hasRoom(): boolean {
    return this.count < this.allowedCount && this.count * RECORD_SIZE < this.records.length;
  }

  /** Makes room for one more frame and gives the index of its first value. `append` keeps what is put there. */
  reserve(): number {
    if (this.count >= this.allowedCount) this.checkLimits();
    if (!this.hasRoom) this.grow();
    return this.count * this.columnCount;
  }

  /** A `tag` is the format's own note on the frame, such as its number, with the text that it came from. */
  append(line: number, tag: number, tagStart: number, tagEnd: number): void {
    const at = this.count++ * RECORD_SIZE;
    const { records } = this;
    records[at + FIRST_LINE] = records[at + LAST_LINE] = line;
    records[at + TAG] = tag;
    records[at + TAG_START] = tagStart;
    records[at + TAG_END] = tagEnd;
  }

  extendLastFrame(line: number): void {
    this.records[(this.count - 1) * RECORD_SIZE + LAST_LINE] = line;
  }

  /** Gives the last frame's lines to the one before it, and drops its values. */
  mergeLastFrame(): void {
    const line = this.lastLine(--this.count);
    this.held?.fill(0, this.count * this.columnCount, (this.count + 1) * this.columnCount);
    this.extendLastFrame(line);
  }

  /** Stores a value, or marks it as held if it is NaN. */
  set(index: number, value: number): void {
    if (Number.isNaN(value)) (this.held ??= new Uint8Array(this.values.length))[index] = 1;
    else this.values[index] = value;
  }

  firstLine(frameIndex: number): number {
    return this.records[frameIndex * RECORD_SIZE + FIRST_LINE];
  }

  lastLine(frameIndex: number): number {
    return this.records[frameIndex * RECORD_SIZE + LAST_LINE];
  }

  tag(frameIndex: number): number {
    return this.records[frameIndex * RECORD_SIZE + TAG];
  }

  tagSpan(frameIndex: number): Span {
    const at = frameIndex * RECORD_SIZE;
    return { start: this.records[at + TAG_START], end: this.records[at + TAG_END] };
  }

  /** The last frame that begins on or before a line, or -1. */
  frameIndexAt(line: number): number {
    return firstIndexWhere(this.count, (frameIndex) => this.firstLine(frameIndex) > line) - 1;
  }

  /**
   * Copies the previous frame's value into each held one, in frames `start` to `end` and onward while that
   * changes anything. The first frame takes `rest`. Returns the end of the frames that it changed.
   */
  fillHeld(start: number, end: number, rest: ArrayLike<number>): number {
    const { held, values, columnCount } = this;
    if (!held) return end;
    for (let frame = start; frame < this.count; frame++) {
      let changed = frame < end;
      for (let column = 0, i = frame * columnCount; column < columnCount; column++, i++) {
        if (!held[i]) continue;
        const before = values[i];
        values[i] = frame === 0 ? rest[column] : values[i - columnCount];
        changed ||= !Object.is(values[i], before);
      }
      if (!changed) return frame;
    }
    return this.count;
  }

  /** Puts another table's frames in place of `start` to `end`, and moves later frames by `lineShift` lines. */
  splice(start: number, end: number, frames: FrameTable, lineShift: number): void {
    const count = this.count - (end - start) + frames.count;
    if (count * RECORD_SIZE > this.records.length) this.resize(count + (count >>> 4));
    if (frames.held) this.held ??= new Uint8Array(this.values.length);
    const replace = (into: MotionValues | Uint8Array, from: typeof into | undefined, size: number): void => {
      if (count !== this.count) into.copyWithin((start + frames.count) * size, end * size, this.count * size);
      if (from) into.set(from.subarray(0, frames.count * size), start * size);
      else into.fill(0, start * size, (start + frames.count) * size);
    };
    replace(this.values, frames.values, this.columnCount);
    replace(this.records, frames.records, RECORD_SIZE);
    if (this.held) replace(this.held, frames.held, this.columnCount);
    this.count = count;
    for (let frame = start + frames.count; lineShift !== 0 && frame < count; frame++) {
      this.records[frame * RECORD_SIZE + FIRST_LINE] += lineShift;
      this.records[frame * RECORD_SIZE + LAST_LINE] += lineShift;
    }
  }

  /** The most frames that this much text may give. */
  private framesAllowedBy(characterCount: number): number {
    const { values, freeValues, charactersPerValue } = TEXT_LIMITS;
    const maxValues = Math.min(values, Math.max(freeValues, characterCount / charactersPerValue));
    return Math.floor(maxValues / Math.max(this.columnCount, RECORD_SIZE));
  }

  private checkLimits(): void {
    this.allowedCount = this.framesAllowedBy(this.progress.charactersRead);
    if (this.count < this.allowedCount) return;
    throw this.count < this.framesAllowedBy(Infinity)
      ? new LimitExceeded(TEXT_LIMITS.freeValues, t`values, most of them missing from the text`)
      : new LimitExceeded(TEXT_LIMITS.values, t`values`);
  }

  /** Grows to the size that the text so far predicts, so that a long file is seldom copied. */
  private grow(): void {
    const { charactersRead, charactersExpected } = this.progress;
    const size = Math.max(this.columnCount, RECORD_SIZE);
    // The file's size may raise the limit only while the text so far holds its own values: held ones take no text.
    const isDense = this.count * size * TEXT_LIMITS.charactersPerValue <= charactersRead;
    const maxFrames = this.framesAllowedBy(Math.max(charactersRead, isDense ? charactersExpected : 0));
    // Copying a large table stalls the host and doubles its memory, while pages that are never written cost nothing.
    // So the prediction waits until the header is a small part of what has been read, and leaves room.
    const canPredict = this.count >= 64 && charactersRead >= SAMPLED_CHARACTERS;
    const predicted = canPredict ? (1.25 * this.count * charactersExpected) / charactersRead : 0;
    const stepped = this.count * (canPredict && charactersExpected > charactersRead ? 1.25 : 2);
    this.resize(Math.min(maxFrames, Math.ceil(Math.max(64, predicted, stepped))));
  }

  private resize(frameCapacity: number): void {
    this.values = resized(this.values, frameCapacity * this.columnCount);
    this.held &&= resized(this.held, frameCapacity * this.columnCount);
    this.records = resized(this.records, frameCapacity * RECORD_SIZE);
  }
}
