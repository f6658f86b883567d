import { t } from '@vscode/l10n';
import type { Lines, MotionPlace, ParsedText } from '../formats/text/textModel';
import { type Clip, frameNumberOf } from '../model/clip';
import { type Fact, rowTimesOf, secondsAt } from '../model/clipBase';
import { firstIndexWhere } from '../model/firstIndexWhere';
import { frameClockOf, frameIndexAtTick, tickCountOf } from '../model/frameClock';
import type { TextRange } from '../model/textRange';
import { rateText, secondsText } from '../model/wording';

export interface FrameMove {
  /** The place asked for. A frame that lacks the channel keeps it here, for the move after this one. */
  readonly place: MotionPlace;
  /** The cursor goes to its start. It is the value, or empty where there is no value to bring into view. */
  readonly range: TextRange;
}

/** The joint and channel of `from`, in another frame. */
export function moveToFrame(
  { clip, sourceMap }: ParsedText,
  lines: Lines,
  from: MotionPlace,
  frameIndex: number,
): FrameMove | undefined {
  if (frameIndex < 0 || frameIndex >= clip.frameCount) return undefined;
  const { jointIndex, channelIndex, signalIndex } = from;
  const place = { frameIndex, jointIndex, channelIndex, signalIndex };
  const range = sourceMap.rangeOf(lines, place);
  if (!range) return undefined;
  const { start } = range;
  return { place, range: sourceMap.locate(lines, start).token?.range ?? { start, end: start } };
}

/** The header comes before the first frame. Undefined at either end of the clip. */
export function stepFrame(
  model: ParsedText,
  lines: Lines,
  from: MotionPlace,
  step: 1 | -1,
): FrameMove | undefined {
  return moveToFrame(model, lines, from, (from.frameIndex ?? -1) + step);
}

/** `message` describes the frame, or says why there is none. */
export interface FrameAnswer {
  readonly frameIndex?: number;
  readonly message: string;
}

const DECIMAL = String.raw`\d+(?:\.\d*)?|\.\d+`;
const DURATION = new RegExp(`^(${DECIMAL}) *(ms|s|secs?|seconds?)$`);
const CLOCK = /^(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]?\d(?:\.\d*)?)$/;

/** Finds the frame that `212` numbers, or the one nearest to a time such as `1.5s`, `250ms` or `0:03.2`. */
export function findFrame(clip: Clip, rate: Fact<number>, query: string): FrameAnswer {
  if (clip.frameCount === 0) return { message: t`This file has no frames.` };
  // NFKC turns the full-width digits and colon of an East Asian keyboard into plain ones.
  const text = query.normalize('NFKC').trim().toLowerCase();
  if (/^[-+]?\d+$/.test(text)) return byNumber(clip, rate, Number(text));
  // `1,500` can be a thousands separator, so a comma counts as decimal just before fewer or more digits.
  const seconds = secondsOf(text.replace(/,(?!\d{3}(?!\d))/, '.'));
  if (seconds === undefined)
    return { message: t`Expected a frame number such as 212, or a time such as 1.5s or 0:03.2.` };
  const last = clip.frameCount - 1;
  // The last frame lasts for one period, so the clip's duration still names it.
  const tick = Math.max(0, Math.round((seconds - secondsAt(clip, rate.value, 0)) * rate.value));
  if (tick > tickCountOf(clip))
    return { message: t`The last frame is at ${secondsText(clip, last, rate)} s (${rateText(rate)}).` };
  const times = rate.source === 'assumed' ? rowTimesOf(clip) : undefined;
  const frameIndex = times
    ? firstIndexWhere(last, (row) => times[row] + times[row + 1] > 2 * seconds)
    : frameIndexAtTick(frameClockOf(clip), tick);
  return found(clip, rate, Math.min(frameIndex, last));
}

/** Such as `1 to 484`. A file's own numbers need not be in order. */
export function frameRangeText(clip: Clip): string {
  const [lowest, highest] = numberBounds(clip);
  return t`${lowest} to ${highest}`;
}

function numberBounds(clip: Clip): [lowest: number, highest: number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let frameIndex = 0; frameIndex < clip.frameCount; frameIndex++) {
    lowest = Math.min(lowest, frameNumberOf(clip, frameIndex));
    highest = Math.max(highest, frameNumberOf(clip, frameIndex));
  }
  return [lowest, highest];
}

function byNumber(clip: Clip, rate: Fact<number>, frameNumber: number): FrameAnswer {
  const [lowest, highest] = numberBounds(clip);
  if (frameNumber < lowest || frameNumber > highest)
    return { message: t`The frames are numbered ${lowest} to ${highest}.` };
  const distance = (frameIndex: number): number => Math.abs(frameNumberOf(clip, frameIndex) - frameNumber);
  let nearest = 0;
  for (let frameIndex = 1; frameIndex < clip.frameCount; frameIndex++) {
    if (distance(frameIndex) < distance(nearest)) nearest = frameIndex;
  }
  return found(clip, rate, nearest, distance(nearest) > 0 ? frameNumber : undefined);
}

function found(clip: Clip, rate: Fact<number>, frameIndex: number, absentNumber?: number): FrameAnswer {
  const time = `${secondsText(clip, frameIndex, rate)} s (${rateText(rate)})`;
  const number = frameNumberOf(clip, frameIndex);
  const message =
    absentNumber === undefined
      ? t`Frame ${number}, at ${time}.`
      : t`There is no frame ${absentNumber}. The nearest is frame ${number}, at ${time}.`;
  return { frameIndex, message };
}

function secondsOf(text: string): number | undefined {
  const duration = DURATION.exec(text);
  if (duration) return Number(duration[1]) / (duration[2] === 'ms' ? 1000 : 1);
  const clock = CLOCK.exec(text);
  if (!clock) return undefined;
  const [, hours = '0', minutes, seconds] = clock;
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
}
