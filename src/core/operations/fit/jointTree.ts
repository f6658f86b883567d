// Which points are joints, and the tree that they make.
import { groupBy } from '../../model/groupBy';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { linkByName } from '../../model/humanoid/linkPoints';
import { type Rig, rigsOf } from '../../model/humanoid/rig';
import { LIMB_SIDES, type Role } from '../../model/humanoid/roles';
import { termsFrom } from '../../model/humanoid/terms';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Side } from '../../model/placement';
import { wordsOf } from '../../model/sides';

/** Pose estimators add these points, which are no joints but show how a foot or the head is turned. */
const ON_FOOT = /heel|toe/;
const ON_FACE = /\b[lr]?(?:nose|eye|ear|mouth)\b/;
const EAR = /\b[lr]?ear\b/;
/** A limb has one joint of each of these names, whereas a set of markers on the skin has clusters. */
const LIMB_TERMS = [...termsFrom('hip', 'ankle'), ...termsFrom('shoulder', 'wrist')];

export interface TreeJoint {
  readonly name: string;
  readonly side: Side;
  /** It lies at the mean of these points. */
  points: readonly number[];
  /** The point that it is. Absent if the joint is added. */
  readonly index?: number;
  parent?: TreeJoint;
  role?: Role;
  /** The person that it belongs to, if any. */
  figure?: JointsByRole;
}

export type JointsByRole = ReadonlyMap<Role, TreeJoint>;

