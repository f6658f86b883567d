import { vec3 } from 'gl-matrix';
import { minus } from '../geometry';
import { isWhole, type Limb } from './limbsByName';
import { descend, forkOf, pathTo, type Rig, type RigNode } from './rig';

export interface Trunk {
  readonly hips?: RigNode;
  readonly spine: readonly RigNode[];
  readonly neck?: RigNode;
  readonly head?: RigNode;
}

/** The cosine between trunk and legs in a standing pose, and the share of poses that must have it. */
const UPRIGHT_COSINE = 0.75;
const UPRIGHT_SHARE = 0.25;

const isJoint = ({ canMove, isHelper }: RigNode): boolean => canMove && !isHelper;

function forkOfLimbs(limbs: readonly Limb[], kind: Limb['kind']): RigNode | undefined {
  const [left, right] = limbs
    .filter((limb) => limb.kind === kind)
    .map(({ upper, middle }) => upper ?? middle);
  return forkOf(left, right);
}

/** The joints of the longest branch that leaves the chest beside the arms, down to where the face branches. */
function neckByShape(chest: RigNode, limbs: readonly Limb[]): RigNode[] {
  const inLimbs = new Set(limbs.flatMap(({ path }) => path));
  const [nodes = []] = chest.children
    .filter((child) => !inLimbs.has(child) && child.side === 'centre')
    .map((child) => descend([child]))
    .sort((a, b) => b.length - a.length);
  const face = nodes.findIndex(({ children }) => children.length > 1);
  // The last node of a plain chain is the top of the head, unless it is all the head that there is.
  const chain = face >= 0 ? nodes.slice(0, face + 1) : nodes.slice(0, Math.max(2, nodes.length - 1));
  return chain.filter(isJoint);
}

export function findTrunk(rig: Rig, limbs: readonly Limb[]): Trunk {
  const named = (term: string, nodes: Rig = rig): RigNode | undefined =>
    nodes.find((node) => node.term === term && node.side === 'centre' && !node.isHelper);
  const [legFork, armFork] = [forkOfLimbs(limbs, 'leg'), forkOfLimbs(limbs, 'arm')];
  // A control rig or a mesh beside the skeleton may have a head too.
  let head = named('head', descend(armFork ? [armFork] : [])) ?? named('head');
  let neck = named('neck', head ? pathTo(head) : rig);
  if (neck && !head) head = neck.children.find((child) => isJoint(child) && child.side === 'centre');
  else if (!head && armFork && limbs.every(isWhole)) {
    const chain = neckByShape(armFork, limbs);
    [neck, head] = [chain.length > 1 ? chain[0] : undefined, chain.at(-1)];
  }
  // Human3.6M's 17 points call the neck `thorax`, the head `nose`, and the top of the head `head`.
  const nose = head && named('nose', head.children);
  if (!neck && nose && /thorax$/i.test(head?.parent?.name ?? '')) [neck, head] = [head?.parent, nose];

  const top =
    (neck ?? head)?.parent ?? armFork ?? rig.findLast(({ term }) => term === 'spine' || term === 'chest');
  const path = pathTo(top);
  // A Biped hangs its thighs from the first joint of its spine.
  const fork = top ? forkOf(legFork, top) : legFork;
  const isSpine = fork?.term === 'spine' || fork?.term === 'chest';
  const hips = (isSpine ? undefined : fork) ?? named('pelvis', pathTo(fork ?? top).reverse()) ?? fork;
  const start = hips
    ? path.indexOf(hips) + 1
    : path.findIndex(({ term }) => term === 'spine' || term === 'chest');
  return { hips, spine: start < 0 ? [] : path.slice(start).filter(isJoint), neck, head };
}

/** Whether the trunk stands in line with the legs, at rest or in a fair share of the poses; true if that cannot be told. */
export function isUpright(
  { spine, neck, head }: Trunk,
  limbs: readonly Limb[],
  hasRestPose: boolean,
): boolean {
  const top = neck ?? head ?? spine.at(-1);
  const legs = limbs.flatMap(({ kind, upper, end }) =>
    kind === 'leg' && upper && end ? [{ upper, end }] : [],
  );
  if (!top || legs.length === 0) return true;
  const stands = top.track.map((point, pose) =>
    legs.some(({ upper, end }) => {
      const [hip, ankle] = [upper.track[pose], end.track[pose]];
      const angle = vec3.angle(minus(point, hip), minus(hip, ankle));
      return !(Math.cos(angle) < UPRIGHT_COSINE);
    }),
  );
  return (hasRestPose && stands.at(-1)) || stands.filter(Boolean).length >= UPRIGHT_SHARE * stands.length;
}
