import { t } from '@vscode/l10n';
import type { WireClip, WireErrors } from '../../src/protocol';
import type { CompareState } from './compareState';

/** A smaller error is left by rounding, and counts as 0. */
const MIN_ERROR = 5e-5;

/** In metres. Below this, a difference is rounding, and should not fill the scale. */
const MIN_TOP_METRES = 0.001;

const tops = new WeakMap<WireErrors, number>();

function topOf(errors: WireErrors): number {
  const top =
    tops.get(errors) ??
    errors.pairs.reduce((most, { mean }) => Math.max(most, mean ?? 0), errors.worst?.error ?? 0);
  tops.set(errors, top);
  return top;
}

/**
 * The error, in the reference's units, at which the colour scale ends: a round number at or above the worst frame's
 * mean and the worst joint's. All clips share it, so that their colours can be compared.
 */
export function errorScaleTop(
  { compared, comparedErrors }: Readonly<CompareState>,
  { placement }: WireClip,
): number {
  let most = MIN_TOP_METRES / placement.unit.value.metres;
  for (const { id } of compared) {
    const errors = comparedErrors.get(id);
    if (errors) most = Math.max(most, topOf(errors));
  }
  const power = 10 ** Math.floor(Math.log10(most));
  return power * (most <= power ? 1 : most <= 2 * power ? 2 : most <= 5 * power ? 5 : 10);
}

export function unitLabel({ placement: { unit } }: WireClip): string {
  return unit.source === 'assumed' ? t`${unit.value.name}, assumed` : unit.value.name;
}

export function formatError(error: number | null): string {
  if (error === null) return t`none`;
  return error >= 1000
    ? error.toFixed(0)
    : error < MIN_ERROR
      ? '0'
      : error < 0.1
        ? error.toFixed(4)
        : error.toPrecision(3);
}

export function withoutNoise(errors: ArrayLike<number>): Float32Array {
  return Float32Array.from(errors, (error) => (error < MIN_ERROR ? 0 : error));
}
