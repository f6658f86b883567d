import { frameNumberOf } from '../../../model/clip';
import { setChannelRotation } from '../../../model/euler';
import { firstIndexWhere } from '../../../model/firstIndexWhere';
import { spreadIndices } from '../../../model/frames';
import { interpolateJoint } from '../../../model/interpolate';
import { channelRotation } from '../../../model/kinematics';
import { formatNumber, numberStyleOf } from '../numberStyle';
import { counted } from '../phrases';
import { textIn } from '../textModel';
import type { FixContext } from './fix';

/** A longer stretch of made-up motion is a person's decision. One frame is always allowed. */
const MAX_FILLED_GAP_SECONDS = 0.25;
/** Short gaps that add up to more than this share of a take are a person's decision too. */
const MAX_FILLED_SHARE = 0.25;
const STYLE_FRAMES = 5;

export interface Estimate {
  /** Per channel of the joint. */
  readonly values: readonly number[];
  readonly doubt?: string;
}

export function doubtAboutGap(
  { model: { clip } }: FixContext,
  gapFrames: number,
  framesInAllGaps: number,
): string | undefined {
  const longest = Math.max(1, Math.floor(MAX_FILLED_GAP_SECONDS * clip.frameRate.value));
  if (gapFrames > longest)
    return `the gap of ${counted(gapFrames, 'frame')} is longer than ${MAX_FILLED_GAP_SECONDS} s`;
  const isMuch = framesInAllGaps > Math.max(gapFrames, 2, MAX_FILLED_SHARE * clip.frameCount);
  return isMuch ? 'the gaps add up to over a quarter of the take' : undefined;
}

/** Writes a number as the file does, going by frames spread over the take. */
export function writeNumber(context: FixContext, value: number): string {
  const style = context.once('style', () => {
    const { model, lines } = context;
    const examples = spreadIndices(model.clip.frameCount, STYLE_FRAMES)
      .flatMap((frameIndex) => model.sourceMap.valuesOf(lines, frameIndex))
      .map(({ range }) => textIn(lines, range));
    return numberStyleOf(examples);
  });
  return formatNumber(value, style);
}

/** The frames, in order, that have every value of a joint in its right column. */
function intactFramesOf(context: FixContext, jointIndex: number): Int32Array {
  return context.once(`intact ${jointIndex}`, () => {
    const { skeleton, held, frameCount } = context.model.clip;
    const { firstColumn, channels } = skeleton.joints[jointIndex];
    const shifted = context.once('shifted', () => {
      const rows = [...context.findingsOf('short-row'), ...context.findingsOf('long-row')];
      return new Set(rows.map((finding) => context.frameIndexOf(finding)));
    });
    const frames = new Int32Array(frameCount);
    let count = 0;
    for (let frame = 0; frame < frameCount; frame++) {
      let isIntact = !shifted.has(frame);
      for (let i = 0; isIntact && i < channels.length; i++)
        isIntact = !held?.[frame * skeleton.columnCount + firstColumn + i];
      if (isIntact) frames[count++] = frame;
    }
    return frames.subarray(0, count);
  });
}

/** A joint's channels between two frames, as the text would hold them: root steps stay steps. */
export function valuesBetween(
  context: FixContext,
  jointIndex: number,
  [from, to]: readonly [number, number],
  fraction: number,
  nearFrame?: number,
): number[] {
  const { clip, writtenValues: values } = context.model;
  const { skeleton } = clip;
  const { columnCount } = skeleton;
  const joint = skeleton.joints[jointIndex];
  const row = context.once('row', () => new Float64Array(columnCount));
  const between = { values, fromStart: from * columnCount, toStart: to * columnCount, fraction };
  interpolateJoint(skeleton, joint, between, row, 0);
  if (nearFrame !== undefined && joint.channels.filter(({ kind }) => kind === 'rotation').length === 3) {
    // A rotation has two sets of angles, and the new ones have to belong with those that the frame keeps.
    const rotation = channelRotation(skeleton, joint, row, 0, new Float64Array(4));
    setChannelRotation(skeleton, joint, rotation, row, 0, values, nearFrame * columnCount);
  }
  return Array.from(row.subarray(joint.firstColumn, joint.firstColumn + joint.channels.length));
}

/** A joint in a frame that lacks it, from the nearest frames that have it. Undefined if none does. */
export function estimateJoint(
  context: FixContext,
  frameIndex: number,
  jointIndex: number,
  nearFrame?: number,
): Estimate | undefined {
  const intact = intactFramesOf(context, jointIndex);
  if (intact.length === 0) return undefined;
  const low = firstIndexWhere(intact.length, (index) => intact[index] >= frameIndex);
  const [from, to] = [intact[Math.max(0, low - 1)], intact[Math.min(low, intact.length - 1)]];
  if (from === to) {
    const doubt = `no ${from < frameIndex ? 'later' : 'earlier'} frame has these values, so the nearest are copied`;
    return { values: valuesBetween(context, jointIndex, [from, to], 0), doubt };
  }
  const { clip } = context.model;
  const numbers = [from, frameIndex, to].map((index) => frameNumberOf(clip, index));
  const [start, now, end] =
    numbers[0] < numbers[1] && numbers[1] < numbers[2] ? numbers : [from, frameIndex, to];
  const fraction = (now - start) / (end - start);
  return {
    values: valuesBetween(context, jointIndex, [from, to], fraction, nearFrame),
    doubt: doubtAboutGap(context, Math.max(end - start, to - from) - 1, clip.frameCount - intact.length),
  };
}
