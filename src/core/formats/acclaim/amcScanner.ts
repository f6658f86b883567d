import { t } from '@vscode/l10n';
import { splitCells } from '../text/cells';
import { CharacterCodes } from '../text/characterCodes';
import type { Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';
import type { FrameScanner, LineRun } from '../text/grammar';
import { counted, quoted } from '../text/phrases';
import { CARRIAGE_RETURN, LINE_FEED, ZERO } from '../text/scanNumbers';
import type { Word } from '../text/words';
import { checkFrameBones, type NamedLine } from './amcBoneChecks';
import { type AmcSkeleton, classifyLine } from './amcSkeleton';
import { createUsualLines, expectBone, expectedJoint, passLine, Place, scanUsualLines } from './usualLines';

/** A frame's tag is its number, or one of these. */
const GARBLED_NUMBER = Infinity;
export const NO_NUMBER = -Infinity;

/** Past this, a frame's stray lines are a wrong file, and more of them add nothing. */
const MAX_STRAY_LINES = 200;

const MAX_PLAIN_DIGITS = 9;

/** The end of the line at `start` if it is a few digits and nothing else; else -1. */
function plainNumberEnd(codes: DataView, start: number): number {
  let end = start;
  let code = codes.getUint8(end);
  while (code >= ZERO && code <= ZERO + 9) code = codes.getUint8(++end);
  const isEnded = code === LINE_FEED || code === CARRIAGE_RETURN;
  return isEnded && end > start && end - start <= MAX_PLAIN_DIGITS ? end : -1;
}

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
  private readonly usual: Int32Array;
  /** By joint, as the usual lines have them. */
  private readonly spellings: string[];
  private readonly codes = new CharacterCodes();

  constructor(
    private readonly amc: AmcSkeleton,
    private readonly table: FrameTable,
    private readonly findings: Findings,
  ) {
    const { joints } = amc.skeleton;
    this.seen = new Uint8Array(joints.length);
    this.usual = createUsualLines(joints);
    this.spellings = joints.map(({ name }) => name);
    this.movingCount = joints.filter(({ channels }) => channels.length > 0).length;
  }

  scanLine(text: string, start: number, end: number, line: number): void {
    if (start === end) return;
    const codes = this.codes.of(text);
    if (plainNumberEnd(codes, start) === end) this.openPlainFrame(codes, start, end, line);
    else if (this.scanUsual(text, codes, start, end, line) === start)
      this.scanCarefully(text.slice(start, end), line);
  }

  scanRun(text: string, start: number, line: number): LineRun {
    const codes = this.codes.of(text);
    // A line that ends with the text, or just before, may go on in the next chunk or lack half of its CRLF.
    const lastEnd = text.length - 2;
    let lineCount = 0;
    let characterCount = 0;
    for (;;) {
      const next = this.scanUsual(text, codes, start, lastEnd, line + lineCount);
      if (next > start) {
        lineCount += this.usual[Place.LineCount];
        characterCount += next - start - this.usual[Place.CrlfCount];
      }
      const end = plainNumberEnd(codes, next);
      if (end < 0 || end > lastEnd || !this.table.hasRoom) return { end: next, lineCount, characterCount };
      this.openPlainFrame(codes, next, end, line + lineCount++);
      characterCount += end - next + 1;
      const isCrlf = codes.getUint8(end) === CARRIAGE_RETURN && codes.getUint8(end + 1) === LINE_FEED;
      start = isCrlf ? end + 2 : end + 1;
    }
  }

  finish(): void {
    this.closeFrame();
  }

  /** Reads the usual lines from `start` that end by `lastEnd`, and gives the start of the next. */
  private scanUsual(text: string, codes: DataView, start: number, lastEnd: number, line: number): number {
    if (this.unnumbered !== undefined) return start;
    const { usual, spellings, seen, table, frameStart } = this;
    const jointIndex = expectedJoint(usual);
    const next = scanUsualLines(
      usual,
      spellings,
      seen,
      text,
      codes,
      start,
      lastEnd,
      table.values,
      frameStart,
    );
    if (next === start) return start;
    if (this.seenCount === 0) this.firstJoint = jointIndex;
    this.seenCount += usual[Place.LineCount];
    table.extendLastFrame(line + usual[Place.LineCount] - 1);
    return next;
  }

  private openPlainFrame(codes: DataView, start: number, end: number, line: number): void {
    let number = 0;
    for (let i = start; i < end; i++) number = number * 10 + (codes.getUint8(i) - ZERO);
    this.openFrame(line, number, 0, end - start);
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
          t`Found ${quoted(word.text)}; expected a whole frame number.`,
        );
    } else if (found.kind === 'text') {
      const message = t`Found ${quoted(found.word.text)}; expected a frame number, or a bone with its values.`;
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
      if (strays.length < MAX_STRAY_LINES) strays.push({ line, name });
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
      const message = findings.cachedMessage(
        `values-without-dof ${cells.length} ${name.text}`,
        () =>
          t`Found ${counted(cells.length, 'value')} for ${quoted(name.text)}, which has no dof; expected none. They are ignored.`,
      );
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
      const dofs = (): string => order.map((channel) => channels[channel].name).join(' ');
      const message = findings.cachedMessage(
        `value-count ${cells.length} ${name.text}`,
        () =>
          t`Found ${counted(cells.length, 'value')} for ${quoted(name.text)}; expected ${order.length} (${dofs()}).`,
      );
      if (cells.length < order.length)
        findings.add('too-few-values', line, { start: name.start, end }, message);
      else findings.add('too-many-values', line, { start: cells[order.length].start, end }, message);
    }
    // With names of several words, one bone's name and first value could be another's name.
    if (amc.names.longestInWords === 1 && order.every((channel, i) => channel === i)) {
      expectBone(this.usual, jointIndex, name.text);
      this.spellings[jointIndex] = name.text;
    }
    passLine(this.usual, jointIndex);
    if (this.seenCount++ === 0) this.firstJoint = jointIndex;
    this.seen[jointIndex] = 1;
  }

  private openFrame(line: number, tag: number, start: number, end: number): void {
    this.closeFrame();
    this.frameStart = this.table.reserve();
    this.table.append(line, tag, start, end);
    this.seen.fill(0);
    this.seenCount = 0;
    this.firstJoint = -1;
    passLine(this.usual, -1);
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
      const message = this.findings.cachedMessage(
        'missing-frame-number',
        () => t`Found a bone that begins a new frame; expected a frame number on a line above it.`,
      );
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
