import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { sum } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { type Humanoid, type Landmark, LIMB_ROLES, type Role, SPINE_ROLES } from '../../model/humanoid/roles';
import { namesOf, readPositions } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import type { BoneEnd, JointMatch, Matching } from './comparison';
import { matchNames, type NameMatching } from './matchNames';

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
function matchRoles(clipA: Clip, clipB: Clip): RoleMatching {
  const [figuresA, figuresB] = [clipA, clipB].map((clip) =>
    findHumanoids(clip).filter(({ roles }) => LIMB_ROLES.some((role) => roles.has(role))),
  );
  const pairs = figuresA.slice(0, figuresB.length).flatMap((figure, at) => pairFigures(figure, figuresB[at]));
  return { figuresA, figuresB, pairs };
}

/** Clips whose names pair to this share are of one skeleton. */
const SAME_SKELETON_SHARE = 0.8;
/** So many matches are no chance, however many other joints or markers the clips have. */
const ENOUGH_MATCHES = 6;
const SHOWN_NAMES = 4;

type Pair = Omit<JointMatch, 'name' | 'nameB'>;

/** Whether one skeleton names the far ends of its bones and the other their origins. */
export function namesDifferentEnds(a: Clip, b: Clip): boolean {
  return a.kind === 'skeleton' && b.kind === 'skeleton' && a.skeleton.namedPoint !== b.skeleton.namedPoint;
}

/** The end of a clip's bones at which a name is measured against the other clip. */
function namedEnd(clip: Clip, other: Clip): BoneEnd {
  return clip.kind === 'skeleton' && !namesDifferentEnds(clip, other) ? clip.skeleton.namedPoint : 'origin';
}

/**
 * Points with an ASF's names lie at the far ends of its bones, or at the near ends if they came by way of a BVH.
 * The distances between them show which.
 */
function endAtPoints(clip: Clip, points: Clip, pairs: ReadonlyMap<number, number>): BoneEnd {
  const end = namedEnd(clip, points);
  if (end === 'origin' || clip.kind !== 'skeleton' || points.frameCount === 0) return end;
  const { joints } = clip.skeleton;
  const positions = readPositions(points, points.frameCount >> 1, 1);
  const at = (index = -1): Float32Array => positions.subarray(index * 3, index * 3 + 3);
  const bones = [...pairs.keys()].filter((joint) => pairs.has(joints[joint].parent));
  const shares = (lengthOf: (joint: number) => number): number[] => {
    const lengths = bones.map(lengthOf);
    const total = sum(lengths);
    return lengths.map((length) => length / total);
  };
  const seen = shares((joint) => vec3.distance(at(pairs.get(joint)), at(pairs.get(joints[joint].parent))));
  const [toOrigins, toTips] = [
    shares((joint) => vec3.length(joints[joint].offset)),
    shares((joint) => vec3.length(joints[joint].tips.at(0) ?? [0, 0, 0])),
  ].map((expected) => sum(expected.map((share, bone) => Math.abs(share - seen[bone]))));
  return toOrigins < toTips / 2 ? 'origin' : 'tip';
}

/** The joint whose name is measured at the landmark. */
function namedAt(clip: Clip, other: Clip, { index, isTip }: Landmark): number {
  if (clip.kind !== 'skeleton' || isTip || namedEnd(clip, other) === 'origin') return index;
  return Math.max(0, clip.skeleton.joints[index].parent);
}

/** Whether each limb joint has the same name in both clips. `LeftShoulder` often has not the same role. */
function namesKeepRoles(
  a: Clip,
  b: Clip,
  { pairs }: NameMatching,
  { figuresA, figuresB }: RoleMatching,
): boolean {
  const keeps = (own: Humanoid, other: Humanoid): boolean =>
    [...LIMB_ROLES, 'head' as const].every((role) => {
      const [from, to] = [own.roles.get(role), other.roles.get(role)];
      if (!from || !to) return true;
      const partner = pairs.get(namedAt(a, b, from));
      return partner === namedAt(b, a, to) || (role === 'head' && partner === undefined);
    });
  return figuresA.some((own) => figuresB.some((other) => keeps(own, other)));
}

/** Whether the names pair like places in two trees. Any two rigs may number their joints `Bone1`, `Bone2`… */
function namesKeepTree(a: Clip, b: Clip, { pairs }: NameMatching): boolean {
  if (a.kind !== 'skeleton' || b.kind !== 'skeleton') return true;
  const [aboveA, aboveB] = [
    { joints: a.skeleton.joints, paired: new Set(pairs.keys()) },
    { joints: b.skeleton.joints, paired: new Set(pairs.values()) },
  ].map(({ joints, paired }) => {
    const above: number[] = [];
    for (const { parent } of joints) above.push(parent < 0 || paired.has(parent) ? parent : above[parent]);
    return above;
  });
  const kept = [...pairs].filter(([own, other]) => (pairs.get(aboveA[own]) ?? -1) === aboveB[other]);
  return kept.length >= SAME_SKELETON_SHARE * pairs.size;
}

