import { vec3 } from 'gl-matrix';
import { median, quantile, sum } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { type Humanoid, type Landmark, LIMB_SIDES, type Role } from '../../model/humanoid/roles';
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
export function statureOfLevels({ bodyAxes }: MeasuredFigure): number {
  return quantile(bodyAxes.map(vec3.length), 0.9);
}

/** How tall the figure would stand, in file units; failing that, its size. */
export function statureOf(clip: Clip, figure: MeasuredFigure): number {
  return statureOfBones(clip, figure) || statureOfLevels(figure) || figure.size;
}
