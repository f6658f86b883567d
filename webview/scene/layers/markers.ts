import { Group } from 'three';
import type { Figure } from '../../figure/figure';
import type { Layer } from '../layer';
import { BALL, isSelected, itemColor, LIT, metresPerPixel, OUTLINE, Solids } from '../solids';

/** As a share of the figure's size. */
const RADIUS = 0.0105;
const LEAST_RADIUS_PIXELS = 3.25;
const MOST_RADIUS_PIXELS = 9;
const OUTLINE_PIXELS = 2;

/** A ball for each marker that this frame has. */
export function markersLayer(figure: Figure): Layer | undefined {
  if (figure.clip.figure.kind !== 'markers') return undefined;
  const { nodes, drawn } = figure;
  const balls = new Solids(BALL, LIT, nodes.length);
  const rim = new Solids(BALL, OUTLINE, 1);
  let radius = 0;

  return {
    object: new Group().add(balls.mesh, rim.mesh),

    update(frame) {
      const pixel = metresPerPixel(frame);
      radius = Math.min(
        Math.max(RADIUS * figure.sizeMetres, LEAST_RADIUS_PIXELS * pixel),
        MOST_RADIUS_PIXELS * pixel,
      );
      balls.begin();
      rim.begin();
      for (let index = 0; index < nodes.length; index++) {
        if (!drawn[index]) continue;
        const selected = isSelected(frame, figure, index);
        balls.ball(nodes[index], selected ? radius * 1.4 : radius, itemColor(frame, figure, index));
        if (selected)
          rim.ball(nodes[index], radius * 1.4 + OUTLINE_PIXELS * pixel, frame.palette.colors.foreground);
      }
      balls.end();
      rim.end();
    },

    pick(picker) {
      nodes.forEach((centre, index) => {
        if (drawn[index]) picker.ball(index, centre, radius);
      });
    },

    anchor(index, out) {
      out.copy(nodes[index]);
      return drawn[index] === 1;
    },

    dispose() {
      balls.mesh.dispose();
      rim.mesh.dispose();
    },
  };
}
