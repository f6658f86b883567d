import type { Lines, MotionPlace, TextModel, ValueSource } from '../formats/text/textModel';
import type { Skeleton } from '../model/skeleton';
import type { Steps } from '../model/slices';
import type { TextRange } from '../model/textRange';
import { framesIn, type LineSpan } from './visibleFrames';

/** One joint's values in one frame. */
interface JointRun {
  readonly jointIndex: number;
  readonly values: ValueSource[];
}

/** A frame's values by joint, in text order, with what they were worked out from. */
export interface SplitFrame {
  readonly skeleton: Skeleton;
  readonly firstLine: number;
  readonly texts: readonly string[];
  readonly runs: readonly JointRun[];
}

/** By frame index, the visible frames first. */
export type SplitFrames = ReadonlyMap<number, SplitFrame>;

/** Lines beyond each end of the view that are marked too, so that a short scroll shows no bare rows. */
const MARGIN_LINES = 12;
const MAX_FRAMES = 300;
/** Splitting stops after the frame that passes this: 200 rows of 600 columns. */
const MAX_VALUES = 120_000;
const MAX_TINTS = 10_000;

/** Splits the frames in and just around the view. Those of `earlier` whose text is the same are reused. */
export function* splitVisibleFrames(
  model: TextModel,
  lines: Lines,
  visible: readonly LineSpan[],
  earlier?: SplitFrames,
): Steps<SplitFrames> {
  const frames = new Map<number, SplitFrame>();
  if (visible.length === 0) return frames;
  const top = visible[0][0];
  const bottom = visible[visible.length - 1][1];
  const spans: LineSpan[] = [...visible, [bottom, bottom + MARGIN_LINES], [top - MARGIN_LINES, top]];
  const { skeleton } = model.clip;
  const limit = Math.min(MAX_FRAMES, Math.ceil(MAX_VALUES / skeleton.columnCount));
  for (const frameIndex of framesIn(model, spans, limit)) {
    const [firstLine, lastLine] = model.sourceMap.frameLines(frameIndex);
    const texts = Array.from({ length: lastLine - firstLine + 1 }, (_, i) => lines.lineAt(firstLine + i));
    const known = earlier?.get(frameIndex);
    const isSame =
      known?.skeleton === skeleton &&
      known.firstLine === firstLine &&
      known.texts.length === texts.length &&
      known.texts.every((text, i) => text === texts[i]);
    frames.set(
      frameIndex,
      isSame
        ? known
        : { skeleton, firstLine, texts, runs: runsOf(model.sourceMap.valuesOf(lines, frameIndex)) },
    );
    if (!isSame) yield;
  }
  return frames;
}

/** Whether marks made from one are right for the other. */
export function isSameSplit(a: SplitFrames, b: SplitFrames): boolean {
  return a.size === b.size && [...a].every(([frameIndex, frame]) => b.get(frameIndex) === frame);
}

/** Every second joint that has values. Past the cap the rows lose their right ends, all alike. */
export function tintRanges(frames: SplitFrames): TextRange[] {
  const runsPerFrame = 2 * Math.floor(MAX_TINTS / frames.size);
  return [...frames.values()].flatMap(({ runs }) =>
    runs.filter((_, index) => index % 2 === 1 && index < runsPerFrame).map(rangeOfRun),
  );
}

/** In each frame, the values of a place's joint, and the value of its channel. */
export function highlightRanges(
  frames: SplitFrames,
  { jointIndex, channelIndex }: MotionPlace,
): { joint: TextRange[]; channel: TextRange[] } {
  const runs = [...frames.values()].flatMap(({ runs }) =>
    runs.filter((run) => run.jointIndex === jointIndex),
  );
  const values = runs.flatMap(({ values }) => values.filter((value) => value.channelIndex === channelIndex));
  return { joint: runs.map(rangeOfRun), channel: values.map(({ range }) => range) };
}

function runsOf(values: readonly ValueSource[]): JointRun[] {
  const runs: JointRun[] = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run?.jointIndex === value.jointIndex) run.values.push(value);
    else runs.push({ jointIndex: value.jointIndex, values: [value] });
  }
  return runs;
}

function rangeOfRun({ values }: JointRun): TextRange {
  return { start: values[0].range.start, end: values[values.length - 1].range.end };
}
