import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { centreOf, median, quantile, sum, toDigits } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { Fact, LengthUnit, UpAxis } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { type Humanoid, type Landmark, LIMB_SIDES, type Role } from '../../model/humanoid/roles';
import { LENGTH_UNITS } from '../../model/units';
import { type Cloud, extentsOf, pointsOfPart } from './cloud';
import type { MeasuredFigure } from './figure';

/** The lengths between an adult's joint centres, as shares of their height. */
const BONE_SHARES: readonly (readonly [from: Role, to: Role, share: number])[] = [
  ['hips', 'neck', 0.29],
  ...LIMB_SIDES.flatMap(
    (side) =>
      [
        [`${side}UpperLeg`, `${side}LowerLeg`, 0.245],
        [`${side}LowerLeg`, `${side}Foot`, 0.24],
        [`${side}UpperArm`, `${side}LowerArm`, 0.17],
        [`${side}LowerArm`, `${side}Hand`, 0.15],
      ] as const,
  ),
];

/** By a figure's `parts`, which the clips of a folder share. Finding roles takes longer than all other guesses. */
const namedPeople = new WeakMap<MeasuredFigure['parts'], Humanoid>();

function personOf(clip: Clip, { parts }: MeasuredFigure): Humanoid | undefined {
  const person = namedPeople.get(parts) ?? findHumanoids(clip).find(({ isAnimal }) => !isAnimal);
  const isByNamesAlone =
    person?.foundBy === 'names' && ![...person.roles.values()].some(({ isTip }) => isTip);
  if (isByNamesAlone) namedPeople.set(parts, person);
  return person;
}

/** The height that a person's bones imply, in any pose and with any limbs. NaN for other figures. */
function statureOfBones(clip: Clip, figure: MeasuredFigure): number {
  const { clouds } = figure;
  const person = personOf(clip, figure);
  const joints = clip.kind === 'skeleton' ? clip.skeleton.joints : [];
  // A cloud holds the tips after the joints.
  const placeOf = ({ index, isTip }: Landmark): number =>
    isTip ? joints.length + sum(joints.slice(0, index).map(({ tips }) => tips.length)) : index;
  const bones = BONE_SHARES.flatMap(([from, to, share]) => {
    const [a, b] = [from, to].map((role) => person?.roles.get(role)).map((end) => (end ? placeOf(end) : -1));
    const lengths = clouds.flatMap(({ [a]: start, [b]: end }) =>
      start && end ? [vec3.distance(start, end)] : [],
    );
    return median(lengths) > 0 ? [{ length: median(lengths), share }] : [];
  });
  return sum(bones.map(({ length }) => length)) / sum(bones.map(({ share }) => share));
}

/** The height that the levels of the named points imply. The straightest frames show it; 0 without such names. */
function statureOfLevels({ bodyAxes }: MeasuredFigure): number {
  return quantile(bodyAxes.map(vec3.length), 0.9);
}

/** How tall the figure would stand, in file units; failing that, its size. */
function statureOf(clip: Clip, figure: MeasuredFigure): number {
  return statureOfBones(clip, figure) || statureOfLevels(figure) || figure.size;
}

const PERSON_METRES = 1.7;
/** There are children, but no giants, so too tall counts for more than too short. */
const GIANT_COST = 1.3;
/** The unit that a format suggests is kept while it makes the figure within this factor of a person. */
const PLAUSIBLE_FACTOR = 3;

/** Metres: below any baby that stands, and above any animal. */
const MIN_UPRIGHT_HEIGHT = 0.35;
const MAX_BODY_SIZE = 7;
/** Metres: the hind legs of a mouse or a rat, without its trunk, pass for a person up to this tall. */
const MAX_RODENT_STATURE = 0.12;
/** Metres: nothing that is captured is smaller, or has its points further apart while they move as one. */
const MIN_SIZE = 0.005;
const MAX_SPACING = 3;
/** Fewer points may be one on each of several things. */
const MIN_POINTS = 4;
const SAMPLED_POINTS = 24;
/** The cosine of the most that an upright body leans. */
const UPRIGHT_LEAN = 0.9;
/** The share by which the distance between two points on one body varies. */
const RIGID_VARIATION = 0.2;

/** A rare unit must fit better than a common one by its handicap, a difference of natural logarithms. */
const HANDICAPS: Record<Clip['kind'], readonly (readonly [LengthUnit, number])[]> = {
  skeleton: [
    [LENGTH_UNITS.cm, 0],
    [LENGTH_UNITS.m, 0],
    [LENGTH_UNITS.mm, 0],
    [LENGTH_UNITS.in, 0.2],
    [LENGTH_UNITS.cmu, 0.2],
    [LENGTH_UNITS.dm, 0.3],
    [LENGTH_UNITS.ft, 0.6],
  ],
  markers: [
    [LENGTH_UNITS.mm, 0],
    [LENGTH_UNITS.m, 0.5],
    [LENGTH_UNITS.cm, 1],
  ],
};

