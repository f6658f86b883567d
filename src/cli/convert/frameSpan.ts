import { counted } from '../../core/formats/text/phrases';
import type { Clip } from '../../core/model/clip';
import type { FrameSpan } from '../../core/model/frames';
import { CommandError, EXIT } from '../exit';
import type { ConvertFlags } from './output';

/** The frames that `--frames` keeps. */
export function framesWithin(
  { frameCount }: Clip,
  { frames: range, note }: ConvertFlags,
): FrameSpan | undefined {
  if (!range) return undefined;
  const { start, end = frameCount } = range;
  const has = `the input has ${counted(frameCount, 'frame')}`;
  if (start >= frameCount)
    throw new CommandError(`--frames starts at index ${start}, but ${has}`, EXIT.usage);
  if (end > frameCount) note(`${has}, so --frames ends at ${frameCount}`);
  return { start, end: Math.min(end, frameCount) };
}
