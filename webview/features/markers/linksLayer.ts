import { CylinderGeometry } from 'three';
import type { Link } from '../../../src/core/analysis/links/linkEdits';
import type { Figure } from '../../figure/figure';
import { markerFacts, roleOf } from '../../figure/markerFacts';
import { derivedLayer } from '../../scene/derivedLayer';
import type { Layer } from '../../scene/layer';
import { markerRadius } from '../../scene/layers/markers';
import { CLIP_ROLES } from '../../scene/palette';
import { LIT, Solids, solidsLayer } from '../../scene/solids';
import { state } from '../../state/viewerState';
import { markersState } from './state';

const rod = (sides: number): CylinderGeometry =>
  new CylinderGeometry(1, 1, 1, sides, 1, true).translate(0, 0.5, 0);
const ROD = { fine: rod(10), coarse: rod(4) };
/** As a share of a marker's radius. */
const RADIUS = 0.34;
/** On a dark ground links recede a little, so that the markers stand out. */
const FADE = 0.22;

/** A rod for each link whose two markers are drawn: in their colour if they share it. */
function rodsLayer(links: readonly Link[]): Layer {
  const rods = new Solids(ROD, LIT, links.length);
  return solidsLayer([rods], {
    update(frame, figure) {
      const { nodes, drawn, colorIndex } = figure;
      const { roles, subjects } = markerFacts(figure.clip);
      const { colors, dark, highContrast } = frame.palette;
      const radius = RADIUS * markerRadius(frame, figure);
      const fade = dark && !highContrast ? FADE : 0;
      for (const [one, other] of links) {
        if (!drawn[one] || !drawn[other]) continue;
        const role = roles[one] === roles[other] ? roles[one] : roleOf('centre', subjects.ofPoint[one]);
        const color = colors[colorIndex === undefined ? role : CLIP_ROLES[colorIndex]];
        rods.between(nodes[one], nodes[other], radius, color.clone().lerp(colors.background, fade));
      }
    },
  });
}

/** Links are known for the main trial; a compared one shares them if it has the same points. */
export function linksLayer(figure: Figure): Layer | undefined {
  const [own, main] = [figure, state.figures[0]].map(({ clip }) => markerFacts(clip).keys.join('\0'));
  if (figure.clip.figure.kind !== 'markers' || own !== main) return undefined;
  return derivedLayer(() => markersState.showLinks && markersState.trialLinks?.drawn, rodsLayer);
}
