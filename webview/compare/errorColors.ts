import { Vector3 } from 'three';
import type { WireClip } from '../../src/protocol';
import type { Figure } from '../figure/figure';
import type { Viewer } from '../viewer';
import { errorScaleTop } from './errorScale';

const own = new Vector3();
const theirs = new Vector3();

/** As in the numbers, an AMC bone is measured at its near end against a joint. */
function namesDifferentEnds({ figure: a }: WireClip, { figure: b }: WireClip): boolean {
  return a.kind === 'skeleton' && b.kind === 'skeleton' && a.skeleton.namedPoint !== b.skeleton.namedPoint;
}

/** Gives each compared figure the distances of its joints from the reference's, measured on the poses drawn. */
export function followErrors({ store }: Viewer): void {
  const { state } = store;
  const measure = (figure: Figure, reference: Figure): void => {
    const errors = state.showErrors ? state.comparedErrors.get(figure.clip.source) : undefined;
    if (!errors || state.rest) return void (figure.errorShares = undefined);
    const topMetres = errorScaleTop(state, reference.clip) * reference.clip.stage.unit.value.metres;
    const shares = (figure.errorShares ??= new Float32Array(figure.lacking.length)).fill(NaN);
    const atOrigins = namesDifferentEnds(figure.clip, reference.clip);
    for (let i = 0; i < errors.pairs.length; i++) {
      const pair = errors.pairs[i];
      // The pairs can be those of an earlier revision, with more joints.
      if (pair.own >= shares.length || pair.reference >= reference.lacking.length) continue;
      if (atOrigins) {
        own.copy(figure.nodes[pair.own]);
        theirs.copy(reference.nodes[pair.reference]);
      } else {
        figure.scenePositionOf(pair.own, own);
        reference.scenePositionOf(pair.reference, theirs);
      }
      shares[pair.own] = own.sub(figure.shift).distanceTo(theirs) / topMetres;
    }
  };
  store.watch(['figures', 'poseVersion'], () => {
    for (let i = 1; i < state.figures.length; i++) measure(state.figures[i], state.figures[0]);
  });
  store.watch(['showErrors', 'comparedErrors'], () => store.set({ poseVersion: state.poseVersion + 1 }));
}
