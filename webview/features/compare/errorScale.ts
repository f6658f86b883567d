import { t } from '@vscode/l10n';
import { Vector3 } from 'three';
import type { BoneEnd } from '../../../src/core/analysis/compare/comparison';
import { tipPosition } from '../../../src/core/model/kinematics';
import type { WireClip } from '../../../src/protocol';
import type { Figure } from '../../figure/figure';
import { markPosed, poseCount, state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';
import { compareState } from './state';

/** A smaller error is left by rounding, and counts as 0. */
const MIN_ERROR = 5e-5;

/** In metres. Below this, a difference is rounding, and should not fill the scale. */
const MIN_TOP_METRES = 0.001;

/**
 * The error, in the reference's units, at which the colour scale ends: a round number at or above the worst frame's
 * mean and the worst joint's. All clips share it, so that their colours can be compared.
 */
export function errorScaleTop({ placement }: WireClip): number {
  let most = MIN_TOP_METRES / placement.unit.value.metres;
  for (const { id } of compareState.compared) {
    const errors = compareState.comparedErrors.get(id);
    for (const { mean } of errors?.pairs ?? []) most = Math.max(most, mean ?? 0);
    most = Math.max(most, errors?.worst?.error ?? 0);
  }
  const power = 10 ** Math.floor(Math.log10(most));
  return power * (most <= power ? 1 : most <= 2 * power ? 2 : most <= 5 * power ? 5 : 10);
}

export function unitLabel({ placement: { unit } }: WireClip): string {
  return unit.source === 'assumed' ? t`${unit.value.name}, assumed` : unit.value.name;
}

export function formatError(error: number | null): string {
  if (error === null) return t`none`;
  if (error < MIN_ERROR) return '0';
  if (error < 0.1) return error.toFixed(4);
  return error < 1000 ? error.toPrecision(3) : error.toFixed(0);
}

export function withoutNoise(errors: ArrayLike<number>): Float32Array {
  return Float32Array.from(errors, (error) => (error < MIN_ERROR ? 0 : error));
}

/** The point that the numbers measure, in the scene. */
function placeOf(figure: Figure, index: number, end: BoneEnd | undefined): Vector3 {
  const { pose, clip, nodes, space } = figure;
  const { skeleton } = clip.figure.kind === 'skeleton' ? clip.figure : {};
  if (!skeleton || !pose) return figure.scenePositionOf(index, new Vector3());
  if (end !== 'tip' || skeleton.joints[index].tips.length === 0) return nodes[index].clone();
  return new Vector3(...tipPosition(skeleton, pose, index, 0, new Float64Array(3))).applyMatrix4(
    space.fromFile,
  );
}

/** Gives each compared figure the distances of its joints from the reference's, measured on the poses drawn. */
export function followErrors(): void {
  const measure = (figure: Figure, reference: Figure): void => {
    const errors = compareState.showErrors ? compareState.comparedErrors.get(figure.clip.source) : undefined;
    if (!errors || state.rest) return void (figure.errorShares = undefined);
    const topMetres = errorScaleTop(reference.clip) * reference.clip.placement.unit.value.metres;
    const shares = (figure.errorShares ??= new Float32Array(figure.lacking.length)).fill(NaN);
    for (const pair of errors.pairs) {
      // The pairs can be those of an earlier revision, with more joints.
      if (pair.own >= shares.length || pair.reference >= reference.lacking.length) continue;
      const theirs = placeOf(reference, pair.reference, pair.ends?.[0]);
      const own = placeOf(figure, pair.own, pair.ends?.[1]);
      shares[pair.own] = own.sub(figure.shift).distanceTo(theirs) / topMetres;
    }
  };
  onChange(
    () => [state.figures, poseCount.value],
    () => {
      for (const figure of state.figures.slice(1)) measure(figure, state.figures[0]);
    },
  );
  onChange(() => [compareState.showErrors, compareState.comparedErrors], markPosed);
}
