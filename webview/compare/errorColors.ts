import { Vector3 } from 'three';
import type { BoneEnd } from '../../src/core/analysis/compare/comparison';
import { tipPosition } from '../../src/core/model/kinematics';
import type { Figure } from '../figure/figure';
import type { Viewer } from '../viewer';
import { errorScaleTop } from './errorScale';

const own = new Vector3();
const theirs = new Vector3();
const tip = new Float64Array(3);

/** The point that the numbers measure, in the scene. */
function placeOf(figure: Figure, index: number, end: BoneEnd | undefined, out: Vector3): Vector3 {
  const { pose, clip, nodes, space } = figure;
  const { skeleton } = clip.figure.kind === 'skeleton' ? clip.figure : {};
  if (!skeleton || !pose) return figure.scenePositionOf(index, out);
  if (end !== 'tip' || skeleton.joints[index].tips.length === 0) return out.copy(nodes[index]);
  return out.fromArray(tipPosition(skeleton, pose, index, 0, tip)).applyMatrix4(space.fromFile);
}

/** Gives each compared figure the distances of its joints from the reference's, measured on the poses drawn. */
export function followErrors({ store }: Viewer): void {
  const { state } = store;
  const measure = (figure: Figure, reference: Figure): void => {
    const errors = state.showErrors ? state.comparedErrors.get(figure.clip.source) : undefined;
    if (!errors || state.rest) return void (figure.errorShares = undefined);
    const topMetres = errorScaleTop(state, reference.clip) * reference.clip.placement.unit.value.metres;
    const shares = (figure.errorShares ??= new Float32Array(figure.lacking.length)).fill(NaN);
    for (let i = 0; i < errors.pairs.length; i++) {
      const pair = errors.pairs[i];
      // The pairs can be those of an earlier revision, with more joints.
      if (pair.own >= shares.length || pair.reference >= reference.lacking.length) continue;
      placeOf(reference, pair.reference, pair.ends?.[0], theirs);
      placeOf(figure, pair.own, pair.ends?.[1], own);
      shares[pair.own] = own.sub(figure.shift).distanceTo(theirs) / topMetres;
    }
  };
  store.watch(['figures', 'poseVersion'], () => {
    for (let i = 1; i < state.figures.length; i++) measure(state.figures[i], state.figures[0]);
  });
  store.watch(['showErrors', 'comparedErrors'], () => store.set({ poseVersion: state.poseVersion + 1 }));
}
