import { bodyPartOf } from '../../src/core/analysis/placement/bodyParts';
import { wordsOf } from '../../src/core/model/sides';
import type { WireClip } from '../../src/protocol';
import { itemCountOf, itemNameOf } from '../figure/clipFacts';
import { markerFacts } from '../markers/markerFacts';

const UNNAMED_COUNT = 4;

/** For a hand and for a foot: what a name may say, best first. */
const LIMB_ENDS: readonly (readonly ((name: string) => boolean)[])[] = [
  [says(/^(?:left|right|l|r)?(?:hand|fin$|hm\d)/), says(/^(?:left|right|l|r)?(?:wri|wr[ab]$|[io]wr$)/)],
  [
    says(/^(?:left|right|l|r)?(?:foot|hee|fcc)/),
    (name) => bodyPartOf(name) === 'ankle',
    (name) => bodyPartOf(name) === 'toe',
  ],
];

function says(pattern: RegExp): (name: string) => boolean {
  return (name) => wordsOf(name).some((word) => pattern.test(word));
}

/** Each body's hands and feet. Where no name tells, the ends of the longest chains, or markers spread over the list. */
export function extremitiesOf(clip: WireClip): number[] {
  const { figure, placement, frameCount } = clip;
  const { markers, derived, subjects } = markerFacts(clip);
  const items =
    figure.kind === 'skeleton'
      ? Array.from({ length: itemCountOf(clip) }, (_, index) => index)
      : markers
          .filter((index) => figure.missingFrameCounts[index] < frameCount)
          .sort((a, b) => Number(derived[a]) - Number(derived[b]));

  const found = new Map<string, number>();
  LIMB_ENDS.forEach((tests, limb) => {
    for (const test of tests) {
      for (const index of items) {
        const key = `${subjects.ofPoint[index]} ${placement.sides[index]} ${limb}`;
        if (placement.sides[index] !== 'centre' && !found.has(key) && test(itemNameOf(clip, index)))
          found.set(key, index);
      }
    }
  });
  if (found.size > 0) return [...found.values()];
  if (figure.kind === 'markers')
    return items.filter((_, i) => i % Math.ceil(items.length / UNNAMED_COUNT) === 0);

  const { joints } = figure.skeleton;
  const lengths: number[] = [];
  for (const { parent, offset } of joints)
    lengths.push(parent < 0 ? 0 : lengths[parent] + Math.hypot(...offset));
  const parents = new Set(joints.map(({ parent }) => parent));
  return items
    .filter((index) => !parents.has(index))
    .sort((a, b) => lengths[b] - lengths[a])
    .slice(0, UNNAMED_COUNT);
}
