import { vec3 } from 'gl-matrix';
import { median } from '../arithmetic';
import type { Clip, SkeletonClip } from '../clip';
import { spreadIndices } from '../frames';
import { groupBy } from '../groupBy';
import { createPose, solvePose, solveRestPose, tipPosition } from '../kinematics';
import type { MarkerTrial } from '../markerTrial';
import { localStart, matchSides } from '../sides';
import type { Skeleton } from '../skeleton';
import type { Side } from '../placement';
import type { Landmark } from './roles';
import { meaningOf, type NameMeaning } from './terms';

const SAMPLED_FRAMES = 8;

/** A joint, a point, or the tip of a joint that has no children. */
export interface RigNode extends Landmark, NameMeaning {
  readonly name: string;
  readonly side: Side;
  /** False for a joint without channels, which only joins two others. */
  readonly canMove: boolean;
  /** In each sampled pose, of which a skeleton's last is its rest pose. NaN in a gap. */
  readonly track: readonly vec3[];
  parent?: RigNode;
  children: RigNode[];
}

/** The nodes of one figure. */
export type Rig = readonly RigNode[];

export type PosedSkeleton = Pick<SkeletonClip, 'kind' | 'skeleton' | 'values' | 'frameCount'>;

export function link(parent: RigNode | undefined, child: RigNode): void {
  child.parent = parent;
  parent?.children.push(child);
}

/** From the root down to the node. */
export function pathTo(node: RigNode | undefined): RigNode[] {
  const path: RigNode[] = [];
  for (let at = node; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** The roots and all below them, parents first. */
export function descend(roots: readonly RigNode[]): RigNode[] {
  const nodes = [...roots];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

/** The deepest node that both are, or descend from. */
export function forkOf(a: RigNode | undefined, b: RigNode | undefined): RigNode | undefined {
  const other = pathTo(b);
  return pathTo(a).findLast((node, depth) => node === other[depth]);
}

/** The usual distance; 0 if the two are never seen together. */
export function distanceBetween(a: RigNode, b: RigNode): number {
  return median(a.track.map((point, pose) => vec3.distance(point, b.track[pose])).filter(Number.isFinite));
}

function nodesNamed(names: readonly string[], trackOf: (index: number) => vec3[]): RigNode[] {
  return matchSides(names).map(({ side }, index) => ({
    ...meaningOf(names[index], side !== 'centre'),
    name: names[index],
    index,
    isTip: false,
    side,
    canMove: true,
    track: trackOf(index),
    children: [],
  }));
}

function skeletonRigs({ skeleton, values, frameCount }: PosedSkeleton): Rig[] {
  const { joints, columnCount } = skeleton;
  const poses = spreadIndices(frameCount, SAMPLED_FRAMES).map((frame) =>
    solvePose(skeleton, values, frame * columnCount, createPose(skeleton)),
  );
  poses.push(solveRestPose(skeleton));
  const nodes = nodesNamed(
    joints.map(({ name }) => name),
    (index) => poses.map(({ origins }) => origins[index]),
  ).map((node): RigNode => ({ ...node, canMove: skeleton.isRig ?? joints[node.index].channels.length > 0 }));
  nodes.forEach((node, index) => link(nodes[joints[index].parent], node));
  for (const node of nodes) {
    if (node.children.length > 0 || joints[node.index].tips.length === 0) continue;
    const track = poses.map((pose) => tipPosition(skeleton, pose, node.index, 0, [0, 0, 0]));
    link(node, { ...node, term: undefined, isTip: true, canMove: false, track, children: [] });
  }
  return nodes.filter(({ parent }) => !parent).map((root) => descend([root]));
}

/** What stands before each name: up to a colon, or a first word such as `S1_` under which most names recur. */
function prefixesOf(names: readonly string[]): string[] {
  const firstWords = names.map((name) => {
    const word = /^(?!(?:l|r|left|right)[_. ])[^_. ]{1,32}[_. ]/i.exec(name)?.[0] ?? '';
    // The ends of `thigh_l`, `RTH_1` and `knee_joint_r` recur too, but what they follow is no person.
    const isPart = /^(?:l|r|left|right|\d+)$/i.test(name.slice(word.length)) || meaningOf(word, true).term;
    return isPart ? '' : word;
  });
  const rests = new Set(names.map((name, index) => name.slice(firstWords[index].length)));
  const arePeople = 2 * rests.size <= new Set(names).size;
  return names.map((name, index) => name.slice(0, localStart(name)) || (arePeople ? firstWords[index] : ''));
}

/** Points with no links yet, a list for each person: one for each prefix, and for each time that a name repeats. */
export function pointRigs(names: readonly string[], poses: readonly Float32Array[] = []): Rig[] {
  const nodes = nodesNamed(names, (index) => poses.map((pose) => pose.subarray(index * 3, index * 3 + 3)));
  const repeats = new Map<string, number>();
  const prefixes = prefixesOf(names);
  const people = groupBy(nodes, ({ name, index }) => {
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    return `${name && repeats.get(name)} ${prefixes[index]}`;
  });
  return [...people.values()];
}

function trialRigs(trial: MarkerTrial): Rig[] {
  const poses = spreadIndices(trial.frameCount, SAMPLED_FRAMES).map((frame) => trial.readPositions(frame, 1));
  const names = trial.points.map(({ name, subject }) => {
    // A subject's prefix need not end in a colon.
    const prefix = trial.subjects[subject]?.labelPrefix;
    return prefix && name.startsWith(prefix) ? `${subject}:${name.slice(prefix.length)}` : name;
  });
  return pointRigs(names, poses).map((rig) =>
    rig.filter(({ index }) => trial.points[index].kind === 'marker'),
  );
}

export function rigsOf(clip: Clip | PosedSkeleton): Rig[] {
  return clip.kind === 'skeleton' ? skeletonRigs(clip) : trialRigs(clip);
}

export function atRest(skeleton: Skeleton): PosedSkeleton {
  return { kind: 'skeleton', skeleton, values: new Float32Array(0), frameCount: 0 };
}
