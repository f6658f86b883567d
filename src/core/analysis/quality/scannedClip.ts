import { quoted } from '../../formats/text/phrases';
import { sum } from '../../model/arithmetic';
import type { SkeletonClip } from '../../model/clip';
import { rowTimesOf } from '../../model/clipBase';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { LIMB_ROLES } from '../../model/humanoid/roles';
import { createPose, solvePose, tipPosition } from '../../model/kinematics';
import type { Placement } from '../../model/placement';
import { type BodyPart, bodyPartOf } from '../placement/bodyParts';

/** A table's step that is this many times as long as one beside it, or as short, moves the figure as a pop would. */
const MAX_STEP_RATIO = 1.5;

function isUnevenStep(times: Float64Array, row: number): boolean {
  const stepInto = (at: number): number => times[at] - times[at - 1];
  const own = stepInto(row);
  return [stepInto(row - 1), stepInto(row + 1)].some(
    (other) => Math.max(own, other) > MAX_STEP_RATIO * Math.min(own, other),
  );
}

/** Where the file itself is faulty. Its reader reports those places, so the detectors keep out of them. */
export class FileFaults {
  private readonly heldCounts: Uint32Array;
  /** A column that no frame has must not blind the scan to all others. */
  private readonly minHeld: number;

  constructor(private readonly clip: SkeletonClip) {
    const { held, frameCount, skeleton } = clip;
    const width = skeleton.columnCount;
    this.heldCounts = new Uint32Array(frameCount).map((_, frame) =>
      held ? sum(held.subarray(frame * width, (frame + 1) * width)) : 0,
    );
    this.minHeld = this.heldCounts.reduce((least, count) => Math.min(least, count), Infinity);
  }

  lacksValues(frameIndex: number): boolean {
    return this.heldCounts[frameIndex] > this.minHeld;
  }

  /** Whether a frame follows the one before it in step with their neighbours, and both have their values. */
  isSoundStep(frameIndex: number): boolean {
    const { frameNumbers } = this.clip;
    if (frameNumbers && frameNumbers[frameIndex] !== frameNumbers[frameIndex - 1] + 1) return false;
    const times = rowTimesOf(this.clip);
    if (times && isUnevenStep(times, frameIndex)) return false;
    return !this.lacksValues(frameIndex) && !this.lacksValues(frameIndex - 1);
  }
}

/** More than any detector looks at together. */
const CACHED_FRAMES = 16;

/** A joint's origin, or one of its tips. */
export interface BodyPoint {
  readonly jointIndex: number;
  readonly tip?: number;
  /** What the joint, or else its nearest named ancestor, is named for. */
  readonly part?: BodyPart;
}

/**
 * The joints of a rig's bodies, without its controls, props and effects, which jump and hold still on purpose. Empty if
 * it has no body.
 */
function bodyJointsOf(clip: SkeletonClip): Set<number> {
  const joints = new Set<number>();
  const feet = new Set<number>();
  for (const { roles, spine, foundBy } of findHumanoids(clip)) {
    const limbJointCount = LIMB_ROLES.filter((role) => roles.has(role)).length;
    if (limbJointCount < (foundBy === 'names' ? LIMB_ROLES.length / 2 : LIMB_ROLES.length)) continue;
    for (const { index } of [...roles.values(), ...spine]) joints.add(index);
    for (const [role, { index }] of roles) if (role.endsWith('Foot')) feet.add(index);
  }
  clip.skeleton.joints.forEach(({ parent }, index) => feet.has(parent) && feet.add(index));
  return new Set([...joints, ...feet]);
}

/** A placed clip as the detectors see it. Memory does not grow with the number of frames. */
export class ScannedClip {
  /** Without the joints that only place the figure. */
  readonly points: readonly BodyPoint[];
  /** False for a rig that is no person or animal. `points` then has all of its joints. */
  readonly isBody: boolean;
  private readonly pose;
  private readonly cache: {
    frameIndex: number;
    acceleration?: number;
    readonly positions: readonly Float64Array[];
  }[];

  constructor(
    readonly clip: SkeletonClip,
    readonly placement: Placement,
  ) {
    const parts: (BodyPart | undefined)[] = [];
    const references = new Set(placement.referenceJoints);
    const body = clip.skeleton.isRig && bodyJointsOf(clip);
    this.isBody = !body || body.size > 0;
    this.points = clip.skeleton.joints.flatMap(({ name, parent, tips }, jointIndex) => {
      const part = (parts[jointIndex] = bodyPartOf(name) ?? parts[parent]);
      if (references.has(jointIndex) || (body && this.isBody && !body.has(jointIndex))) return [];
      return [{ jointIndex, part }, ...tips.map((_, tip) => ({ jointIndex, tip, part }))];
    });
    this.pose = createPose(clip.skeleton);
    this.cache = Array.from({ length: CACHED_FRAMES }, () => ({
      frameIndex: -1,
      positions: this.points.map(() => new Float64Array(3)),
    }));
  }

  /** World positions of `points`. They stay valid while only neighbouring frames are asked for. */
  positionsAt(frameIndex: number): readonly Float64Array[] {
    const slot = this.cache[frameIndex % CACHED_FRAMES];
    if (slot.frameIndex === frameIndex) return slot.positions;
    const { skeleton, values } = this.clip;
    solvePose(skeleton, values, frameIndex * skeleton.columnCount, this.pose);
    this.points.forEach(({ jointIndex, tip }, index) => {
      const to = slot.positions[index];
      if (tip !== undefined) return void tipPosition(skeleton, this.pose, jointIndex, tip, to);
      // For three values, this is several times quicker than `set`.
      const from = this.pose.origins[jointIndex];
      for (let axis = 0; axis < 3; axis++) to[axis] = from[axis];
    });
    slot.frameIndex = frameIndex;
    slot.acceleration = undefined;
    return slot.positions;
  }

  /** The most that any point's step into a frame differs from its step into the frame before. */
  accelerationAt(frameIndex: number): number {
    const now = this.positionsAt(frameIndex);
    const slot = this.cache[frameIndex % CACHED_FRAMES];
    if (slot.acceleration !== undefined) return slot.acceleration;
    const last = this.positionsAt(frameIndex - 1);
    const earlier = this.positionsAt(frameIndex - 2);
    let most = 0;
    for (let point = 0; point < now.length; point++) {
      const a = earlier[point];
      const b = last[point];
      const c = now[point];
      most = Math.max(
        most,
        (a[0] - 2 * b[0] + c[0]) ** 2 + (a[1] - 2 * b[1] + c[1]) ** 2 + (a[2] - 2 * b[2] + c[2]) ** 2,
      );
    }
    return (slot.acceleration = Math.sqrt(most));
  }

  framesIn(seconds: number): number {
    return Math.round(seconds * this.placement.frameRate.value);
  }

  nameOf(jointIndex: number): string {
    return quoted(this.clip.skeleton.joints[jointIndex].name);
  }
}