/** From the root down to the joint. */
export function pathOf(joint: TreeJoint | undefined): TreeJoint[] {
  const path: TreeJoint[] = [];
  for (let at = joint; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** Left and right, or none if the figure lacks either. */
export function pairOf(
  figure: JointsByRole | undefined,
  bone: 'UpperLeg' | 'LowerLeg' | 'UpperArm',
): TreeJoint[] {
  const pair = LIMB_SIDES.flatMap((side) => figure?.get(`${side}${bone}`) ?? []);
  return pair.length === 2 ? pair : [];
}

function isNamed({ name }: TreeJoint, pattern: RegExp): boolean {
  return pattern.test(wordsOf(name).join(' '));
}

function added(name: string, points: readonly number[], parent?: TreeJoint): TreeJoint {
  return { name, side: 'centre', points, parent };
}

/** Puts a joint at the start of the bone to `child`, so that the bone turns apart from its siblings. */
function freeBone(child: TreeJoint, name: string): TreeJoint {
  child.parent = { ...added(name, child.parent?.points ?? [], child.parent), side: child.side };
  return child.parent;
}

/** Hangs a person's parts from the hips, adding the joints that a layout such as COCO's lacks. Gives the hips. */
function joinUp(figure: Map<Role, TreeJoint>, face: readonly TreeJoint[]): TreeJoint {
  const [legs, arms] = [pairOf(figure, 'UpperLeg'), pairOf(figure, 'UpperArm')];
  const between = (joints: readonly TreeJoint[]): number[] => joints.flatMap(({ points }) => points);
  const hips = figure.get('hips') ?? added('pelvis', between(legs));
  // What lies above the hips places the figure, and is no bone.
  hips.parent = undefined;
  const hang = (parts: readonly (TreeJoint | undefined)[], from: TreeJoint): void => {
    for (const [top] of parts.map(pathOf)) if (top && top !== hips) top.parent ??= from;
  };
  hang([...legs, figure.get('spine'), figure.get('neck')], hips);
  const armsFrom = pathOf(arms[0]).findLast((joint) => pathOf(arms[1]).includes(joint));
  const chest = armsFrom ?? (arms.length > 0 ? added('chest', between(arms), hips) : hips);
  hang([chest], hips);
  hang([...arms, figure.get('head')], chest);
  const ears = face.filter((joint) => isNamed(joint, EAR));
  const neck = figure.get('neck') ?? chest;
  hang(face, figure.get('head') ?? added('head', between(ears.length > 1 ? ears : face), neck));

  // Without collarbones, a few long bones stand for the whole trunk, and those that meet are not rigid together.
  if (chest !== hips && !LIMB_SIDES.some((side) => figure.has(`${side}Shoulder`))) {
    freeBone(pathOf(chest)[1], 'spine_base');
    LIMB_SIDES.forEach((side, at) => figure.set(`${side}Shoulder`, freeBone(arms[at], `${side}_collar`)));
  }
  figure.set('hips', hips);
  return hips;
}

function parentsFirst(joints: readonly TreeJoint[]): TreeJoint[] {
  const ordered = new Set<TreeJoint>();
  for (const joint of joints) {
    const missing: TreeJoint[] = [];
    for (let at: TreeJoint | undefined = joint; at && !ordered.has(at); at = at.parent) missing.push(at);
    for (const each of missing.reverse()) ordered.add(each);
  }
  return [...ordered];
}

/** Whether the points that their names link are a person's joints, and most of the rig. */
function areJoints(named: Rig, rig: Rig): boolean {
  const limbs = named.filter(({ term }) => term && LIMB_TERMS.includes(term));
  return (
    named.length > rig.length / 2 &&
    groupBy(limbs, ({ side, term }) => `${side} ${term}`).size === limbs.length
  );
}

/**
 * The joints, parents first and otherwise in the points' order: by the bones of the file or its layout, or else by
 * names, if most points are named for a person's joints. Empty if the bones are not known.
 */
export function jointTreeOf(trial: MarkerTrial): TreeJoint[] {
  const rigs = rigsOf(trial);
  const all = new Map<number, TreeJoint>(
    rigs.flat().map(({ name, side, index }) => [index, { name, side, index, points: [index] }]),
  );
  const jointsAt = (indices: readonly number[]): TreeJoint[] =>
    indices.flatMap((index) => all.get(index) ?? []);
  const bones = (trial.body?.bones ?? []).filter(({ from, to }) => all.has(from) && all.has(to));
  const inBones = new Set(bones.flatMap(({ from, to }) => [from, to]));
  const isTree = bones.length > 0 && groupBy(bones, ({ to }) => to).size === bones.length;
  if (isTree)
    for (const [child, parent] of bones.map(({ from, to }) => jointsAt([to, from]))) child.parent = parent;

  const people = findHumanoids(trial).filter(({ isAnimal }) => !isAnimal);
  const kept = rigs.flatMap((rig) => {
    const indices = rig.map(({ index }) => index);
    const named = isTree ? [] : linkByName(rig);
    for (const { index, parent } of named) jointsAt([index])[0].parent = parent && all.get(parent.index);
    const person = people.find(({ roles }) => indices.includes(roles.get('leftUpperLeg')?.index ?? -1));
    const figure = new Map(
      [...(person?.roles ?? [])].map(([role, { index }]) => [role, jointsAt([index])[0]]),
    );
    if (pairOf(figure, 'UpperLeg').length === 0)
      return isTree ? jointsAt(indices.filter((at) => inBones.has(at))) : [];
    if (bones.length === 0 && !areJoints(named, rig)) return [];

    const tops = new Set([...figure].flatMap(([role, joint]) => (role.endsWith('Eye') ? [] : pathOf(joint))));
    const loose = jointsAt(indices).filter((joint) => !joint.parent && !tops.has(joint));
    for (const joint of loose)
      if (joint.side !== 'centre' && isNamed(joint, ON_FOOT)) joint.parent = figure.get(`${joint.side}Foot`);
    const hips = joinUp(
      figure,
      loose.filter((joint) => isNamed(joint, ON_FACE)),
    );
    const joints = parentsFirst(jointsAt(indices).filter((joint) => pathOf(joint)[0] === hips));
    for (const [role, joint] of figure) if (joints.includes(joint)) joint.role = role;
    for (const joint of joints) joint.figure = figure;
    return joints;
  });
  return parentsFirst(kept);
}

/** Whether the file, its layout or the points' names say which points are joined by bones. */
export function hasKnownBones(trial: MarkerTrial): boolean {
  return jointTreeOf(trial).length > 0;
}
