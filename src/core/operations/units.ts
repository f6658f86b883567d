import { t } from '@vscode/l10n';
import { placeClip } from '../analysis/placement/placeClip';
import type { LengthUnit, Overrides, SkeletonClip } from '../model/clip';
import type { Repaired } from './repair';
import { scale } from './scale';

/** The same figure in another unit, from the one in `overrides` or else the one that placement finds. */
export function changeUnits(clip: SkeletonClip, to: LengthUnit, overrides: Overrides = {}): Repaired {
  const { value: from, source } = placeClip(clip, overrides).unit;
  return {
    clip: { ...scale(clip, from.metres / to.metres).clip, unit: { value: to, source: 'user' } },
    notes: source === 'assumed' ? [t`The file's unit is assumed to be ${from.name}.`] : [],
  };
}
