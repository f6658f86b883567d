import type { Figure } from '../../figure/figure';
import { markerFacts } from '../../figure/markerFacts';
import { isSelected, itemColor } from '../itemColor';
import type { Layer, SceneFrame } from '../layer';
import { BALL, LIT, OUTLINE, Solids, solidsLayer } from '../solids';

/** As a share of the figure's size. */
const RADIUS = 0.0105;
const MIN_RADIUS_PIXELS = 3.25;
const MAX_RADIUS_PIXELS = 9;
const OUTLINE_PIXELS = 2;

/** Joint centres and axis points are small and faint, or they would bury the body. */
const DERIVED_SCALE = 0.42;
const DERIVED_FADE = 0.55;

/** In metres. */
export function markerRadius(frame: SceneFrame, figure: Figure): number {
  const pixel = frame.metresPerPixel;
  return Math.min(Math.max(RADIUS * figure.sizeMetres, MIN_RADIUS_PIXELS * pixel), MAX_RADIUS_PIXELS * pixel);
}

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
  if (figure.colorIndex) balls.mesh.castShadow = false;

  return solidsLayer([balls, rim], {
    update(frame) {
      const pixel = frame.metresPerPixel;
      radius = markerRadius(frame, figure);
      for (let index = 0; index < nodes.length; index++) {
        if (!drawn[index]) continue;
        const selected = isSelected(figure, index);
        const color = itemColor(frame, figure, index);
        if (derived[index] && !selected) color.lerp(frame.palette.colors.background, DERIVED_FADE);
        balls.ball(nodes[index], radius * (selected ? 1.4 : derived[index] ? DERIVED_SCALE : 1), color);
        if (selected)
          rim.ball(nodes[index], radius * 1.4 + OUTLINE_PIXELS * pixel, frame.palette.colors.foreground);
      }
    },

    pick(picker) {
      nodes.forEach((centre, index) => {
        if (drawn[index]) picker.ball(index, centre, derived[index] ? radius * DERIVED_SCALE : radius);
      });
    },

    anchor(index, out) {
      out.copy(nodes[index]);
      return drawn[index] === 1;
    },
  });
}
