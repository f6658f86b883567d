import { quat, vec3 } from 'gl-matrix';
import type { Leg } from '../../analysis/gait/legs';
import { directionOf } from '../../model/upAxis';
import type { CharacterRig } from '../body';
import { toePosition } from '../data/take';
import type { Carrying, Poser } from './poser';

/** The share of a foot's displacement that is left after each frame in the air. */
const RELEASE = 0.72;
/** As shares of the leg's length: how far a foot may be held from where the network has it, and how straight a leg gets. */
const FURTHEST = 0.3;
const STRAIGHTEST = 0.999;
/** A step back to where the network has the foot takes this many frames, and rises by this share of its length. */
const CLOSING = { frames: 10, rise: 0.2 };

const vectors = (count: number): vec3[] => Array.from({ length: count }, (): vec3 => [0, 0, 0]);
const [toe, moved, target, thigh, shank, axis, reach] = vectors(7);
const [turn, footRotation] = [quat.create(), quat.create()];

/**
 * Holds one foot still while it is down: by its heel, by its middle once it is flat, then by its toe. It also keeps
 * the toe from sinking under the floor.
 */
export class FootLock {
  /** From where the network has the foot to where it is put. */
  private readonly shift: vec3 = [0, 0, 0];
  private last?: readonly vec3[];
  private closingFramesLeft = 0;
  private closingRise = 0;

  constructor(
    private readonly body: CharacterRig,
    private readonly leg: Leg,
    private readonly poser: Poser,
  ) {}

  /** Metres from where the network has the foot. */
  get displacement(): number {
    return vec3.length(this.shift) * this.body.unit.metres;
  }

  get isClosing(): boolean {
    return this.closingFramesLeft > 0;
  }

  /** Begins a step to where the network has the foot. */
  close(): void {
    this.closingFramesLeft = CLOSING.frames;
    this.closingRise = CLOSING.rise * vec3.length(this.shift);
  }

  apply(isHeelDown: boolean, isToeDown: boolean): void {
    const { body, leg, shift, poser } = this;
    const { origins } = poser.pose;
    const ankle = origins[leg.ankle];
    const up = directionOf(body.up);
    toePosition(body.skeleton, poser.pose, leg, toe);
    const [lastAnkle, lastToe] = (this.last ??= [vec3.copy([0, 0, 0], ankle), vec3.copy([0, 0, 0], toe)]);
    if (this.isClosing) {
      const wayLeft = (frames: number): number => 1 - Math.cos((Math.PI * frames) / CLOSING.frames);
      vec3.scale(shift, shift, wayLeft(this.closingFramesLeft - 1) / wayLeft(this.closingFramesLeft));
      this.closingFramesLeft--;
    } else if (isHeelDown || isToeDown) {
      vec3.subtract(moved, ankle, lastAnkle);
      vec3.lerp(moved, moved, vec3.subtract(reach, toe, lastToe), isToeDown ? (isHeelDown ? 0.5 : 1) : 0);
      vec3.subtract(shift, shift, vec3.scaleAndAdd(moved, moved, up, -vec3.dot(moved, up)));
    } else vec3.scale(shift, shift, RELEASE);
    vec3.copy(lastAnkle, ankle);
    vec3.copy(lastToe, toe);

    const legLength =
      vec3.distance(origins[leg.hip], origins[leg.knee]) + vec3.distance(origins[leg.knee], ankle);
    vec3.scale(shift, shift, Math.min(1, (FURTHEST * legLength) / vec3.length(shift)));
    const depth = Math.max(0, body.floor - vec3.dot(toe, up));
    const rise = this.closingRise * Math.sin((Math.PI * this.closingFramesLeft) / CLOSING.frames);
    this.reachFor(vec3.scaleAndAdd(target, vec3.add(target, ankle, shift), up, depth + rise));
  }

  /** Goes along with a figure that is put elsewhere. */
  carry({ from, rotation }: Carrying): void {
    vec3.transformQuat(this.shift, this.shift, rotation);
    for (const point of this.last ?? [])
      vec3.transformQuat(point, vec3.subtract(point, point, from), rotation);
  }

  /** Two-bone IK: the knee sets the distance, the hip the direction, and the foot keeps its attitude. */
  private reachFor(goal: vec3): void {
    const { hip, knee, ankle } = this.leg;
    const { origins, rotations } = this.poser.pose;
    quat.copy(footRotation, rotations[ankle]);
    const upper = vec3.length(vec3.subtract(thigh, origins[knee], origins[hip]));
    const lower = vec3.length(vec3.subtract(shank, origins[ankle], origins[knee]));
    const distance = Math.min(
      vec3.length(vec3.subtract(reach, goal, origins[hip])),
      STRAIGHTEST * (upper + lower),
    );
    const bend = Math.acos(Math.max(-1, (distance ** 2 - upper ** 2 - lower ** 2) / (2 * upper * lower)));
    if (vec3.length(vec3.cross(axis, thigh, shank)) > 0)
      this.turnJoint(
        knee,
        quat.setAxisAngle(turn, vec3.normalize(axis, axis), bend - vec3.angle(thigh, shank)),
      );
    vec3.normalize(moved, vec3.subtract(moved, origins[ankle], origins[hip]));
    this.turnJoint(hip, quat.rotationTo(turn, moved, vec3.normalize(reach, reach)));
    this.poser.setWorldRotation(ankle, footRotation);
    this.poser.solve();
  }

  private turnJoint(joint: number, by: quat): void {
    this.poser.setWorldRotation(joint, quat.multiply(by, by, this.poser.pose.rotations[joint]));
    this.poser.solve();
  }
}
