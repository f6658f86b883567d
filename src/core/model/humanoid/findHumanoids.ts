import type { Clip } from '../clip';
import { groupBy } from '../groupBy';
import { ancestorsOf, type Skeleton } from '../skeleton';
import {
  isPlausible,
  isWhole,
  type Limb,
  limbByName,
  nameShift,
  shifted,
  withEnd,
  withLooseEnd,
} from './limbsByName';
import { limbsByShape } from './limbsByShape';
import { linkByBones, linkByName } from './linkPoints';
import { descend, distanceBetween, pathTo, type PosedSkeleton, type Rig, type RigNode, rigsOf } from './rig';
import {
  type Finger,
  FINGER_BONES,
  type Humanoid,
  type Landmark,
  LIMB_BONES,
  LIMB_SIDES,
  type LimbSide,
  type Role,
  SPINE_ROLES,
} from './roles';
import { findTrunk, isUpright, type Trunk } from './trunk';

const FINGERS = Object.keys(FINGER_BONES) as Finger[];

const numberOf = ({ name }: RigNode): number => Number(/finger[\W_]?(\d)/i.exec(name)?.[1]);

/** The roles of the fingers below a hand. A finger of a single joint stands for several, and has none. */
function fingersOf(hand: RigNode, side: LimbSide): [Role, RigNode][] {
  const nodes = descend(hand.children).filter(({ isHelper, isTip }) => !isHelper && !isTip);
  // A Biped counts from `Finger0` for the thumb, and MakeHuman from `finger1`.
  const thumbNumber = nodes.some((node) => numberOf(node) === 0) ? 0 : 1;
  const byFinger = groupBy(
    nodes,
    (node): Finger | undefined =>
      FINGERS.find((finger) => finger === node.term) ?? FINGERS[numberOf(node) - thumbNumber],
  );
  return FINGERS.flatMap((finger) => {
    const named = new Set(byFinger.get(finger));
    const chain = pathTo([...named].at(-1)).filter((node) => named.has(node));
    // A bone within the palm starts near the wrist, and is longer than the way there.
    const isInPalm =
      finger !== 'thumb' &&
      chain.length > 3 &&
      distanceBetween(hand, chain[0]) < distanceBetween(chain[0], chain[1]);
    const joints = chain.length < 2 ? [] : chain.slice(Number(isInPalm)).slice(0, 3);
    return joints.map((node, at): [Role, RigNode] => [`${side}${FINGER_BONES[finger][at]}`, node]);
  });
}

const landmarkOf = ({ index, isTip }: RigNode): Landmark => ({ index, isTip });

function limbRoles({ kind, side, collar, upper, middle, end, toes }: Limb): [Role, RigNode | undefined][] {
  return [
    [`${side}Shoulder`, collar],
    ...[upper, middle, end].map((node, at): [Role, RigNode | undefined] => [
      `${side}${LIMB_BONES[kind][at]}`,
      node,
    ]),
    [`${side}Toes`, toes],
    ...(kind === 'arm' && end ? fingersOf(end, side) : []),
  ];
}

function trunkRoles({ hips, spine, neck, head }: Trunk): [Role, RigNode | undefined][] {
  const spread = spine.length > 3 ? [spine[0], spine[spine.length >> 1], spine.at(-1)] : spine;
  const face = descend(head?.children ?? []).filter(({ isHelper }) => !isHelper);
  const feature = (term: string, side: string): RigNode | undefined =>
    face
      .filter((node) => node.term === term && node.side === side)
      .sort((a, b) => a.otherWords.length - b.otherWords.length)
      .at(0);
  return [
    ['hips', hips],
    ...spread.map((node, at): [Role, RigNode | undefined] => [SPINE_ROLES[at], node]),
    ['neck', neck],
    ['head', head],
    ['jaw', feature('jaw', 'centre')],
    ['leftEye', feature('eye', 'left')],
    ['rightEye', feature('eye', 'right')],
  ];
}

