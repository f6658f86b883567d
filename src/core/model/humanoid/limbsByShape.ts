import { vec3 } from 'gl-matrix';
import { sum } from '../arithmetic';
import { cross, minus, plus, withLength } from '../geometry';
import type { Limb } from './limbsByName';
import { distanceBetween, pathTo, type Rig, type RigNode } from './rig';
import { LIMB_SIDES, type LimbKind } from './roles';

/** Two branches are a pair if their lengths differ by less than this share. */
const PAIR_TOLERANCE = 0.15;
/** A pair shorter than this share of the longest is ears, eyes or clothing. */
const MIN_LIMB_SHARE = 0.45;
/** The upper and lower bones make up at least this share of a limb, with its girdle and its hand or foot. */
const MIN_LONG_BONES = 0.42;
/** A longer chain is a tail or a rope. */
const MAX_LIMB_NODES = 24;
/** Radians. A joint that never bends further may be a twist bone. */
const STRAIGHT = 0.06;

interface Branch {
  readonly node: RigNode;
  /** From the parent to the furthest end, and of all bones together. */
  readonly reach: number;
  readonly total: number;
  /** The longest first. */
  readonly branches: readonly Branch[];
}

type Chain = Pick<Limb, 'path' | 'collar' | 'toes'> & Required<Pick<Limb, 'upper' | 'middle' | 'end'>>;

function measureBranches(rig: Rig): Branch[] {
  const measured = new Map<RigNode, Branch>();
  for (const node of rig.toReversed()) {
    const branches = node.children.flatMap((child) => measured.get(child) ?? []);
    branches.sort((a, b) => b.reach - a.reach);
    const length = node.parent ? distanceBetween(node, node.parent) : 0;
    const total = length + sum(branches.map((branch) => branch.total));
    measured.set(node, { node, reach: length + (branches.at(0)?.reach ?? 0), total, branches });
  }
  return [...measured.values()].filter(({ node }) => !node.parent);
}

/** The long pairs of like branches, those nearest the root first. */
function findPairs(rig: Rig): Branch[][] {
  const isLike = (a: number, b: number): boolean => Math.abs(a - b) < PAIR_TOLERANCE * Math.max(a, b);
  const pairs: Branch[][] = [];
  const trunk = measureBranches(rig).map((branch) => ({ branch, height: 0 }));
  const heights = new Map<Branch, number>();
  for (const { branch, height } of trunk) {
    if (branch.node.term === 'head' || branch.node.term === 'hand') continue;
    const waiting = branch.branches.toSorted((a, b) => a.total - b.total);
    for (let one = waiting.pop(); one; one = waiting.pop()) {
      const other = waiting.at(-1);
      if (other && isLike(one.reach, other.reach) && isLike(one.total, other.total)) {
        pairs.push([one, other]);
        heights.set(one, height);
        waiting.pop();
      } else trunk.push({ branch: one, height: height + distanceBetween(branch.node, one.node) });
    }
  }
  const longest = pairs.reduce((most, [{ reach }]) => Math.max(most, reach), 0);
  return pairs
    .filter(([{ reach }]) => reach > MIN_LIMB_SHARE * longest)
    .sort(([a], [b]) => (heights.get(a) ?? 0) - (heights.get(b) ?? 0));
}

const between = (from: RigNode, to: RigNode, pose: number): vec3 => minus(to.track[pose], from.track[pose]);

function bends(before: RigNode, node: RigNode, after: RigNode): boolean {
  return node.track.some(
    (_, pose) => vec3.angle(between(before, node, pose), between(node, after, pose)) > STRAIGHT,
  );
}

