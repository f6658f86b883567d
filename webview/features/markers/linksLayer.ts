import type { Link } from '../../../src/core/analysis/links/linkEdits';
import { CLIP_ROLES } from '../../../src/core/render/scene/colors';
import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import { LINK_RADIUS, linkFade, linkRole, markerRadius } from '../../../src/core/render/scene/shapes';
import type { Figure } from '../../figure/figure';
import { derivedLayer } from '../../scene/derivedLayer';
import type { Layer } from '../../scene/layer';
import { LIT, ROD, Solids, solidsLayer } from '../../scene/solids';
import { state } from '../../state/viewerState';
import { markersState } from './state';

/** A rod for each link whose two markers are drawn: in their colour if they share it. */
function rodsLayer(links: readonly Link[]): Layer {
  const rods = new Solids(ROD, LIT, links.length);
  return solidsLayer([rods], {
    update(frame, figure) {
      const { nodes, drawn, colorIndex } = figure;
      const { colors } = frame.palette;
      const radius = LINK_RADIUS * markerRadius(frame, figure);
      const fade = linkFade(frame.palette);
      for (const [one, other] of links) {
        if (!drawn[one] || !drawn[other]) continue;
        const color =
          colors[colorIndex === undefined ? linkRole(figure.clip, one, other) : CLIP_ROLES[colorIndex]];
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
