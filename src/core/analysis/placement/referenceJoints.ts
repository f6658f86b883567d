import { vec3 } from 'gl-matrix';
import { isTranslation } from '../../model/channels';
import { childrenOf, type Skeleton } from '../../model/skeleton';
import type { BodyPart } from './bodyParts';
import { type Cloud, sizeOf } from './cloud';

/** As shares of the figure's size: no bone stretches this much, and no bone above the hips is this long. */
const STRETCH = 0.1;
const REACH = 0.3;

/** Roots, and joints right below them, whose link to their children is a placement and no bone. */
export function findReferenceJoints(
  skeleton: Skeleton,
  clouds: readonly Cloud[],
  parts: readonly (BodyPart | undefined)[],
): number[] {
  const { joints } = skeleton;
  const children = childrenOf(skeleton);
  // The stem runs from each root down to the first joint that branches or is named for a body part.
  const inStem: boolean[] = [];
  joints.forEach(({ parent }, index) => {
    inStem[index] =
      parent < 0 ||
      (inStem[parent] && children[parent].length === 1 && (!parts[parent] || joints[parent].parent < 0));
  });
  const size = sizeOf(clouds.map((cloud) => cloud.filter((_, index) => !inStem[index])));

  const places = (index: number, child: number): boolean => {
    const spans = clouds.map(({ [index]: from, [child]: to }) => (from && to ? vec3.distance(from, to) : 0));
    const longest = Math.max(...spans);
    const slides = joints[child].channels.some(isTranslation);
    const alone = children[index].length === 1;
    if (slides && (alone || !parts[index]) && longest - Math.min(...spans) > STRETCH * size) return true;
    const isHips = children[child].length > 1 || parts[child] === 'pelvis';
    return !parts[index] && isHips && (alone || slides) && longest > REACH * size;
  };

  const references = new Set<number>();
  for (let index = joints.length - 1; index >= 0; index--) {
    if (!inStem[index] || !(size > 0)) continue;
    if (children[index].some((child) => references.has(child) || places(index, child))) references.add(index);
  }
  return [...references].reverse();
}