/** Names come first where they mean the same in both clips, as they also pair the joints that have no role. */
function choosePairs(
  a: Clip,
  b: Clip,
  names: NameMatching,
): { by: Matching['matchedBy']; pairs: Pair[]; isSure: boolean } {
  const backwards = new Map(Array.from(names.pairs, ([own, other]) => [other, own]));
  const ends = [endAtPoints(a, b, names.pairs), endAtPoints(b, a, backwards)] as const;
  const named = [...names.pairs].map(([own, other]): Pair => ({ a: own, b: other, ends }));
  if (names.isByIndex) return { by: 'index', pairs: named, isSure: true };

  const roles = matchRoles(a, b);
  const figures = [roles.figuresA.at(0), roles.figuresB.at(0)];
  const keepsTree = namesKeepTree(a, b, names);
  const isSameSkeleton =
    keepsTree && named.length >= SAME_SKELETON_SHARE * Math.max(names.a.length, names.b.length);
  const isOtherKind = figures.every(Boolean) && figures[0]?.isAnimal !== figures[1]?.isAnimal;
  if (isOtherKind && !isSameSkeleton)
    throw new Refusal(
      'compare',
      t`One figure stands like a person and the other like an animal, so their joints do not correspond.`,
    );
  const areNamed = figures.every((figure) => figure?.foundBy === 'names');
  const keepsRoles = areNamed && namesKeepRoles(a, b, names, roles);
  const arePoints = a.kind === 'markers' && b.kind === 'markers';
  // Two skeletons with the same names can still name different ends of their bones.
  const isOneRig = isSameSkeleton && !(areNamed && a.kind === 'skeleton' && b.kind === 'skeleton');
  const shareMarkers = arePoints && named.length >= 2 * roles.pairs.length;
  if (roles.pairs.length === 0 || keepsRoles || shareMarkers || isOneRig) {
    return { by: 'name', pairs: keepsTree || keepsRoles ? named : [], isSure: keepsRoles || arePoints };
  }
  const endOf = ({ isTip }: Landmark): BoneEnd => (isTip ? 'tip' : 'origin');
  const pairs = roles.pairs.map((pair): Pair => ({
    a: pair.a.index,
    b: pair.b.index,
    ends: [endOf(pair.a), endOf(pair.b)],
    role: pair.role,
  }));
  return { by: 'role', pairs, isSure: true };
}

/** `isSure` where more than a shared spelling speaks for the matches. */
function areEnough(count: number, sizes: readonly number[], isSure: boolean): boolean {
  const [smaller, larger] = [Math.min(...sizes), Math.max(...sizes)];
  if (count >= ENOUGH_MATCHES) return isSure || count >= smaller / 2;
  return count > 0 && (count === smaller || (count >= smaller / 2 && count >= larger / 4));
}

function listed(names: readonly string[]): string {
  if (names.length === 0) return t`no joints or markers`;
  return `${names.length} (${names.slice(0, SHOWN_NAMES).join(', ')}${names.length > SHOWN_NAMES ? ', …' : ''})`;
}

/** Throws `Refusal` unless the matches are enough to stand for the figures. */
export function matchJoints(clipA: Clip, clipB: Clip): Matching {
  const names = matchNames(clipA, clipB);
  const { by, pairs, isSure } = choosePairs(clipA, clipB, names);
  const [shownA, shownB] = [clipA, clipB].map((clip) =>
    namesOf(clip).map((name, index) => name || `#${index}`),
  );
  const matches = pairs
    .map((pair) => ({ name: shownA[pair.a], nameB: shownB[pair.b], ...pair }))
    .sort((one, other) => one.a - other.a);
  const without = (all: readonly number[], side: 'a' | 'b', shown: readonly string[]): string[] => {
    const taken = new Set(matches.map((match) => match[side]));
    return all.filter((index) => !taken.has(index)).map((index) => shown[index]);
  };
  if (!areEnough(matches.length, [names.a.length, names.b.length], isSure)) {
    const [inA, inB] = [names.a.map((index) => shownA[index]), names.b.map((index) => shownB[index])].map(
      listed,
    );
    throw new Refusal(
      'compare',
      matches.length === 0
        ? t`No joints match by name or by role: A has ${inA} and B has ${inB}.`
        : t`Too few joints match to give a figure: ${listed(matches.map(({ name }) => name))}, where A has ${inA} and B has ${inB}.`,
    );
  }
  return {
    matchedBy: by,
    matches,
    unmatchedA: without(names.a, 'a', shownA),
    unmatchedB: without(names.b, 'b', shownB),
  };
}
