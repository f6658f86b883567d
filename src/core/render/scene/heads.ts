import { clamp } from '../../model/arithmetic';
import type { Joint } from '../../model/skeleton';
import type { PosedFigure } from './posedFigure';
import { Quaternion, type Vector3 } from './three';

/** A person's height, as a share of the longest way through their bones, from a toe to a finger. */
const HEIGHT_PER_SPAN = 0.75;

/** Joints that bones connect. A file can hold several. */
export interface BoneTree {
  /** Parents come first. */
  readonly joints: number[];
  sizeMetres: number;
}

/** A posed skeleton's lengths, in metres. */
export interface BoneLengths {
  /** Per bone. */
  readonly lengths: readonly number[];
  /** Per node: the length of the longest chain that hangs from it. */
  readonly reaches: Float32Array;
  /** Per joint: the indices of its bones. */
  readonly bonesFrom: readonly (readonly number[])[];
  /** Per joint that has a bone or ends one. */
  readonly bodyOf: readonly BoneTree[];
  readonly bodies: readonly BoneTree[];
}

export function measureBones(
  { bones, nodes, nodesMetres: sizeMetres }: PosedFigure,
  jointCount: number,
): BoneLengths {
  const bodies: BoneTree[] = [];
  const bodyOf: BoneTree[] = [];
  const bonesFrom = Array.from({ length: jointCount }, (): number[] => []);
  bones.forEach(({ joint, endNode }, bone) => {
    if (!bodyOf[joint]) bodies.push((bodyOf[joint] = { joints: [joint], sizeMetres: 0 }));
    if (endNode < jointCount) (bodyOf[endNode] = bodyOf[joint]).joints.push(endNode);
    bonesFrom[joint].push(bone);
  });

  const lengths = bones.map(({ joint, endNode }) => nodes[joint].distanceTo(nodes[endNode]));
  const reaches = new Float32Array(nodes.length);
  for (let bone = bones.length - 1; bone >= 0; bone--) {
    const { joint, endNode } = bones[bone];
    const reach = lengths[bone] + reaches[endNode];
    const body = bodyOf[joint];
    body.sizeMetres = Math.max(body.sizeMetres, (reach + reaches[joint]) * HEIGHT_PER_SPAN);
    reaches[joint] = Math.max(reaches[joint], reach);
  }
  // The figure's size spans all of its bodies and the room between them.
  for (const body of bodies) {
    body.sizeMetres = bodies.length > 1 ? Math.min(body.sizeMetres || sizeMetres, sizeMetres) : sizeMetres;
  }
  return { lengths, reaches, bonesFrom, bodyOf, bodies };
}

/** The head's half height, in head radii. */
export const HEAD_HEIGHT = 1.25;
/** Fewer joints are a limb, a prop or a set of trackers, whatever they are called. */
const MIN_BODY_JOINTS = 8;
/** As shares of the body's size: a head's radius, the longest skull, and the shortest limb. */
const RADIUS = 0.052;
const SKULL = 0.14;
const LIMB = 0.25;

export interface Head {
  readonly joint: number;
  /** From the neck towards the crown, in the joint's own frame. */
  readonly axis: Vector3;
  readonly radius: number;
  /** From the joint to the head's centre. */
  readonly lift: number;
}

/** At most one for each body: by its name, else its last neck joint, else by the body's shape. */
export function findHeads(figure: PosedFigure, joints: readonly Joint[], measures: BoneLengths): Head[] {
  return measures.bodies.flatMap((body) => {
    if (body.joints.length < MIN_BODY_JOINTS) return [];
    const joint =
      body.joints.find((index) => /head[^:|]*$/i.test(joints[index].name)) ??
      body.joints.findLast((index) => /neck[^:|]*$/i.test(joints[index].name)) ??
      headByShape(figure, measures, body);
    return (joint === undefined ? undefined : buildHead(figure, joints, measures, joint)) ?? [];
  });
}

