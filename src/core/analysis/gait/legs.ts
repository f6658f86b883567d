import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { type Humanoid, LIMB_SIDES } from '../../model/humanoid/roles';
import { createPose, solvePose } from '../../model/kinematics';
import { ancestorsOf, childrenOf, commonAncestor } from '../../model/skeleton';
import type { Placement } from '../../model/placement';

/** Joint indices, each standing for the joint's origin. Without a `toe` joint, the ankle's tip is the toe. */
export interface Leg {
  readonly hip: number;
  readonly knee: number;
  readonly ankle: number;
  readonly toe?: number;
}

/** A joint this near to its parent, as a share of the figure's size, is a twist or helper joint. */
const MIN_BONE = 0.02;

/** The left leg and the right of the first figure that has both, or the legs that end in `ankles`. */
export function findLegs(
  clip: SkeletonClip,
  placement: Placement,
  ankles?: readonly number[],
): [Leg, Leg] | undefined {
  const { skeleton, values, frameCount } = clip;
  if (frameCount === 0) return undefined;
  const children = childrenOf(skeleton);
  const start = placement.openingFrameIndex * skeleton.columnCount;
  const { origins } = solvePose(skeleton, values, start, createPose(skeleton));
  const isApart = (a: number, b: number): boolean =>
    vec3.distance(origins[a], origins[b]) > MIN_BONE * placement.size;
  const figures = findHumanoids(clip);
  const jointsOf = (bone: 'UpperLeg' | 'LowerLeg' | 'Foot' | 'Toes', among: readonly Humanoid[]): number[] =>
    among.flatMap(({ roles }) =>
      LIMB_SIDES.flatMap((side) => {
        const landmark = roles.get(`${side}${bone}`);
        // A leg that ends at the tip of its shank is followed by that tip.
        return landmark && (bone === 'Foot' || !landmark.isTip) ? [landmark.index] : [];
      }),
    );
  const [hips, knees, toes] = (['UpperLeg', 'LowerLeg', 'Toes'] as const).map((bone) =>
    jointsOf(bone, figures),
  );

  /** An ankle that the user chose may be on a chain that has no roles. */
  function legOf(ankle: number, fork: number): Leg | undefined {
    const chain = ancestorsOf(skeleton, ankle);
    // An IK rig's foot may hang from controls, which are no leg.
    if (!ankles && knees.length > 0 && !chain.some((joint) => knees.includes(joint))) return undefined;
    const above = chain.slice(1, chain.indexOf(fork));
    const knee = above.find((joint) => knees.includes(joint)) ?? above.find((joint) => isApart(joint, ankle));
    if (knee === undefined) return undefined;
    const higher = above.filter((joint) => joint < knee && isApart(joint, knee));
    const hip = higher.find((joint) => hips.includes(joint)) ?? higher.at(0);
    if (hip === undefined) return undefined;
    const below = children[ankle].filter((joint) => isApart(joint, ankle));
    return { hip, knee, ankle, toe: below.find((joint) => toes.includes(joint)) ?? below.at(0) };
  }

  const found =
    ankles ?? figures.map((figure) => jointsOf('Foot', [figure])).find(({ length }) => length === 2);
  const fork = found ? commonAncestor(skeleton, found[0], found[1]) : -1;
  const [left, right] = fork < 0 || !found ? [] : found.map((ankle) => legOf(ankle, fork));
  return left && right && [left, right];
}

type Foot = Pick<Leg, 'ankle' | 'toe'>;

function feetByRole({ roles }: Humanoid): Foot[] {
  return LIMB_SIDES.flatMap((side) => {
    const foot = roles.get(`${side}Foot`);
    return foot ? [{ ankle: foot.index, toe: roles.get(`${side}Toes`)?.index }] : [];
  });
}

/** The left foot and the right. An IK rig's may hang from its root, and so be part of no leg. */
export function findFeet(clip: SkeletonClip, placement: Placement): Foot[] | undefined {
  return (
    findLegs(clip, placement) ??
    findHumanoids(clip)
      .map(feetByRole)
      .find(({ length }) => length === 2)
  );
}
