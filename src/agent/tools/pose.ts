import * as z from 'zod/mini';
import { describeFile, infoRecord } from '../../app/info';
import { channelUnit, fileValue } from '../../core/model/channels';
import { type Clip, frameNumberOf } from '../../core/model/clip';
import { recordedSecondsAt } from '../../core/model/clipBase';
import { frameClockOf, tickAt } from '../../core/model/frameClock';
import { namesOf, readPositions } from '../../core/model/positions';
import { Refusal } from '../../core/model/refusal';
import { pageOf } from '../answer';
import {
  type Fields,
  filePath,
  index,
  nameOrIndex,
  option,
  PAGING,
  READING,
  SUBJECT_DETAILS,
} from '../fields';
import { defineTool } from '../toolCall';

/** A frame's index, its number in the file and its time in seconds. */
export function frameFields(clip: Clip, frameIndex: number): Fields {
  const tick = tickAt(frameClockOf(clip), frameIndex);
  const time = recordedSecondsAt(clip, clip.frameRate.value, tick);
  return { frameIndex, frameNumber: frameNumberOf(clip, frameIndex), time };
}

function jointFields(
  clip: Clip,
  frameIndex: number,
  joint: number,
  position: number[],
  unit: string,
): Fields {
  if (clip.kind === 'markers') {
    const { kind, unit: own } = clip.points[joint];
    const known = position.some(Number.isNaN) ? null : position;
    return kind === 'marker' ? { position: known } : { kind, value: known, unit: own };
  }
  const { skeleton, values, held } = clip;
  const { parent, channels, firstColumn } = skeleton.joints[joint];
  const start = frameIndex * skeleton.columnCount + firstColumn;
  return {
    parent: parent < 0 ? null : parent,
    position,
    channels: channels.map((channel, at) => ({
      name: channel.name,
      value: fileValue(channel, values[start + at]),
      unit: channelUnit(skeleton, channel, unit),
      ...(held?.[start + at] ? { isMissing: true } : {}),
    })),
  };
}

export const pose = defineTool({
  name: 'pose',
  description:
    "Give one frame of a motion capture file: each joint's or marker's world position [x, y, z] in the file's `units` and axes, " +
    "or null in a gap. Joints that are named also get their channels' values. `time` is in seconds, and `assumed` names what is guessed.",
  input: z.strictObject({
    path: filePath,
    frame: option(index, 'A frame index from 0. By default the first that has most of the figure.'),
    joints: option(z.array(nameOrIndex), 'Joints or markers, by name or index. By default all.'),
    ...PAGING,
    ...READING,
    ...SUBJECT_DETAILS,
  }),
  async run(input, call) {
    const description = describeFile(await call.open(await call.locate(input.path), input));
    const { clip, placement } = description;
    const { frame = placement.openingFrameIndex } = input;
    if (frame >= clip.frameCount)
      throw new Refusal(
        'bad-request',
        `There is no frame index ${frame}: the clip has ${clip.frameCount} frames.`,
      );
    const names = namesOf(clip);
    const positions = readPositions(clip, frame, 1);
    const { entries, page } = pageOf(
      input.joints?.map((each) => call.indexOf(clip, each)) ?? [...names.keys()],
      input,
    );
    const joints = entries.map((joint) => {
      const position = Array.from(positions.subarray(joint * 3, joint * 3 + 3));
      const { channels, ...fields } = jointFields(clip, frame, joint, position, placement.unit.value.name);
      return { index: joint, name: names[joint], ...fields, channels: input.joints && channels };
    });
    const { file, frameCount, units, up, assumed } = infoRecord(description);
    return { file, ...frameFields(clip, frame), frameCount, units, up, assumed, joints, page };
  },
});
