import type { Change } from '../../model/change';
import type { Clip, MotionValues, SkeletonClip } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { TextProblem } from '../../model/problem';
import type { Skeleton } from '../../model/skeleton';
import type { TextEdit } from '../../model/textEdit';
import { rangeContains, type TextPosition, type TextRange } from '../../model/textRange';
import type { Finding } from './findings';

/** A document's text without its line ends. A model keeps no copy of it. */
export interface Lines {
  readonly lineCount: number;
  lineAt(line: number): string;
}

/**
 * A place in the motion. A header has no frame, and a frame's number has no joint. In a clip of points, a point
 * stands for a joint, and its X, Y and Z for the channels.
 */
export interface MotionPlace {
  readonly frameIndex?: number;
  readonly jointIndex?: number;
  /** An index into the joint's channels. */
  readonly channelIndex?: number;
  /** Where the text is a table of the clip's signals: the column's. */
  readonly signalIndex?: number;
}

export interface Located extends MotionPlace {
  /** The name, channel or value that the position touches; absent in the space between them. */
  readonly token?: { readonly kind: 'joint' | 'channel' | 'value' | 'frame'; readonly range: TextRange };
}

/** Where a file defines a joint. */
export interface JointSource {
  /** The whole definition, which may contain the children's. */
  readonly range: TextRange;
  readonly nameRange: TextRange;
  /** Per channel. */
  readonly channelRanges: readonly TextRange[];
  /** Other places in the header that name the joint, such as a list of parents and children. */
  readonly mentions: readonly TextRange[];
}

/** Where one value of a frame is written. */
export interface ValueSource {
  readonly jointIndex: number;
  readonly channelIndex: number;
  readonly range: TextRange;
}

/** A named part of a header. */
export interface Section {
  readonly name: string;
  readonly detail: string;
  readonly range: TextRange;
  readonly fields?: readonly Section[];
}

/** Joins text and motion in both directions. Editor features are written against this alone. */
export interface SourceMap {
  /** Per joint; empty where another file defines the skeleton. */
  readonly joints: readonly JointSource[];
  /** For the outline, which lists a joint under the section that defines it. */
  readonly sections?: readonly Section[];
  /** Whether each frame states its time. */
  readonly hasTimes?: boolean;
  locate(lines: Lines, position: TextPosition): Located;
  /** The narrowest text that exists for a place: a value, a joint's values, a frame or a definition. */
  rangeOf(lines: Lines, place: MotionPlace): TextRange | undefined;
  /** The values that a frame's text has, in text order. */
  valuesOf(lines: Lines, frameIndex: number): ValueSource[];
  /** The last frame that begins on or before a line; -1 in the header. */
  frameIndexAt(line: number): number;
  /** The first and last line of a frame, both included. A frame that the text skips has those of the one before. */
  frameLines(frameIndex: number): readonly [first: number, last: number];
}

/** Lines `firstLine` to `firstLine + removed - 1` gave way to `inserted` lines. Typing in a line is 1 and 1. */
export interface LineEdit {
  readonly firstLine: number;
  readonly removed: number;
  readonly inserted: number;
}

/** A text of either kind of clip, as read. Editor features need no more. */
export interface ParsedText {
  /** Without joints or points if nothing is usable. After `applyEdit` it is a new object, and the earlier one is void. */
  readonly clip: Clip;
  /** In text order. */
  readonly problems: readonly TextProblem[];
  readonly sourceMap: SourceMap;
  /**
   * Reads again just the frames that an edit touches; `lines` is the text after it. Returns the frames of the
   * new clip whose values changed or moved; or undefined, changing nothing, if the edit needs a fresh read, as one
   * in the header does.
   */
  applyEdit?(edit: LineEdit, lines: Lines): FrameSpan | undefined;
  /** For a text that is no `TextModel`: the least edits that make it hold a changed clip. Throws `Refusal` if none do. */
  editsFor?(lines: Lines, change: Change): TextEdit[];
}