/** The three joints that span the two longest bones of like length. */
function chainOf(limb: Branch): Chain | undefined {
  const all: RigNode[] = [];
  for (let at: Branch | undefined = limb; at; at = at.branches.at(0)) all.push(at.node);
  if (all.length > MAX_LIMB_NODES) return undefined;
  // Of joints in one place, the last turns the bone that follows.
  const nodes = all.filter(
    (node, at) => !all[at + 1] || distanceBetween(node, all[at + 1]) > limb.reach / 100 || all[at + 1].isTip,
  );
  const isBent = nodes.map(
    (node, at) => at > 0 && at + 1 < nodes.length && bends(nodes[at - 1], node, nodes[at + 1]),
  );
  const fork = limb.node.parent ?? limb.node;
  let best = { score: 0, length: 0, joints: [0, 0, 0] };
  for (let middle = 1; middle + 1 < nodes.length; middle++) {
    const candidates = (step: number): { at: number; length: number }[] => {
      const found = [];
      for (let at = middle + step; at in nodes; at += step) {
        found.push({ at, length: distanceBetween(nodes[middle], nodes[at]) });
        // In a limb that never bends, twist bones cannot be told from the others.
        if (isBent[at] || !isBent[middle]) break;
      }
      return found;
    };
    for (const upper of candidates(-1)) {
      for (const end of candidates(1)) {
        const likeness = Math.min(upper.length, end.length) - Math.abs(upper.length - end.length) / 3;
        // A collarbone can be as long as a forearm, but it starts at the spine, and more than a hand follows the elbow.
        const isAtSpine = distanceBetween(fork, nodes[upper.at]) < upper.length / 10;
        const isCutShort = distanceBetween(nodes[end.at], nodes[nodes.length - 1]) > end.length;
        const score = likeness / (1 + Number(isAtSpine) + Number(isCutShort));
        if (score > best.score)
          best = { score, length: upper.length + end.length, joints: [upper.at, middle, end.at] };
      }
    }
  }
  if (best.length <= MIN_LONG_BONES * limb.reach) return undefined;
  const [upper, middle, end] = best.joints;
  const joint = (node?: RigNode): RigNode | undefined => (node?.canMove ? node : undefined);
  return {
    path: pathTo(all.at(-1)),
    collar: joint(nodes[upper - 1]),
    upper: nodes[upper],
    middle: nodes[middle],
    end: all.find((node) => distanceBetween(node, nodes[end]) <= limb.reach / 100) ?? nodes[end],
    toes: joint(nodes[end + 1]),
  };
}

/** Above zero if the first leg is the left one: toes and bent knees point forwards. */
function leftnessOfLegs([one, other]: readonly Chain[]): number {
  const votes = one.upper.track.flatMap((_, pose) =>
    [one, other].map(({ upper, middle, end, path }) => {
      const up = withLength(between(end, upper, pose));
      const forward = plus(between(end, middle, pose), between(end, path.at(-1) ?? end, pose));
      return vec3.dot(cross(up, forward), between(other.upper, one.upper, pose));
    }),
  );
  // Straight legs without feet: a figure that faces +Z has its left towards +X.
  return sum(votes.filter(Number.isFinite)) || between(other.upper, one.upper, 0)[0];
}

function leftnessOfArms([one, other]: readonly Chain[], [left, right]: readonly Limb[]): number {
  const { upper: from = one.upper } = right;
  const { upper: to = one.upper } = left;
  const votes = from.track.map((_, pose) =>
    vec3.dot(between(from, to, pose), between(other.upper, one.upper, pose)),
  );
  return sum(votes.filter(Number.isFinite));
}

/**
 * The left leg and the right, then the arms if there are any. The legs are the pair nearest the root. A creature
 * with more than two long pairs has none.
 */
export function limbsByShape(rig: Rig): Limb[] {
  const pairs = findPairs(rig)
    .map((pair) => pair.flatMap((branch) => chainOf(branch) ?? []))
    .filter((chains) => chains.length === 2);
  if (pairs.length > 2) return [];
  const limbs: Limb[] = [];
  for (const [at, chains] of pairs.entries()) {
    const kind: LimbKind = at === 0 ? 'leg' : 'arm';
    const [one, other] = chains.map(({ middle }) => middle.side);
    const byShape = kind === 'leg' ? leftnessOfLegs(chains) : leftnessOfArms(chains, limbs);
    const isLeftFirst =
      one !== other && one !== 'centre' && other !== 'centre' ? one === 'left' : byShape >= 0;
    (isLeftFirst ? chains : chains.toReversed()).forEach((chain, side) => {
      const unused = kind === 'leg' ? { collar: undefined } : { toes: undefined };
      limbs.push({ ...chain, ...unused, kind, side: LIMB_SIDES[side] });
    });
  }
  return limbs;
}
