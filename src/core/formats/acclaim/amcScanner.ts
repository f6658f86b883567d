import { splitCells } from '../text/cells';
import type { Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';
import type { FrameScanner } from '../text/grammar';
import { counted, quoted } from '../text/phrases';
import { scanNumbers, SPACE, TAB } from '../text/scanNumbers';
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
  private readonly spellings: string[];
  private previousJoint = -1;

  constructor(
    private readonly amc: AmcSkeleton,
    private readonly table: FrameTable,
    private readonly findings: Findings,
  ) {
    const { joints } = amc.skeleton;
    this.seen = new Uint8Array(joints.length);
    this.successors = new Int32Array(joints.length + 1).fill(-1);
    this.spellings = joints.map(({ name }) => name);
    this.movingCount = joints.filter(({ channels }) => channels.length > 0).length;
  }

  scanLine(text: string, start: number, end: number, line: number): void {
    if (start === end || this.scanExpectedBone(text, start, end, line)) return;
    if (!this.scanPlainNumber(text, start, end, line)) this.scanCarefully(text.slice(start, end), line);
  }

  finish(): void {
    this.closeFrame();
  }

  private scanExpectedBone(text: string, start: number, end: number, line: number): boolean {
    const jointIndex = this.successors[this.previousJoint + 1];
    if (jointIndex < 0 || this.seen[jointIndex] || this.unnumbered) return false;
    while (start < end && text.charCodeAt(start) <= SPACE) start++;
    const spelling = this.spellings[jointIndex];
    const nameEnd = start + spelling.length;
    if (nameEnd >= end) return false;
    for (let i = 0; i < spelling.length; i++) {
      if (text.charCodeAt(start + i) !== spelling.charCodeAt(i)) return false;
    }
    const gap = text.charCodeAt(nameEnd);
    if (gap !== SPACE && gap !== TAB) return false;
    const { firstColumn, channels } = this.amc.skeleton.joints[jointIndex];
    if (
      !scanNumbers(
        text,
        nameEnd,
        end,
        this.table.values,
        this.frameStart + firstColumn,
        channels.length,
        SPACE,
      )
    )
      return false;
    this.markSeen(jointIndex, line);
    return true;
  }

  private scanPlainNumber(text: string, start: number, end: number, line: number): boolean {
    if (end - start > 9) return false;
    let number = 0;
    for (let i = start; i < end; i++) {
      const digit = text.charCodeAt(i) - 48;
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
      this.spellings[jointIndex] = name.text;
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
