import type { Clip } from '../../model/clip';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { type Humanoid, type Landmark, LIMB_ROLES, type Role, SPINE_ROLES } from '../../model/humanoid/roles';

export interface RolePair {
  readonly role?: Role;
  readonly a: Landmark;
  readonly b: Landmark;
}

/** The figures of two clips, and their joints that play the same part. */
export interface RoleMatching {
  readonly figuresA: readonly Humanoid[];
  readonly figuresB: readonly Humanoid[];
  readonly pairs: readonly RolePair[];
}

const isSpine = (role: Role): boolean => SPINE_ROLES.some((each) => each === role);

function pairFigures(a: Humanoid, b: Humanoid): RolePair[] {
  // Shape alone can take any two like branches for legs.
  const isSure = ({ foundBy, roles }: Humanoid): boolean =>
    foundBy === 'names' || LIMB_ROLES.every((role) => roles.has(role));
  if (!isSure(a) || !isSure(b) || a.isAnimal !== b.isAnimal) return [];
  const pairs = [...a.roles].flatMap(([role, own]): RolePair[] => {
    const other = b.roles.get(role);
    return other && !isSpine(role) ? [{ role, a: own, b: other }] : [];
  });
  // Spines that are divided differently have no joint in the same place.
  if (a.spine.length !== b.spine.length) return pairs;
  const roleOf = ({ index }: Landmark): Role | undefined =>
    SPINE_ROLES.find((role) => a.roles.get(role)?.index === index);
  return [...pairs, ...a.spine.map((own, at) => ({ role: roleOf(own), a: own, b: b.spine[at] }))];
}

/** Where the clips hold several people, they pair in file order. */
export function matchRoles(clipA: Clip, clipB: Clip): RoleMatching {
  const [figuresA, figuresB] = [clipA, clipB].map((clip) =>
    findHumanoids(clip).filter(({ roles }) => LIMB_ROLES.some((role) => roles.has(role))),
  );
  const pairs = figuresA.slice(0, figuresB.length).flatMap((figure, at) => pairFigures(figure, figuresB[at]));
  return { figuresA, figuresB, pairs };
}
