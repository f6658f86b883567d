import { quat, vec3 } from 'gl-matrix';
import { ReferencePose } from '../../model/humanoid/referencePose';
import { LIMB_SIDES } from '../../model/humanoid/roles';
import type { TPose } from '../../model/humanoid/tPose';
import { createPose, solvePose, type Pose } from '../../model/kinematics';
import { setLocalRotation, setLocalTranslation } from '../../model/localPose';
import {
  FRAME_RATE,
  HEIGHT,
  readRotation,
  ROTATIONS,
  TURN,
  uprightTurn,
  VELOCITY_FORWARD,
  VELOCITY_LEFT,
  type CharacterRig,
} from '../body';

const turn = quat.create();
const inverse = quat.create();
const point: vec3 = [0, 0, 0];

/** In the skeleton's units and axes: `from` is taken off a point, which is then turned. */
interface Relocation {
  readonly from: vec3;
  readonly rotation: quat;
}

/** Turns the network's frames into channel values, carrying the root along from the origin. */
export class Poser {
  /** In the skeleton's units and axes. */
  readonly values: Float64Array;
  readonly pose: Pose;
  /** On the floor, in metres with Y up. A yaw of 0 faces +Z, and a greater one is further left. */
  readonly place = { x: 0, z: 0, yaw: 0 };
  private readonly toFile: quat;

  constructor(private readonly body: CharacterRig) {
    this.values = Float64Array.from(body.heldValues);
    this.pose = solvePose(body.skeleton, this.values, 0, createPose(body.skeleton));
    this.toFile = quat.conjugate(quat.create(), uprightTurn(body));
  }

  advance(frame: Float32Array): void {
    const { place, body, pose } = this;
    const [root] = body.movingJoints;
    place.yaw += frame[TURN] / FRAME_RATE;
    const [sine, cosine] = [Math.sin(place.yaw), Math.cos(place.yaw)];
    place.x += (frame[VELOCITY_LEFT] * cosine + frame[VELOCITY_FORWARD] * sine) / FRAME_RATE;
    place.z += (frame[VELOCITY_FORWARD] * cosine - frame[VELOCITY_LEFT] * sine) / FRAME_RATE;

    vec3.scale(point, vec3.set(point, place.x, frame[HEIGHT], place.z), 1 / body.unit.metres)[1] +=
      body.floor;
    vec3.transformQuat(point, point, this.toFile);
    quat.multiply(turn, quat.rotateY(inverse, this.toFile, place.yaw), readRotation(frame, ROTATIONS, turn));
    const joint = body.skeleton.joints[root];
    if (joint.parent >= 0) {
      quat.conjugate(inverse, pose.rotations[joint.parent]);
      vec3.transformQuat(point, vec3.subtract(point, point, pose.origins[joint.parent]), inverse);
      quat.multiply(turn, inverse, turn);
    }
    setLocalTranslation(this.values, joint, 0, point);
    this.setRotation(root, turn);
    for (let slot = 1; slot < body.movingJoints.length; slot++)
      this.setRotation(body.movingJoints[slot], readRotation(frame, ROTATIONS + 6 * slot, turn));
    solvePose(body.skeleton, this.values, 0, pose);
  }

  /** For the frames to come. The result takes a point near the old place to the new one. */
  returnToOrigin(): Relocation {
    const { place, toFile } = this;
    const from = vec3.scale([0, 0, 0], [place.x, 0, place.z], 1 / this.body.unit.metres);
    const rotation = quat.rotateY([0, 0, 0, 1], toFile, -place.yaw);
    quat.multiply(rotation, rotation, quat.conjugate(inverse, toFile));
    place.x = place.z = place.yaw = 0;
    return { from: vec3.transformQuat(from, from, toFile), rotation };
  }

  private setRotation(joint: number, rotation: quat): void {
    const { skeleton } = this.body;
    setLocalRotation({ skeleton, values: this.values }, skeleton.joints[joint], 0, rotation);
  }
}

/** The body's legs, as the foot lock takes them. `frame` should stand upright, as the mean one does. */
export function legsOf(body: CharacterRig, frame: Float32Array): TPose {
  const { skeleton, legs } = body;
  const poser = new Poser(body);
  poser.advance(frame);
  const base = { ...poser.pose, locals: [] };
  const roles = LIMB_SIDES.flatMap((side, at) => {
    const { hip, knee, ankle, toe } = legs[at];
    const joints = { UpperLeg: hip, LowerLeg: knee, Foot: ankle, Toes: toe };
    return Object.entries(joints).flatMap(([bone, index]) =>
      index === undefined ? [] : [[side + bone, { index, isTip: false }] as const],
    );
  });
  return {
    pose: new ReferencePose(skeleton, base, uprightTurn(body)),
    roles: Object.fromEntries(roles),
    from: 'mean',
  };
}
