import { Vector3 } from 'three';
import { sum } from '../../../src/core/model/arithmetic';
import type { Figure } from '../../figure/figure';
import { derivedLayer } from '../../scene/derivedLayer';
import { pathColor } from '../../scene/itemColor';
import type { Layer } from '../../scene/layer';
import { LINE, Solids, solidsLayer, UNLIT } from '../../scene/solids';
import { answers } from '../../state/host';

const RADIUS_PIXELS = 1.2;

function pathsLayer(paths: readonly Float32Array[]): Layer {
  const lines = new Solids(LINE, UNLIT, sum(paths.map(({ length }) => length / 3)));
  return solidsLayer([lines], {
    update(frame, figure) {
      const radius = RADIUS_PIXELS * frame.metresPerPixel;
      const color = pathColor(frame, figure);
      for (const path of paths) {
        const [from, to] = [new Vector3().setScalar(NaN), new Vector3()];
        for (let at = 0; at < path.length; at += 3) {
          to.fromArray(path, at).applyMatrix4(figure.space.fromFile).setY(0);
          // Steps too short to see add up until they make a line.
          if (from.distanceTo(to) < radius) continue;
          lines.between(from, to, radius, color);
          from.copy(to);
        }
      }
    },
  });
}

/** Where each body of a clip goes from the first frame to the last, laid on the floor. */
export function rootPathLayer(figure: Figure): Layer {
  let paths: Float32Array[] | undefined;
  return derivedLayer(
    () => figure.shown !== 'rest' && (paths ??= answers.get('rootPaths', undefined, figure.clip)),
    pathsLayer,
  );
}
