import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { isTranslation, isTurning, onAxis } from './channels';
import type { UpAxis } from './clipBase';
import { AXES, type Axis, type Channel, type Joint, type Quat, type Vec3 } from './skeleton';
import { directionOf } from './upAxis';

/** A quarter turn, half turn or reflection, exactly: axis `a` goes to `axes[a]`, times `signs[a]`. */
export interface AxisMap {
  readonly axes: readonly Axis[];
  readonly signs: readonly number[];
  /** -1 for a reflection, which reverses the sense of every rotation. */
  readonly handedness: 1 | -1;
}

export function mapVector({ axes, signs }: AxisMap, vector: ReadonlyVec3): Vec3 {
  const out: [number, number, number] = [0, 0, 0];
  // Adding zero turns −0 into 0.
  for (const axis of AXES) out[axes[axis]] = signs[axis] * vector[axis] + 0;
  return out;
}

/** The rotation that does to mapped vectors what `rotation` does to the vectors themselves. */
export function mapRotation(map: AxisMap, rotation: ReadonlyQuat): Quat {
  const [x, y, z] = mapVector(map, [rotation[0], rotation[1], rotation[2]]);
  return [x * map.handedness, y * map.handedness, z * map.handedness, rotation[3]];
}

/** What a channel's value is multiplied by, once the channel is on its mapped axis. */
export function channelFactor({ signs, handedness }: AxisMap, channel: Channel): number {
  if (channel.kind === 'quaternionW') return 1;
  if (isTurning(channel)) return signs[channel.axis] * handedness;
  return isTranslation(channel) ? signs[channel.axis] : 1;
}

function mapChannel(map: AxisMap, channel: Channel): Channel {
  if (['quaternionW', 'stretch', 'unknown'].includes(channel.kind)) return channel;
  const axis = map.axes[channel.axis];
  return axis === channel.axis && channelFactor(map, channel) === 1 ? channel : onAxis(channel, axis);
}

/** The joint in mapped space, given values that are multiplied by their `channelFactor`. */
export function mapJoint(map: AxisMap, joint: Joint): Joint {
  return {
    ...joint,
    offset: mapVector(map, joint.offset),
    before: joint.before && mapRotation(map, joint.before),
    after: joint.after && mapRotation(map, joint.after),
    ...(joint.scale && { scale: mapVector({ ...map, signs: [1, 1, 1] }, joint.scale) }),
    channels: joint.channels.map((channel) => mapChannel(map, channel)),
    tips: joint.tips.map((tip) => mapVector(map, tip)),
  };
}

/** No turn, a quarter turn about the third axis, or a half turn about the first axis that is level. */
export function turnBetween(from: UpAxis, to: UpAxis): AxisMap {
  const axes: Axis[] = [...AXES];
  const signs = [1, 1, 1];
  if (from.axis === to.axis) signs.fill(from.sign * to.sign)[from.axis === 0 ? 1 : 0] = 1;
  else {
    [axes[from.axis], axes[to.axis]] = [to.axis, from.axis];
    [signs[from.axis], signs[to.axis]] = [from.sign * to.sign, -from.sign * to.sign];
  }
  return { axes, signs, handedness: 1 };
}

/** Column-major 3×3. */
export function matrixOf(map: AxisMap): number[] {
  return AXES.flatMap((axis) => mapVector(map, directionOf({ axis, sign: 1 })));
}
