// The target as it is posed: each joint's turn from the reference pose, with Y up, and the channels that hold that.
import { mat3, quat, type ReadonlyQuat, vec3 } from 'gl-matrix';
import { sum } from '../../model/arithmetic';
import { isTranslation, isTurning, slidesFreely, turnsFreely } from '../../model/channels';
import type { MotionValues } from '../../model/clip';
import { angleBetween } from '../../model/euler';
import {
  inverse,
  minus,
  noTurn,
  plus,
  relativeTo,
  times,
  turned,
  turnedBack,
  vector,
} from '../../model/geometry';
import type { ReferencePose } from '../../model/humanoid/referencePose';
import { setLocalRotation, setLocalTranslation } from '../../model/localPose';
import {
  type Joint,
  namedChannels,
  NO_TURN,
  restValues,
  RIG_CHANNELS,
  type Skeleton,
} from '../../model/skeleton';
import { storedRotation } from '../../model/stillPose';
import { withJoints } from '../skeleton/rebuild';
import type { JointPair } from './pairing';

/** Radians. */
const ROUNDING = 1e-6;
const EULER_CHANNELS = namedChannels('rotation', [2, 0, 1]);

/** local = above · (the joint's turn, as its parent's sees it) · own. */
interface Turning {
  readonly index: number;
  readonly above: ReadonlyQuat;
  readonly own: ReadonlyQuat;
  /** Of a quaternion that takes the result as it is. */
  readonly column?: number;
}

const local = noTurn();
const position = vector();

/** A rig gets just the channels that it needs. Any other joint, and SMPL's, keeps its own, if they can hold the motion. */
function withChannels(joint: Joint, isRig: boolean, turns: boolean, slides: boolean): Joint {
  if (isRig && !joint.channels.some(({ kind }) => kind === 'rotationVector')) {
    const { translation, rotation } = RIG_CHANNELS;
    const isRoot = joint.parent < 0;
    return {
      ...joint,
      channels: [...(slides || isRoot ? translation : []), ...(turns || isRoot ? rotation : [])],
    };
  }
  let { channels } = joint;
  if (turns && !turnsFreely(joint))
    channels = [...channels.filter((each) => !isTurning(each)), ...EULER_CHANNELS];
  if (slides && !slidesFreely(joint))
    channels = [...RIG_CHANNELS.translation, ...channels.filter((each) => !isTranslation(each))];
  return channels === joint.channels ? joint : { ...joint, channels, forcedOrder: undefined };
}

export class TargetRig {
  readonly skeleton: Skeleton;
  /** A frame with every joint as it stands. `write` changes just the joints that move. */
  readonly stillFrame: Float64Array;
  /** Per joint. One that is not driven shares its parent's. */
  readonly turns: quat[] = [];
  readonly origins: readonly vec3[];
  private readonly offsets: readonly vec3[];
  private readonly stillTurn: quat;
  /** Parents first: the joints that move, and those that carry them. */
  private readonly active: readonly number[];
  private readonly written: readonly number[];
  private readonly turning: readonly Turning[];
  private readonly sliding: readonly { index: number; fromReference: mat3 }[];

  /** `driven` joints get turns and `places` are origins, which the caller keeps up to date. `watched` ones are solved too. */
  constructor(
    private readonly reference: ReferencePose,
    toYUp: ReadonlyQuat,
    driven: ReadonlySet<number>,
    private readonly places: ReadonlyMap<number, vec3>,
    watched: readonly number[] = [],
  ) {
    const { skeleton, parents, origins, rotations, base } = reference;
    const { joints } = skeleton;
    this.stillTurn = times(Float64Array.from(toYUp), inverse(reference.orientation));
    this.origins = joints.map(() => vector());
    this.offsets = origins.map((origin, joint) => minus(origin, origins[parents[joint]] ?? vector()));
    const order = reference.below(...[...parents.keys()].filter((joint) => parents[joint] < 0));
    for (const joint of order) this.turns[joint] = driven.has(joint) ? noTurn() : this.turnOf(parents[joint]);

    const slides = new Set([
      ...places.keys(),
      ...order.filter((joint) => parents[joint] !== joints[joint].parent),
    ]);
    const needed = new Set([...driven, ...slides, ...watched]);
    for (const joint of needed) if (joint >= 0) needed.add(parents[joint]).add(joints[joint].parent);
    this.active = order.filter((joint) => needed.has(joint));
    this.written = this.chainTo([...slides].flatMap((joint) => [joint, joints[joint].parent]));
    const frameOf = (joint: number): ReadonlyQuat => rotations[joint] ?? reference.orientation;
    const differs = (a: ReadonlyQuat, joint: number): boolean =>
      angleBetween(a, base.locals[joint].rotation) > ROUNDING;
    const turning = new Set(
      this.active.filter((joint) => {
        const { parent } = joints[joint];
        return (
          this.turns[joint] !== this.turnOf(parent) ||
          differs(relativeTo(frameOf(parent), rotations[joint]), joint)
        );
      }),
    );

    this.skeleton = withJoints(
      skeleton,
      joints.map((joint, index) => {
        const turns = turning.has(index) || differs(storedRotation(joint), index);
        return withChannels(joint, skeleton.isRig === true, turns, slides.has(index));
      }),
    );
    const moved = this.skeleton.joints;
    this.turning = [...turning].map((index): Turning => {
      const { parent, before, after, channels, firstColumn } = moved[index];
      const [above, own] = [inverse(frameOf(parent)), rotations[index]];
      const at = channels.indexOf(RIG_CHANNELS.rotation[0]);
      if (at < 0 || after) return { index, above, own };
      return {
        index,
        above: relativeTo(Float64Array.from(before ?? NO_TURN), above),
        own,
        column: firstColumn + at,
      };
    });
    this.sliding = [...slides].map((index) => {
      const { parent } = joints[index];
      const fromReference = mat3.fromQuat(new Float64Array(9), inverse(frameOf(parent)));
      const unscale = base.bases?.[parent] && mat3.invert([], base.bases[parent]);
      if (unscale) {
        mat3.multiply(unscale, unscale, mat3.fromQuat([], base.rotations[parent]));
        mat3.multiply(fromReference, unscale, fromReference);
      }
      return { index, fromReference };
    });
    const values = (this.stillFrame = restValues(this.skeleton));
    moved.forEach((joint, index) => {
      setLocalTranslation(values, joint, 0, base.locals[index].translation);
      setLocalRotation({ skeleton: this.skeleton, values }, joint, 0, base.locals[index].rotation);
    });
  }

