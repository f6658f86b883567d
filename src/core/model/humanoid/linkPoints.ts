import { groupBy } from '../groupBy';
import type { PointSkeleton } from '../markerTrial';
import { descend, link, type Rig, type RigNode } from './rig';
import { LIMB_SIDES } from './roles';
import { type Term, termsFrom } from './terms';

/** Where fewer of the points than this share are named for the body, they are markers on the skin. */
const MIN_JOINT_SHARE = 1 / 3;
/** Among such markers, `Thigh` is halfway along the thigh and `T10` is outside the spine. These are at joints. */
const AT_JOINTS: readonly (Term | undefined)[] = ['hip', 'knee', 'ankle', 'shoulder', 'elbow', 'wrist'];

/** Of names such as `LKneeOut` and `Character1_LeftLeg`, only the second has a word that most others share. */
function plainlyNamed(rig: Rig): RigNode[] {
  const named = rig.filter(({ term, isHelper }) => term && !isHelper);
  const uses = groupBy(
    named.flatMap(({ otherWords }) => [...new Set(otherWords)]),
    (word) => word,
  );
  const isShared = (word: string): boolean => (uses.get(word)?.length ?? 0) > 0.75 * named.length;
  const plain = named.filter(({ otherWords }) => otherWords.every(isShared));
  const has = (wanted: Term): boolean => plain.some(({ term }) => term === wanted);
  const isOnSkin =
    has('knee') &&
    (has('shank') || (has('thigh') && has('ankle')) || plain.length < MIN_JOINT_SHARE * rig.length);
  return isOnSkin ? plain.filter(({ term }) => AT_JOINTS.includes(term)) : plain;
}

/** Links points into the body that their names describe, and gives those that are in it, parents first. */
export function linkByName(rig: Rig): Rig {
  const named = plainlyNamed(rig);
  const linked: RigNode[] = [];
  const chain = (from: RigNode | undefined, side: RigNode['side'], terms: readonly Term[]): RigNode[] => {
    const nodes = terms.flatMap((term) => named.filter((node) => node.side === side && node.term === term));
    nodes.forEach((node, at) => {
      link(nodes[at - 1] ?? from, node);
      linked.push(node);
    });
    return nodes;
  };
  const hips = chain(undefined, 'centre', ['pelvis']).at(0);
  const chest = chain(hips, 'centre', ['spine', 'chest']).at(-1);
  const neck = chain(chest ?? hips, 'centre', ['neck']).at(-1);
  const head = chain(neck ?? chest, 'centre', ['head']).at(-1);
  for (const term of ['nose', 'jaw'] as const) chain(head, 'centre', [term]);
  for (const side of LIMB_SIDES) {
    chain(hips, side, termsFrom('hip', 'toe'));
    const arm = chain(chest ?? neck, side, termsFrom('collar', 'hand'));
    const wrist = arm.findLast(({ term }) => term === 'wrist' || term === 'hand');
    for (const finger of termsFrom('thumb', 'little')) chain(wrist, side, [finger]);
    chain(head, side, ['eye']);
  }
  return linked;
}

/** Links points afresh by the bones that their file or layout gives. Points on a loop of bones are left out. */
export function linkByBones(rig: Rig, bones: PointSkeleton['bones']): Rig {
  const nodes = new Map(
    rig.map((node) => [node.index, { ...node, parent: undefined, children: [] } as RigNode]),
  );
  for (const { from, to } of bones) {
    const child = nodes.get(to);
    if (child && !child.parent) link(nodes.get(from), child);
  }
  return descend([...nodes.values()].filter(({ parent }) => !parent));
}
