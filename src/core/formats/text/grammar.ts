import type { MotionValues, SkeletonClip } from '../../model/clip';
import type { Skeleton } from '../../model/skeleton';
import type { Findings } from './findings';
import type { FrameTable } from './frameTable';
import type { SourceMap } from './textModel';

/** What a format supplies to `createTextReader`, which does the chunks, storage, edits and grouping. */
export interface HeaderReader {
  /** `last`: this line ends the header. `past`: it is the first line of the frames. */
  readLine(text: string, line: number): 'more' | 'last' | 'past';
  finish(findings: Findings): MotionLayout;
}

export interface LineRun {
  /** Where the next line begins. */
  readonly end: number;
  readonly lineCount: number;
  /** A line end counts as one. */
  readonly characterCount: number;
}

export interface FrameScanner {
  /** The line is `text[start..end)`. A line end or the end of `text` follows it. */
  scanLine(text: string, start: number, end: number, line: number): void;
  /** Where lines are short: takes as many plain, ended lines from `start` as it can, finding their ends itself. */
  scanRun?(text: string, start: number, line: number): LineRun;
  finish(): void;
}

export type ClipFields = Omit<SkeletonClip, 'kind' | 'values' | 'held'>;

/** What a header says about the frames below it. */
export interface MotionLayout {
  readonly skeleton: Skeleton;
  /** It may be started at any frame that `isAnchor`, and must give the same as one that read up to there. */
  createScanner(table: FrameTable, findings: Findings): FrameScanner;
  /** Whether the frame's own first line opens it, whatever comes before. */
  isAnchor(table: FrameTable, frameIndex: number): boolean;
  /** What follows from all frames together. Runs after every edit, so it does little per frame. */
  conclude(table: FrameTable, findings: Findings): ClipFields;
  /** For a text whose numbers are not the clip's, such as root steps or negated rotation vectors. */
  readonly conversion?: {
    /** In place. */
    fromWritten(values: MotionValues): void;
    toWritten(clip: SkeletonClip): MotionValues;
  };
  createSourceMap(table: FrameTable, clip: SkeletonClip): SourceMap;
}