/** The stated unit, or else the one that makes the figure about as tall as a person. */
export function guessUnit(clip: Clip, figure: MeasuredFigure): Fact<LengthUnit> {
  if (clip.unit && clip.unit.source !== 'assumed') return clip.unit;
  const choices = HANDICAPS[clip.kind];
  const stature = statureOf(clip, figure);
  if (stature === 0) return clip.unit ?? { value: choices[0][0], source: 'assumed' };
  const misfit = ({ metres }: LengthUnit): number => {
    const excess = Math.log((stature * metres) / PERSON_METRES);
    return Math.max(-excess, GIANT_COST * excess);
  };
  if (clip.unit && misfit(clip.unit.value) < Math.log(PLAUSIBLE_FACTOR)) return clip.unit;
  const costs = choices.map(([unit, handicap]) => misfit(unit) + handicap);
  return { value: choices[costs.indexOf(Math.min(...costs))][0], source: 'assumed' };
}

/** The usual distance from a point to its nearest neighbour, where that stays much the same; else 0. */
function rigidSpacing({ clouds }: MeasuredFigure): number {
  const seen = clouds[0].flatMap((point, index) => (point ? [index] : []));
  if (seen.length < MIN_POINTS) return 0;
  const spacings = spreadIndices(seen.length, SAMPLED_POINTS).map((i) => {
    const apart = (cloud: Cloud, other: number): number => {
      const [from, to] = [cloud[seen[i]], cloud[other]];
      return from && to ? vec3.distance(from, to) : NaN;
    };
    const nearest = seen.reduce((best, other) =>
      (apart(clouds[0], other) || Infinity) < (apart(clouds[0], best) || Infinity) ? other : best,
    );
    const distances = clouds.map((cloud) => apart(cloud, nearest)).filter(Boolean);
    const usual = median(distances);
    return quantile(distances, 0.9) - quantile(distances, 0.1) <= RIGID_VARIATION * usual ? usual : 0;
  });
  return median(spacings);
}

/** Named like a body with two sides, which runs along the up axis, and is taller than it is wide or long. */
function isUpright({ bodyAxes, clouds, matches, parts }: MeasuredFigure, { axis, sign }: UpAxis): boolean {
  const lean = (way: vec3): number => (way[axis] * sign) / vec3.length(way);
  // An animal's trunk can pass for the up axis, but then its legs do not.
  const legs = clouds.flatMap((cloud) => {
    const [hips, ankles] = (['pelvis', 'ankle'] as const).map((part) => pointsOfPart(cloud, parts, part));
    return hips.length > 0 && ankles.length > 0
      ? [vec3.subtract([0, 0, 0], centreOf(hips), centreOf(ankles))]
      : [];
  });
  return (
    matches.some(({ counterpart }) => counterpart >= 0) &&
    median(bodyAxes.map(lean)) > UPRIGHT_LEAN &&
    (legs.length === 0 || median(legs.map(lean)) > UPRIGHT_LEAN) &&
    median(clouds.map(extentsOf).map((box) => box[axis] / Math.max(...box))) === 1
  );
}

/**
 * Why a stated unit cannot be right, as a sentence. A hand, a wand, a mouse and a crowd all differ from a person in
 * size, so size alone rules a unit out just at the extremes.
 */
export function doubtUnit(figure: MeasuredFigure, unit: Fact<LengthUnit>, up: UpAxis): string | undefined {
  if (unit.source !== 'stated' || figure.size === 0) return undefined;
  const { name, metres } = unit.value;
  const [size, stature] = [figure.size * metres, statureOfLevels(figure) * metres];
  const spacing = size > MAX_BODY_SIZE ? rigidSpacing(figure) * metres : 0;
  const isGiant = spacing > MAX_SPACING || (Math.min(size, stature) > MAX_BODY_SIZE && isUpright(figure, up));
  const hasTrunk = figure.parts.some(
    (part, i) => (part === 'head' || part === 'shoulder') && figure.clouds[0][i],
  );
  const isDoll = Math.max(size, stature) < MIN_UPRIGHT_HEIGHT && (hasTrunk || stature > MAX_RODENT_STATURE);
  const isTiny = size < MIN_SIZE || (isDoll && isUpright(figure, up));
  if (!isGiant && !isTiny) return undefined;
  const across = size < 1 ? `${toDigits(size * 1000, 3)} mm` : `${toDigits(size, 3)} m`;
  return t`The stated unit, ${name}, is implausible: it makes the figure ${across} across. Lengths and speeds are wrong until you set the right one.`;
}