/** Per node: 1 where a head stands in for it, as for a crown, a jaw or an eye. A trunk or a braid stays. */
export function nodesInHeads(
  { bones, nodes }: PosedFigure,
  measures: BoneLengths,
  heads: readonly Head[],
): Uint8Array {
  const { lengths, reaches, bodyOf } = measures;
  const headJoints = new Set(heads.map(({ joint }) => joint));
  const inHead = new Uint8Array(nodes.length);
  bones.forEach(({ joint, endNode }, bone) => {
    const short = lengths[bone] + reaches[endNode] < LIMB * bodyOf[joint].sizeMetres;
    if (inHead[joint] || (headJoints.has(joint) && short)) inHead[endNode] = 1;
  });
  return inHead;
}

/** Past the fork of the legs, a chest carries two arms of one length and a shorter chain that ends in the head. */
function headByShape(
  { bones }: PosedFigure,
  { reaches, bonesFrom }: BoneLengths,
  body: BoneTree,
): number | undefined {
  const limb = LIMB * body.sizeMetres;
  const childrenByReach = (joint: number): number[] =>
    bonesFrom[joint]
      .map((bone) => bones[bone].endNode)
      .filter((node) => node < bonesFrom.length)
      .sort((a, b) => reaches[b] - reaches[a]);
  const forks = body.joints.map(childrenByReach).filter((children) => reaches[children[1]] >= limb);
  const chest = forks
    .slice(1)
    .find(([first, second, third]) => reaches[second] > 0.8 * reaches[first] && reaches[third] < limb);
  if (!chest) return undefined;
  let head = chest[2];
  for (let next = childrenByReach(head).at(0); next !== undefined; next = childrenByReach(head).at(0)) {
    head = next;
    if (reaches[head] <= SKULL * body.sizeMetres) break;
  }
  return head;
}

function buildHead(
  { bones, nodes, pose, space }: PosedFigure,
  joints: readonly Joint[],
  { bonesFrom, bodyOf }: BoneLengths,
  joint: number,
): Head | undefined {
  const { sizeMetres } = bodyOf[joint];
  let neck = joints[joint].parent;
  while (neck >= 0 && nodes[neck].distanceTo(nodes[joint]) < sizeMetres * 0.01) neck = joints[neck].parent;
  if (neck < 0 || !pose) return undefined;

  // Eyes and jaws hang from the head too: the crown is the bone that best continues the neck.
  const alongNeck = nodes[joint].clone().sub(nodes[neck]);
  const crown = bonesFrom[joint]
    .map((bone) => nodes[bones[bone].endNode].clone().sub(nodes[joint]))
    .filter((bone) => bone.angleTo(alongNeck) < 0.9)
    .sort((a, b) => a.angleTo(alongNeck) - b.angleTo(alongNeck))
    .at(0);
  const radius = RADIUS * sizeMetres;
  // The head rises towards the end of a long crown bone, but never off its joint.
  const lift = clamp((crown?.length() ?? 0) - radius * 1.05, radius * 0.85, radius * 1.2);
  const toJoint = new Quaternion().fromArray(pose.rotations[joint]).premultiply(space.rotation).invert();
  return { joint, axis: (crown ?? alongNeck).normalize().applyQuaternion(toJoint), radius, lift };
}

const turn = new Quaternion();

/** Puts the head's centre and its axis, in the figure's present pose, in `centre` and `axis`. */
export function placeHead(
  { nodes, pose, space }: Pick<PosedFigure, 'nodes' | 'pose' | 'space'>,
  head: Head,
  centre: Vector3,
  axis: Vector3,
): void {
  if (pose) turn.fromArray(pose.rotations[head.joint]).premultiply(space.rotation);
  centre.copy(nodes[head.joint]).addScaledVector(axis.copy(head.axis).applyQuaternion(turn), head.lift);
}
