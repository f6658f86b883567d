import { Quaternion, Vector3 } from 'three';
import type { Joint } from '../../src/core/model/skeleton';
import type { Figure } from './figure';

/** Radii, as shares of the figure's size. */
const THICKEST = 0.027;
const THINNEST = 0.0035;
const FOOT = 0.017;
const FINGERLESS_HAND = 0.0125;
const HEAD = 0.052;
/** The head's half height, in head radii. */
export const HEAD_HEIGHT = 1.25;

export interface Head {
  readonly joint: number;
  /** From the neck towards the crown, in the joint's own frame. */
  readonly axis: Vector3;
  readonly radius: number;
  /** From the joint to the head's centre. */
  readonly lift: number;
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
  readonly heads: readonly Head[];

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
    this.heads = headJoints(figure, joints).flatMap((joint) => buildHead(figure, joints, joint) ?? []);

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

/** One for each root: its first joint named as a head or, in a rig that stops short, its last neck joint. */
function headJoints({ drawn }: Figure, joints: readonly Joint[]): number[] {
  const roots: number[] = [];
  const heads = new Map<number, number>();
  const necks = new Map<number, number>();
  joints.forEach(({ name, parent }, index) => {
    const root = (roots[index] = parent < 0 ? index : roots[parent]);
    if (!drawn[index]) return;
    if (/head[^:|]*$/i.test(name) && !heads.has(root)) heads.set(root, index);
    if (/neck[^:|]*$/i.test(name)) necks.set(root, index);
  });
  return [...new Map([...necks, ...heads]).values()];
}

function buildHead(
  { bones, nodes, pose, space, sizeMetres }: Figure,
  joints: readonly Joint[],
  joint: number,
): Head | undefined {
  let neck = joints[joint].parent;
  while (neck >= 0 && nodes[neck].distanceTo(nodes[joint]) < sizeMetres * 0.01) neck = joints[neck].parent;
  if (neck < 0 || !pose) return undefined;

  // Eyes and jaws hang from the head too: the crown is the bone that best continues the neck.
  const alongNeck = nodes[joint].clone().sub(nodes[neck]);
  const crown = bones
    .filter((bone) => bone.joint === joint)
    .map(({ endNode }) => nodes[endNode].clone().sub(nodes[joint]))
    .filter((bone) => bone.angleTo(alongNeck) < 0.9)
    .sort((a, b) => a.angleTo(alongNeck) - b.angleTo(alongNeck))
    .at(0);
  const radius = HEAD * sizeMetres;
  // The head rises to swallow the end of a long crown bone, which would stick out like a spike.
  const lift = Math.min(Math.max(radius * 0.85, (crown?.length() ?? 0) - radius * 1.05), radius * 2.6);
  const toJoint = new Quaternion().fromArray(pose.rotations[joint]).premultiply(space.rotation).invert();
  return { joint, axis: (crown ?? alongNeck).normalize().applyQuaternion(toJoint), radius, lift };
}
