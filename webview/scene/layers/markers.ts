import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import { DERIVED_POINT, markerRadius } from '../../../src/core/render/scene/shapes';
import type { Figure } from '../../figure/figure';
import { isSelected, itemColor } from '../itemColor';
import type { Layer, SceneFrame } from '../layer';
import { BALL, LIT, OUTLINE, OUTLINE_PIXELS, Solids, solidsLayer } from '../solids';

export function markerRadiusPixels(frame: SceneFrame, figure: Figure): number {
  return Math.round(markerRadius(frame, figure) / frame.metresPerPixel);
}

/** A ball for each marker that this frame has. */
export function markersLayer(figure: Figure): Layer | undefined {
  if (figure.clip.figure.kind !== 'markers') return undefined;
  const { nodes, drawn } = figure;
  const balls = new Solids(BALL, LIT, nodes.length);
  const rim = new Solids(BALL, OUTLINE, nodes.length);
  const { derived } = markerFacts(figure.clip);
  let radius = NaN;

  return solidsLayer([balls, rim], {
    update(frame) {
      const pixel = frame.metresPerPixel;
      radius = markerRadius(frame, figure);
      for (let index = 0; index < nodes.length; index++) {
        if (!drawn[index]) continue;
        const selected = isSelected(figure, index);
        const color = itemColor(frame, figure, index);
        if (derived[index] && !selected) color.lerp(frame.palette.colors.background, DERIVED_POINT.fade);
        balls.ball(nodes[index], radius * (selected ? 1.4 : derived[index] ? DERIVED_POINT.scale : 1), color);
        if (selected)
          rim.ball(nodes[index], radius * 1.4 + OUTLINE_PIXELS * pixel, frame.palette.colors.foreground);
      }
    },

    pick(picker) {
      nodes.forEach((centre, index) => {
        if (drawn[index]) picker.ball(index, centre, derived[index] ? radius * DERIVED_POINT.scale : radius);
      });
    },

    anchor(index, out) {
      out.copy(nodes[index]);
      return drawn[index] === 1;
    },
  });
}
