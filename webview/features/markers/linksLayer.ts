import { Color, CylinderGeometry, Group } from 'three';
import type { Figure } from '../../figure/figure';
import { markerFacts, roleOf } from '../../figure/markerFacts';
import type { Layer } from '../../scene/layer';
import { markerRadius } from '../../scene/layers/markers';
import { CLIP_ROLES } from '../../scene/palette';
import { LIT, Solids } from '../../scene/solids';
import { state } from '../../state/viewerState';
import { markersState } from './state';

const rod = (sides: number): CylinderGeometry =>
  new CylinderGeometry(1, 1, 1, sides, 1, true).translate(0, 0.5, 0);
const ROD = { fine: rod(10), coarse: rod(4) };
/** As a share of a marker's radius. */
const RADIUS = 0.34;
/** On a dark ground links recede a little, so that the markers stand out. */
const FADE = 0.22;
/** Room for more links than were found, before the mesh is made anew. */
const SPARE_LINKS = 64;

/** A rod for each link whose two markers are drawn: in their colour if they share it. */
export function linksLayer(figure: Figure): Layer | undefined {
  if (figure.clip.figure.kind !== 'markers') return undefined;
  const { nodes, drawn } = figure;
  const { roles, subjects } = markerFacts(figure.clip);
  const centreRoles = subjects.ofPoint.map((subject) => roleOf('centre', subject));
  const { points } = figure.clip.figure;
  const reference = state.figures[0].clip.figure;
  // Links are known for the main trial; a compared one shares them if it has the same points.
  const sharesLinks =
    reference.kind === 'markers' &&
    reference.points.length === points.length &&
    reference.points.every(({ name }, index) => name === points[index].name);
  if (!sharesLinks) return undefined;
  const object = new Group();
  const color = new Color();
  let rods: Solids | undefined;

  return {
    object,
    update(frame) {
      const { showLinks, trialLinks } = markersState;
      object.visible = showLinks && trialLinks !== undefined;
      if (!object.visible || !trialLinks) return;
      const links = trialLinks.drawn;
      if (!rods || rods.mesh.instanceMatrix.count < links.length) {
        rods?.mesh.removeFromParent().dispose();
        rods = new Solids(ROD, LIT, links.length + SPARE_LINKS);
        object.add(rods.mesh);
      }
      const { colors, dark, highContrast } = frame.palette;
      const radius = RADIUS * markerRadius(frame, figure);
      rods.begin();
      for (const [one, other] of links) {
        if (!drawn[one] || !drawn[other]) continue;
        const role = roles[one] === roles[other] ? roles[one] : centreRoles[one];
        color.copy(colors[figure.colorIndex === undefined ? role : CLIP_ROLES[figure.colorIndex]]);
        rods.between(
          nodes[one],
          nodes[other],
          radius,
          color.lerp(colors.background, dark && !highContrast ? FADE : 0),
        );
      }
      rods.end();
    },

    dispose: () => rods?.mesh.dispose(),
  };
}