/** A skeleton's text as `createTextReader` reads it, with what fixing and patching need. */
export interface TextModel extends Required<Omit<ParsedText, 'editsFor'>> {
  readonly clip: SkeletonClip;
  /** The numbers as the text has them. Root steps and negated rotation vectors differ from the clip's. */
  readonly writtenValues: MotionValues;
  /** Present where they differ: the numbers that a text must hold to give a clip on this skeleton. */
  readonly toWritten?: (clip: SkeletonClip) => MotionValues;
  /** Every place behind `problems`, before those with one cause are joined. */
  readonly findings: readonly Finding[];
}

export function isTextModel(text: ParsedText): text is TextModel {
  return 'findings' in text;
}

/** Takes text in chunks that may end anywhere. It never throws on content. */
export interface TextReader<Model extends ParsedText = TextModel> {
  push(chunk: string): void;
  /** The whole frames read so far, if any. The clip shares the reader's storage, and reading can go on. */
  peek(): Model['clip'] | undefined;
  finish(): Model;
}

export interface ReadOptions {
  /** Without folders. An HDM05 name ends with the frame rate. */
  readonly fileName?: string;
  /** For a format with a sidecar: the clip read from it. */
  readonly skeletonClip?: { readonly skeleton: Skeleton; readonly unit?: SkeletonClip['unit'] };
  /** Roughly how many characters will come, so that storage is allocated once. */
  readonly sizeHint?: number;
  /** `double` keeps every digit of the text, at twice the memory. */
  readonly precision?: 'single' | 'double';
}

export const SNIFFED_CHARACTERS = 16_384;

export interface TextFormat<Model extends ParsedText = TextModel> {
  /** For an extension that other files share: whether a file's first `SNIFFED_CHARACTERS` are this format. */
  readonly recognizes?: (head: string) => boolean;
  createReader(options?: ReadOptions): TextReader<Model>;
}

/** The lines above the first frame; all of them in a text without frames. */
export function headerLineCountOf({ clip, sourceMap }: ParsedText, lines: Lines): number {
  return clip.frameCount > 0 ? sourceMap.frameLines(0)[0] : lines.lineCount;
}

/** The text of a range that lies within one line. */
export function textIn(lines: Lines, { start, end }: TextRange): string {
  return lines.lineAt(start.line).slice(start.character, end.character);
}

/** The joint whose name, channel or definition is at a position. */
export function locateInHeader(joints: readonly JointSource[], position: TextPosition): Located {
  const touches = (range: TextRange): boolean => rangeContains(range, position);
  // Children come later and lie within their parents, so the last match is the innermost.
  for (let jointIndex = joints.length - 1; jointIndex >= 0; jointIndex--) {
    const { nameRange, mentions, channelRanges } = joints[jointIndex];
    const name = touches(nameRange) ? nameRange : mentions.find(touches);
    if (name) return { jointIndex, token: { kind: 'joint', range: name } };
    const channelIndex = channelRanges.findIndex(touches);
    if (channelIndex >= 0) {
      return { jointIndex, channelIndex, token: { kind: 'channel', range: channelRanges[channelIndex] } };
    }
  }
  const { line } = position;
  const jointIndex = joints.findLastIndex(({ range }) => range.start.line <= line && line <= range.end.line);
  return jointIndex < 0 ? {} : { jointIndex };
}

export function rangeInHeader(joints: readonly JointSource[], place: MotionPlace): TextRange | undefined {
  const source = joints[place.jointIndex ?? -1] as JointSource | undefined;
  return source?.channelRanges[place.channelIndex ?? -1] ?? source?.nameRange;
}

/** One joint's values in one frame. */
export interface JointRun {
  readonly jointIndex: number;
  readonly values: ValueSource[];
}

export function jointRunsOf(values: readonly ValueSource[]): JointRun[] {
  const runs: JointRun[] = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run?.jointIndex === value.jointIndex) run.values.push(value);
    else runs.push({ jointIndex: value.jointIndex, values: [value] });
  }
  return runs;
}