/** The trunk of a rig whose names are a step away from their joints: see `nameShift`. */
function shiftTrunk(trunk: Trunk, step: number): Trunk {
  const path = [...pathTo(trunk.head ?? trunk.neck ?? trunk.spine.at(-1)), ...(trunk.head?.children ?? [])];
  const moved = new Map(path.map((node, at) => [node, path[at + step]]));
  const move = (node?: RigNode): RigNode | undefined => node && moved.get(node);
  const spine = trunk.spine.flatMap((node) => move(node) ?? []);
  return { hips: trunk.hips, spine, neck: move(trunk.neck), head: move(trunk.head) };
}

/** `named` and `shaped` are one figure, with the links that suit each way of finding its limbs. */
function humanoidOf(named: Rig, shaped: () => Rig, isSkeleton: boolean): Humanoid | undefined {
  const asNamed = (['leg', 'arm'] as const).flatMap((kind) =>
    LIMB_SIDES.map((side) => limbByName(named, kind, side)),
  );
  const step = nameShift(asNamed);
  const byName = asNamed.map((limb) => withLooseEnd(withEnd(shifted(limb, step)), named));
  let [rig, limbs] = [named, byName];
  if (!byName.every(isWhole)) {
    const tree = shaped();
    const byShape = limbsByShape(tree);
    // The shape must not overrule a name: a rig with arms alone has no legs.
    const agrees = byName
      .filter(isWhole)
      .every(({ middle }, at, whole) =>
        byShape.some(
          ({ kind, path }) => kind === whole[at].kind && path.some(({ index }) => index === middle.index),
        ),
      );
    if (agrees && byShape.length > byName.filter(isWhole).length) {
      rig = tree;
      limbs = byShape.map((limb, at) => (isSkeleton && isWhole(byName[at]) ? byName[at] : limb));
    }
  }
  const foundBy = limbs === byName ? 'names' : 'shape';
  const trunk = shiftTrunk(findTrunk(rig, limbs), foundBy === 'names' ? step : 0);
  const roles = new Map<Role, Landmark>();
  for (const [role, node] of [...trunkRoles(trunk), ...limbs.flatMap(limbRoles)])
    if (node) roles.set(role, landmarkOf(node));
  // Among markers on the skin, a few have such names as `LTOE` and `Head`.
  if (roles.size === 0 || (!isSkeleton && !limbs.some(isPlausible))) return undefined;
  // A person may sit or crawl for a whole clip, so names are doubted only where there is a tail.
  const mayBeAnimal = foundBy === 'shape' || rig.some(({ term }) => term === 'tail');
  const isAnimal = mayBeAnimal && !isUpright(trunk, limbs, isSkeleton);
  return { roles, spine: trunk.spine.map(landmarkOf), foundBy, isAnimal };
}

/** The map that the file came with, unless an edit has taken its hips. */
function statedHumanoid(skeleton: Skeleton): Humanoid | undefined {
  const roles = new Map<Role, Landmark>();
  skeleton.joints.forEach(({ role }, index) => role && roles.set(role, { index, isTip: false }));
  const [hips, top] = [roles.get('hips'), roles.get('neck') ?? roles.get('head')];
  if (!hips) return undefined;
  const below = top ? ancestorsOf(skeleton, top.index).slice(1) : [];
  const spine = below.slice(0, Math.max(0, below.indexOf(hips.index))).reverse();
  return { roles, spine: spine.map((index) => ({ index, isTip: false })), foundBy: 'names', isAnimal: false };
}

/**
 * The role of each joint or point, for each figure that has any: from the file's own map, else from the names, and
 * failing that from the shape of the tree. It looks at a few frames, and needs no unit or up axis.
 */
export function findHumanoids(clip: Clip | PosedSkeleton): Humanoid[] {
  const stated = clip.kind === 'skeleton' && statedHumanoid(clip.skeleton);
  if (stated) return [stated];
  return rigsOf(clip).flatMap((rig) => {
    if (clip.kind === 'skeleton') return humanoidOf(rig, () => rig, true) ?? [];
    return humanoidOf(linkByName(rig), () => linkByBones(rig, clip.body?.bones ?? []), false) ?? [];
  });
}
