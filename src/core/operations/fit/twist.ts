// The turn of a bone about itself, which its two ends leave open.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { DEGREE, nearestAngle } from '../../model/angles';
import { clamp } from '../../model/arithmetic';
import { FORWARD, LEFT, minus, withLength } from '../../model/geometry';
import { LIMB_BONES, LIMB_SIDES } from '../../model/humanoid/roles';
import { pairOf, pathOf, type TreeJoint } from './jointTree';
import type { Points } from './points';
import { bridged } from './rotations';

/** Below this, a limb's bend is noise or the build of the joint, and shows nothing of its twist. */
const STRAIGHT = 5 * DEGREE;
/** From this bend on, its plane gives the twist, unless that is beyond `MAX_TWIST`: the limb is then overstretched. */
const BENT = 20 * DEGREE;
const MAX_TWIST = 100 * DEGREE;
/** No knee or elbow is overstretched this far. */
const WELL_BENT = 40 * DEGREE;
/** A limb that passes close by straight can swing its plane half round in a frame, which would show as a flip. */
const MAX_TWIST_STEP = 45 * DEGREE;

function bridgedAngles(angles: readonly (number | undefined)[]): number[] {
  return bridged(angles, (from, to, share) => from + (nearestAngle(to, from) - from) * share, 0);
}

/** The same angles, but with each step of over `MAX_TWIST_STEP` spread over the frames before and after it. */
function withoutJumps(angles: readonly number[]): number[] {
  const unwrapped = [...angles];
  for (let at = 1; at < angles.length; at++) unwrapped[at] = nearestAngle(angles[at], unwrapped[at - 1]);
  // The mean of the nearest curves below and above that are nowhere steeper.
  const [below, above] = [1, -1].map((sign) => {
    const curve = unwrapped.map((angle) => sign * angle);
    for (let at = 1; at < curve.length; at++) curve[at] = Math.min(curve[at], curve[at - 1] + MAX_TWIST_STEP);
    for (let at = curve.length - 2; at >= 0; at--)
      curve[at] = Math.min(curve[at], curve[at + 1] + MAX_TWIST_STEP);
    return curve;
  });
  return below.map((angle, at) => (angle - above[at]) / 2);
}

/** The twist that makes a hinge of the knee or elbow. Through a stretch in which the limb is straight, it runs evenly. */
function hingeTwists(planes: readonly number[], bends: readonly number[]): number[] {
  const isClear = (plane: number, bend: number): boolean =>
    Number.isFinite(plane) && bend >= (Math.abs(plane) < MAX_TWIST ? BENT : WELL_BENT);
  const clear = planes.map((plane, frame) => (isClear(plane, bends[frame]) ? plane : undefined));
  const twists = bridgedAngles(clear).map((twist, frame) => {
    // A slight bend, either way, pulls the twist to its plane. The pull fades out where the two ways are equally far.
    const off = nearestAngle(2 * (planes[frame] - twist), 0) / 2;
    const trust = clamp((bends[frame] - STRAIGHT) / (BENT - STRAIGHT), 0, 1);
    return twist + (off * trust * (1 - (off / (Math.PI / 2)) ** 4) || 0);
  });
  return withoutJumps(twists);
}

/** Radians about the bone in each frame, where the body shows them. `angleTo` measures from a direction at rest. */
export function twistsOf(
  points: Points,
  joint: TreeJoint,
  origins: readonly vec3[],
  angleTo: (rest: ReadonlyVec3, world: ReadonlyVec3, frame: number) => number,
): number[] | undefined {
  const { figure, role } = joint;
  for (const side of LIMB_SIDES) {
    for (const kind of ['leg', 'arm'] as const) {
      const [upper, middle, end] = LIMB_BONES[kind].map((bone) => figure?.get(`${side}${bone}`));
      if (upper !== joint || !middle || !end) continue;
      const bendsTo = withLength(FORWARD, kind === 'arm' ? 1 : -1);
      const lower = (frame: number): vec3 => minus(points.at(end, frame), points.at(middle, frame));
      return hingeTwists(
        origins.map((origin, frame) => angleTo(bendsTo, minus(points.at(end, frame), origin), frame)),
        origins.map((origin, frame) => vec3.angle(minus(points.at(middle, frame), origin), lower(frame))),
      );
    }
  }
  // The joints of the spine share the turn from the hips to the shoulders.
  const [left, right] = pairOf(figure, 'UpperArm');
  const spine = pathOf(left).filter((each) => pathOf(right).includes(each));
  if (role === 'hips' || !spine.includes(joint)) return undefined;
  const sharerCount = spine.length - spine.indexOf(joint);
  return bridgedAngles(
    origins.map((_, frame) => {
      const angle = angleTo(LEFT, minus(points.at(left, frame), points.at(right, frame)), frame);
      return Number.isFinite(angle) ? angle / sharerCount : undefined;
    }),
  );
}
