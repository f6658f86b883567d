import { Group, Vector3 } from 'three';
import type { Figure } from '../../figure/figure';
import { pathColor } from '../../scene/itemColor';
import type { Layer } from '../../scene/layer';
import { INK, LINE, Solids } from '../../scene/solids';
import { answers } from '../../state/host';

const RADIUS_PIXELS = 1.2;

const from = new Vector3();
const to = new Vector3();

/** Where each body of a clip goes from the first frame to the last, laid on the floor. */
export function rootPathLayer(figure: Figure): Layer {
  const object = new Group();
  let paths: readonly Float32Array[] | undefined;
  let lines: Solids | undefined;

  return {
    object,
    update(frame) {
      paths ??= answers.get('rootPaths', undefined, figure.clip);
      if (!paths?.length) return;
      if (!lines) {
        lines = new Solids(
          LINE,
          INK,
          paths.reduce((count, { length }) => count + length / 3, 0),
        );
        object.add(lines.mesh);
      }
      const radius = RADIUS_PIXELS * frame.metresPerPixel;
      const color = pathColor(frame, figure);
      lines.begin();
      for (let body = 0; figure.shown !== 'rest' && body < paths.length; body++) {
        from.setScalar(NaN);
        for (let at = 0; at < paths[body].length; at += 3) {
          to.fromArray(paths[body], at).applyMatrix4(figure.space.fromFile).setY(0);
          // Steps too short to see add up until they make a line.
          if (from.distanceTo(to) < radius) continue;
          lines.between(from, to, radius, color);
          from.copy(to);
        }
      }
      lines.end();
    },
    dispose: () => lines?.mesh.dispose(),
  };
}
