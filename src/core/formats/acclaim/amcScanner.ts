import { splitCells } from '../text/cells';
import { CharacterCodes } from '../text/characterCodes';
import type { Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';
import type { FrameScanner, LineRun } from '../text/grammar';
import { counted, quoted } from '../text/phrases';
import { CARRIAGE_RETURN, LINE_FEED, scanNumbers, SPACE, TAB } from '../text/scanNumbers';
import type { Word } from '../text/words';
import { checkFrameBones, type NamedLine } from './amcBoneChecks';
import { classifyLine } from './amcLine';
import type { AmcSkeleton } from './amcSkeleton';

/** A frame's tag is its number, or one of these. */
export const GARBLED_NUMBER = Infinity;
export const NO_NUMBER = -Infinity;

/** Past this, a frame's stray lines are a wrong file, and more of them add nothing. */
const MOST_STRAY_LINES = 200;

export class AmcScanner implements FrameScanner {
  /** The index in the table of the open frame's first value. */
  private frameStart = 0;
  private isOpen = false;
  private readonly seen: Uint8Array;
  private seenCount = 0;
  private firstJoint = -1;
  private unknown: NamedLine[] = [];
  private repeated: NamedLine[] = [];
  /** The lines of a frame that no number opened, in case it turns out to be a few repeated bones. */
  private unnumbered: NamedLine[] | undefined;
  private readonly movingCount: number;
  /** Frames list bones in one order, so the joint after each (at index + 1) and its spelling are known. */
  private readonly successors: Int32Array;
  private readonly spellings: Uint16Array[];
  private readonly columns: Int32Array;
  private readonly valueCounts: Int32Array;
  private readonly codes = new CharacterCodes();
  private previousJoint = -1;

  constructor(
    private readonly amc: AmcSkeleton,
    private readonly table: FrameTable,
    private readonly findings: Findings,
  ) {
    const { joints } = amc.skeleton;
    this.seen = new Uint8Array(joints.length);
    this.successors = new Int32Array(joints.length + 1).fill(-1);
    this.spellings = new Array<Uint16Array>(joints.length).fill(new Uint16Array(0));
    this.columns = new Int32Array(joints.map(({ firstColumn }) => firstColumn));
    this.valueCounts = new Int32Array(joints.map(({ channels }) => channels.length));
    this.movingCount = joints.filter(({ channels }) => channels.length > 0).length;
  }

  scanLine(text: string, start: number, end: number, line: number): void {
    const codes = this.codes.of(text);
    if (start === end || this.scanPlainNumber(codes, start, end, line)) return;
    if (this.scanExpectedBone(text, codes, start) === end)
      this.markSeen(this.successors[this.previousJoint + 1], line);
    else this.scanCarefully(text.slice(start, end), line);
  }

  scanRun(text: string, start: number, line: number): LineRun {
    const codes = this.codes.of(text);
    // A line that ends with the text, or just before, may go on in the next chunk or lack half of its CRLF.
    const lastEnd = text.length - 2;
    let lineCount = 0;
    let characterCount = 0;
    for (;;) {
      const end = this.scanExpectedBone(text, codes, start);
      if (end < 0 || end > lastEnd) return { end: start, lineCount, characterCount };
      this.markSeen(this.successors[this.previousJoint + 1], line + lineCount++);
      characterCount += end - start + 1;
      start = codes[end] === CARRIAGE_RETURN && codes[end + 1] === LINE_FEED ? end + 2 : end + 1;
    }
  }

  finish(): void {
    this.closeFrame();
  }

  /** Stores the values of the line at `start` if it is the usual next bone's, and gives its end; else -1. */
  private scanExpectedBone(text: string, codes: Uint8Array, start: number): number {
    const jointIndex = this.successors[this.previousJoint + 1];
    if (jointIndex < 0 || this.seen[jointIndex] !== 0 || this.unnumbered !== undefined) return -1;
    let at = start;
    while (codes[at] === SPACE || codes[at] === TAB) at++;
    const spelling = this.spellings[jointIndex];
    for (let i = 0; i < spelling.length; i++, at++) {
      // The codes do not tell characters beyond ASCII apart.
      if ((spelling[i] < 128 ? codes[at] : text.charCodeAt(at)) !== spelling[i]) return -1;
    }
    if (codes[at] !== SPACE && codes[at] !== TAB) return -1;
    const column = this.columns[jointIndex];
    const count = this.valueCounts[jointIndex];
    return scanNumbers(codes, at + 1, this.table.values, this.frameStart + column, count, SPACE);
  }

  private scanPlainNumber(codes: Uint8Array, start: number, end: number, line: number): boolean {
    if (end - start > 9) return false;
    let number = 0;
    for (let i = start; i < end; i++) {
      const digit = codes[i] - 48;
      if (digit < 0 || digit > 9) return false;
      number = number * 10 + digit;
    }
    this.openFrame(line, number, 0, end - start);
    return true;
  }

  private scanCarefully(text: string, line: number): void {
    const found = classifyLine(text, this.amc.names);
    if (found.kind === 'frame') {
      const { word, number } = found;
      this.openFrame(line, Number.isNaN(number) ? GARBLED_NUMBER : number, word.start, word.end);
      if (Number.isNaN(number))
        this.findings.add(
          'not-a-number',
          line,
          word,
          `Found ${quoted(word.text)}; expected a whole frame number.`,
        );
    } else if (found.kind === 'text') {
      const message = `Found ${quoted(found.word.text)}; expected a frame number, or a bone with its values.`;
      this.findings.add('unexpected-text', line, found.word, message, '');
    } else if (found.kind === 'bone') {
      this.scanBone(text, line, found.name, found.jointIndex);
    }
  }

  private scanBone(text: string, line: number, name: Word, jointIndex: number): void {
    const { table } = this;
    const startsOver =
      jointIndex >= 0 && jointIndex === this.firstJoint && this.seenCount === this.movingCount;
    if (table.count === 0 || startsOver) {
      this.openFrame(line, NO_NUMBER, name.start, name.end);
      this.unnumbered = [];
    }
    table.extendLastFrame(line);
    if (jointIndex < 0 || this.seen[jointIndex]) {
      const strays = jointIndex < 0 ? this.unknown : this.repeated;
      if (strays.length < MOST_STRAY_LINES) strays.push({ line, name });
      return;
    }
    this.unnumbered?.push({ line, name });
    this.readValues(text, line, name, jointIndex);
  }

  private readValues(text: string, line: number, name: Word, jointIndex: number): void {
    const { amc, findings } = this;
    const { channels, firstColumn } = amc.skeleton.joints[jointIndex];
    const order = amc.valueChannels[jointIndex];
    const cells = splitCells(text, name.end, order.length);
    const end = cells.at(-1)?.end ?? name.end;
    if (order.length === 0) {
      const message = `Found ${counted(cells.length, 'value')} for ${quoted(name.text)}, which has no dof; expected none. They are ignored.`;
      if (cells.length > 0) findings.add('values-without-dof', line, { start: name.start, end }, message, '');
      return;
    }
    order.forEach((channel, i) =>
      this.table.set(this.frameStart + firstColumn + channel, cells[i]?.value ?? NaN),
    );
    findings.addFaults(
      line,
      cells.slice(0, order.length),
      (i) => `${quoted(name.text)} ${channels[order[i]].name}`,
    );
    if (cells.length !== order.length) {
      const dofs = order.map((channel) => channels[channel].name).join(' ');
      const message = `Found ${counted(cells.length, 'value')} for ${quoted(name.text)}; expected ${order.length} (${dofs}).`;
      if (cells.length < order.length)
        findings.add('too-few-values', line, { start: name.start, end }, message);
      else findings.add('too-many-values', line, { start: cells[order.length].start, end }, message);
    }
    // With names of several words, one bone's name and first value could be another's name.
    if (amc.names.longestInWords === 1 && order.every((channel, i) => channel === i)) {
      this.successors[this.previousJoint + 1] = jointIndex;
      this.spellings[jointIndex] = new Uint16Array(name.text.split('').map((unit) => unit.charCodeAt(0)));
    }
    this.markSeen(jointIndex, line);
  }

  private markSeen(jointIndex: number, line: number): void {
    if (this.seenCount++ === 0) this.firstJoint = jointIndex;
    this.seen[jointIndex] = 1;
    this.previousJoint = jointIndex;
    this.table.extendLastFrame(line);
  }

  private openFrame(line: number, tag: number, start: number, end: number): void {
    this.closeFrame();
    this.frameStart = this.table.reserve();
    this.table.append(line, tag, start, end);
    this.seen.fill(0);
    this.seenCount = 0;
    this.firstJoint = this.previousJoint = -1;
    this.isOpen = true;
  }

  private closeFrame(): void {
    const { table, unnumbered } = this;
    if (!this.isOpen) return;
    this.isOpen = false;
    const isWhole = this.seenCount === this.movingCount && this.unknown.length + this.repeated.length === 0;
    if (isWhole && !unnumbered) return;

    const opening = { line: table.firstLine(table.count - 1), span: table.tagSpan(table.count - 1) };
    let absent: string[] = [];
    if (unnumbered && table.count > 1 && this.seenCount <= Math.max(1, this.movingCount / 2)) {
      table.mergeLastFrame();
      this.repeated = [...unnumbered, ...this.repeated];
    } else {
      absent = this.holdAbsent();
      const message = 'Found a bone that begins a new frame; expected a frame number on a line above it.';
      if (unnumbered) this.findings.add('missing-frame-number', opening.line, opening.span, message);
    }
    const { seenCount: knownCount, unknown, repeated, amc } = this;
    checkFrameBones(
      { opening, knownCount, unknown, repeated, absent },
      amc.names.names,
      amc.isFullySpecified,
      this.findings,
    );
    this.unknown = [];
    this.repeated = [];
    this.unnumbered = undefined;
  }

  /** Marks the values of the bones that the open frame lacks as held, and gives their names. */
  private holdAbsent(): string[] {
    const absent = this.amc.skeleton.joints.filter(
      ({ channels }, index) => channels.length > 0 && !this.seen[index],
    );
    for (const { firstColumn, channels } of absent) {
      channels.forEach((_, i) => this.table.set(this.frameStart + firstColumn + i, NaN));
    }
    return absent.map(({ name }) => name);
  }
}

/** Without a skeleton there are still frames to outline, but nothing to check their lines against. */
export function createNumberScanner({ names }: AmcSkeleton, table: FrameTable): FrameScanner {
  return {
    scanLine(text, start, end, line): void {
      const content = text.slice(start, end);
      const found = /^\s*[-+\d]/.test(content) ? classifyLine(content, names) : undefined;
      if (found?.kind === 'frame') {
        table.reserve();
        table.append(
          line,
          Number.isNaN(found.number) ? GARBLED_NUMBER : found.number,
          found.word.start,
          found.word.end,
        );
      } else if (table.count > 0 && content.trim() !== '') {
        table.extendLastFrame(line);
      }
    },
    finish(): void {},
  };
}