  private turnOf(joint: number): quat {
    return joint < 0 ? this.stillTurn : this.turns[joint];
  }

  /** The joints with all that they move with, parents first. */
  chainTo(joints: readonly number[]): number[] {
    const chain = new Set(joints);
    for (const joint of chain) chain.add(this.reference.parents[joint] ?? -1);
    return this.active.filter((joint) => chain.has(joint));
  }

  /** Works out the `origins` of a chain from the turns and places: by default, those that `write` needs. */
  solve(chain = this.written): void {
    const { origins, offsets, places, reference } = this;
    for (const joint of chain) {
      const parent = reference.parents[joint];
      const origin = turned(offsets[joint], this.turnOf(parent), origins[joint]);
      const place = places.get(joint);
      if (place) vec3.copy(origin, place);
      else if (parent >= 0) plus(origin, origins[parent], origin);
    }
  }

  /** Into the frame that begins at `start`, after `solve`. */
  write(values: MotionValues, start: number): void {
    const { skeleton, origins, turns } = this;
    const clip = { skeleton, values };
    for (const { index, above, own, column } of this.turning) {
      const joint = skeleton.joints[index];
      relativeTo(this.turnOf(joint.parent), turns[index], local);
      times(times(above, local, local), own, local);
      if (column === undefined) {
        setLocalRotation(clip, joint, start, local);
        continue;
      }
      const previous = Math.max(0, start - skeleton.columnCount) + column;
      let dot = 0;
      for (let i = 0; i < 4; i++) dot += local[i] * values[previous + i];
      for (let i = 0; i < 4; i++) values[start + column + i] = dot < 0 ? -local[i] : local[i];
    }
    for (const { index, fromReference } of this.sliding) {
      const { parent } = skeleton.joints[index];
      if (parent < 0) vec3.copy(position, origins[index]);
      else minus(origins[index], origins[parent], position);
      vec3.transformMat3(position, turnedBack(position, this.turnOf(parent), position), fromReference);
      setLocalTranslation(values, skeleton.joints[index], start, position);
    }
  }

  /** Holds the turns and places of each frame, which is quicker than working them out twice. */
  createStore(frameCount: number): { keep(frame: number): void; restore(frame: number): void } {
    const parts = [...new Set(this.turns), ...this.places.values()].filter((part) => part !== this.stillTurn);
    const size = sum(parts.map(({ length }) => length));
    const kept = new Float32Array(frameCount * size);
    return {
      keep(frame) {
        let at = frame * size;
        for (const part of parts) for (let i = 0; i < part.length; i++) kept[at++] = part[i];
      },
      restore(frame) {
        let at = frame * size;
        for (const part of parts) for (let i = 0; i < part.length; i++) part[i] = kept[at++];
      },
    };
  }
}

export function applyPairs(pairs: readonly JointPair[], from: readonly quat[], to: readonly quat[]): void {
  for (const { source, target, blend } of pairs) {
    if (blend) quat.slerp(to[target], from[source], from[blend.source], blend.share);
    else quat.copy(to[target], from[source]);
  }
}

/** Poses the target's rig, a frame at a time. */
export interface Transfer {
  readonly rig: TargetRig;
  /** Looks through the frames, if it needs to, and gives the function that solves the rig for one of them. */
  prepare(values: ArrayLike<number>, frameCount: number, frameRate: number): (frame: number) => void;
}
