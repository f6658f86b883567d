import { quat, vec3 } from 'gl-matrix';
import { setChannelRotation } from '../../model/euler';
import { createPose, solvePose, type Pose } from '../../model/kinematics';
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
export interface Carrying {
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
    const { place, body } = this;
    const [root] = body.movingJoints;
    place.yaw += frame[TURN] / FRAME_RATE;
    const [sine, cosine] = [Math.sin(place.yaw), Math.cos(place.yaw)];
    place.x += (frame[VELOCITY_LEFT] * cosine + frame[VELOCITY_FORWARD] * sine) / FRAME_RATE;
    place.z += (frame[VELOCITY_FORWARD] * cosine - frame[VELOCITY_LEFT] * sine) / FRAME_RATE;

    vec3.scale(point, vec3.set(point, place.x, frame[HEIGHT], place.z), 1 / body.unit.metres)[1] +=
      body.floor;
    this.setPosition(root, vec3.transformQuat(point, point, this.toFile));
    quat.multiply(turn, quat.rotateY(inverse, this.toFile, place.yaw), readRotation(frame, ROTATIONS, turn));
    this.setWorldRotation(root, turn);
    for (let slot = 1; slot < body.movingJoints.length; slot++)
      this.setRotation(body.movingJoints[slot], readRotation(frame, ROTATIONS + 6 * slot, turn));
    this.solve();
  }

  /** For the frames to come. The result takes a point near the old place to the new one. */
  returnToOrigin(): Carrying {
    const { place, toFile } = this;
    const from = vec3.scale([0, 0, 0], [place.x, 0, place.z], 1 / this.body.unit.metres);
    const rotation = quat.rotateY([0, 0, 0, 1], toFile, -place.yaw);
    quat.multiply(rotation, rotation, quat.conjugate(inverse, toFile));
    place.x = place.z = place.yaw = 0;
    return { from: vec3.transformQuat(from, from, toFile), rotation };
  }

  solve(): void {
    solvePose(this.body.skeleton, this.values, 0, this.pose);
  }

  /** Under the parent as last solved. `rotation` is spent. */
  setWorldRotation(joint: number, rotation: quat): void {
    const { parent } = this.body.skeleton.joints[joint];
    if (parent >= 0) quat.multiply(rotation, quat.conjugate(inverse, this.pose.rotations[parent]), rotation);
    this.setRotation(joint, rotation);
  }

  private setRotation(index: number, rotation: quat): void {
    const { skeleton } = this.body;
    const joint = skeleton.joints[index];
    if (joint.before) quat.multiply(rotation, quat.conjugate(inverse, joint.before), rotation);
    if (joint.after) quat.multiply(rotation, rotation, quat.conjugate(inverse, joint.after));
    setChannelRotation(skeleton, joint, rotation, this.values, 0);
  }

  private setPosition(index: number, position: vec3): void {
    const { parent, offset, before, translation, channels, firstColumn } = this.body.skeleton.joints[index];
    if (parent >= 0) {
      vec3.subtract(position, position, this.pose.origins[parent]);
      vec3.transformQuat(position, position, quat.conjugate(inverse, this.pose.rotations[parent]));
    }
    if (translation !== 'replace') vec3.subtract(position, position, offset);
    if (translation === 'addAlongAxes' && before)
      vec3.transformQuat(position, position, quat.conjugate(inverse, before));
    channels.forEach(({ kind, axis }, i) => {
      if (kind === 'translation') this.values[firstColumn + i] = position[axis];
    });
  }
}
