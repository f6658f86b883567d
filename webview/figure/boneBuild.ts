import { Quaternion, Vector3 } from 'three';
import type { Joint } from '../../src/core/model/skeleton';
import type { Figure } from './figure';

/** Radii, as shares of the figure's size. */
const THICKEST = 0.027;
const THINNEST = 0.0035;
const FOOT = 0.017;
const FINGERLESS_HAND = 0.0125;
const HEAD = 0.052;

export interface Head {
  readonly joint: number;
  /** From the neck towards the crown, in the joint's own frame. */
  readonly axis: Vector3;
  readonly radius: number;
}

/**
 * How thick to draw a posed skeleton, in metres. A bone's girth follows the length of the chain that it
 * carries, which makes thighs stout and fingers fine on any creature, whatever its joints are called.
 */
export class BoneBuild {
  readonly boneRadii: Float32Array;
  /** Per node: the radius of the ball there. */
  readonly nodeRadii: Float32Array;
  /** Per joint: the index of its longest bone, or -1. */
  readonly mainBones: Int32Array;
  readonly head?: Head;

  constructor(figure: Figure, joints: readonly Joint[]) {
    const { bones, nodes, sizeMetres } = figure;
    const lengths = bones.map(({ joint, endNode }) => nodes[joint].distanceTo(nodes[endNode]));
    const reaches = new Float32Array(nodes.length);
    const boneCounts = new Uint32Array(joints.length);
    this.mainBones = new Int32Array(joints.length).fill(-1);
    for (let bone = bones.length - 1; bone >= 0; bone--) {
      const { joint, endNode } = bones[bone];
      reaches[joint] = Math.max(reaches[joint], lengths[bone] + reaches[endNode]);
      if (lengths[bone] > (lengths[this.mainBones[joint]] ?? 0)) this.mainBones[joint] = bone;
      if (lengths[bone] > 0) boneCounts[joint]++;
    }
    this.head = findHead(figure, joints);

    this.boneRadii = new Float32Array(bones.length);
    this.nodeRadii = new Float32Array(nodes.length).fill(THINNEST * sizeMetres);
    bones.forEach(({ joint, endNode }, bone) => {
      const reach = (lengths[bone] + reaches[endNode]) / sizeMetres;
      const byReach = THICKEST * Math.min(1, reach / 0.5) ** 0.72;
      const radius = Math.max(byReach, leastRadius(joints[joint].name, boneCounts[joint])) * sizeMetres;
      this.boneRadii[bone] = radius;
      this.nodeRadii[joint] = Math.max(this.nodeRadii[joint], radius * 0.9);
      this.nodeRadii[endNode] = Math.max(
        this.nodeRadii[endNode],
        radius * (endNode < joints.length ? 0.78 : 0.64),
      );
    });
  }
}

function leastRadius(name: string, boneCount: number): number {
  if (/foot|ankle|toe(base|s)?(_?[lr])?$/i.test(name)) return FOOT;
  if (/neck/i.test(name)) return FINGERLESS_HAND;
  return boneCount === 1 && /(hand|wrist)([_.]?[lr])?$/i.test(name) ? FINGERLESS_HAND : THINNEST;
}

function findHead(
  { bones, nodes, pose, space, drawn, sizeMetres }: Figure,
  joints: readonly Joint[],
): Head | undefined {
  const joint = joints.findIndex(
    ({ name }, index) => drawn[index] === 1 && /head(?!.*head)[^:|]*$/i.test(name),
  );
  if (joint < 0 || !pose) return undefined;
  let neck = joints[joint].parent;
  while (neck >= 0 && nodes[neck].distanceTo(nodes[joint]) < sizeMetres * 0.01) neck = joints[neck].parent;
  if (neck < 0) return undefined;

  // Eyes and jaws hang from the head too: the crown is the bone that best continues the neck.
  const alongNeck = nodes[joint].clone().sub(nodes[neck]).normalize();
  const crown = bones
    .filter((bone) => bone.joint === joint)
    .map(({ endNode }) => nodes[endNode].clone().sub(nodes[joint]).normalize())
    .filter((direction) => direction.dot(alongNeck) > 0.6)
    .sort((a, b) => b.dot(alongNeck) - a.dot(alongNeck))
    .at(0);
  const toJoint = new Quaternion().fromArray(pose.rotations[joint]).premultiply(space.rotation).invert();
  return { joint, axis: (crown ?? alongNeck).applyQuaternion(toJoint), radius: HEAD * sizeMetres };
}
