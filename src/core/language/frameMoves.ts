import type { Lines, MotionPlace, TextModel } from '../formats/text/textModel';
import type { TextRange } from '../model/textRange';

export interface FrameMove {
  /** The place asked for. A frame that lacks the channel keeps it here, for the move after this one. */
  readonly place: MotionPlace;
  /** The cursor goes to its start. It is the value, or empty where there is no value to bring into view. */
  readonly range: TextRange;
}

/** The joint and channel of `from`, in another frame. */
export function moveToFrame(
  { clip, sourceMap }: TextModel,
  lines: Lines,
  { jointIndex, channelIndex }: MotionPlace,
  frameIndex: number,
): FrameMove | undefined {
  if (frameIndex < 0 || frameIndex >= clip.frameCount) return undefined;
  const place = { frameIndex, jointIndex, channelIndex };
  const range = sourceMap.rangeOf(lines, place);
  if (!range) return undefined;
  const { start } = range;
  return { place, range: sourceMap.locate(lines, start).token?.range ?? { start, end: start } };
}

/** The header comes before the first frame. Undefined at either end of the clip. */
export function stepFrame(
  model: TextModel,
  lines: Lines,
  from: MotionPlace,
  step: 1 | -1,
): FrameMove | undefined {
  return moveToFrame(model, lines, from, (from.frameIndex ?? -1) + step);
}
