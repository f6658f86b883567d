import { quat } from 'gl-matrix';
import { nearestAngle } from './angles';
import { isTurning } from './channels';
import type { MotionValues } from './clip';
import { setChannelRotation } from './euler';
import { channelRotation } from './kinematics';
import type { Joint, Skeleton } from './skeleton';

const from = new Float64Array(4);
const to = new Float64Array(4);

/** Where two frames begin in one array of values, and how far (0 to 1) to go from the one to the other. */
export interface Between {
  readonly values: ArrayLike<number>;
  readonly fromStart: number;
  readonly toStart: number;
  readonly fraction: number;
}

/**
 * Writes one joint's channels between two frames into the frame at `out[outStart]`. A joint that can turn any
 * way follows the shortest arc; the angles of a hinge each go the short way round.
 */
export function interpolateJoint(
  skeleton: Skeleton,
  joint: Joint,
  { values, fromStart, toStart, fraction }: Between,
  out: MotionValues,
  outStart: number,
): void {
  const { channels, firstColumn } = joint;
  const perRadian = skeleton.angleUnit === 'degrees' ? 180 / Math.PI : 1;
  let turningCount = 0;
  let turns = false;
  for (let i = 0, column = firstColumn; i < channels.length; i++, column++) {
    const { kind } = channels[i];
    const start = values[fromStart + column];
    let end = values[toStart + column];
    if (isTurning(channels[i])) {
      turningCount++;
      turns ||= end !== start;
    }
    if (kind === 'rotation' && end !== start)
      end = nearestAngle(end / perRadian, start / perRadian) * perRadian;
    out[outStart + column] = start + (end - start) * fraction;
  }
  if (turningCount < 3 || !turns) return;
  channelRotation(skeleton, joint, values, fromStart, from);
  channelRotation(skeleton, joint, values, toStart, to);
  setChannelRotation(skeleton, joint, quat.slerp(from, from, to, fraction), out, outStart);
}
