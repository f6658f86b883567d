import type { NumberStyle } from '../../text/numberStyle';
import { median } from '../../../model/arithmetic';
import type { SkeletonClip } from '../../../model/clip';
import { spreadIndices } from '../../../model/frames';
import type { RewriteJob } from '../../text/patch/rewriteJob';

/** Digits of a typical bone's length that are enough, whatever the file had. */
const ENOUGH_DIGITS = 6;
const MAX_DECIMALS = 40;
const SAMPLED_FRAMES = 32;

function farthestPosition({ skeleton, values, frameCount }: SkeletonClip): number {
  let farthest = 0;
  for (const frameIndex of spreadIndices(frameCount, SAMPLED_FRAMES)) {
    for (const { channels, firstColumn } of skeleton.joints) {
      channels.forEach(({ kind }, i) => {
        const value = values[frameIndex * skeleton.columnCount + firstColumn + i];
        if (kind === 'translation') farthest = Math.max(farthest, Math.abs(value));
      });
    }
  }
  return farthest;
}

/** Gives the style for lengths: the file's own, with the decimals that a scale-down would push out of it. */
export function createLengthStyler({
  model,
  clip,
  jointSources,
}: RewriteJob): (style: NumberStyle) => NumberStyle {
  const bones = clip.skeleton.joints
    .flatMap(({ offset, tips, parent }, index) => {
      const source = model.clip.skeleton.joints[jointSources[index]];
      const ends = tips.slice(0, source.tips.length).map((tip, i) => [source.tips[i], tip]);
      return parent < 0 ? ends : [[source.offset, offset], ...ends];
    })
    .map((pair) => pair.map(([x, y, z]) => Math.hypot(x, y, z)));
  const sized = bones.filter(([before, after]) => before > 0 && after > 0);
  const lengths = sized.length > 0 ? sized : [[farthestPosition(model.clip), farthestPosition(clip)]];
  const lost = Math.ceil(median(lengths.map(([before, after]) => Math.log10(before / after))) - 1e-3);
  const enough = ENOUGH_DIGITS - 1 - Math.floor(Math.log10(median(lengths.map(([, after]) => after))));
  return (style) => {
    if (style.exponent || !(lost > 0 && lost < Infinity)) return style;
    return {
      ...style,
      decimals: Math.max(style.decimals, Math.min(style.decimals + lost, enough, MAX_DECIMALS)),
    };
  };
}
