import { computed } from '@preact/signals-core';
import { linkOf } from '../../../src/core/analysis/links/linkEdits';
import { HEAD_HEIGHT } from '../../../src/core/render/scene/heads';
import { JOINT_SHADE, PointBodySizes } from '../../../src/core/render/scene/shapes';
import type { Figure } from '../../figure/figure';
import { isSelected, itemColor } from '../../scene/itemColor';
import type { Layer } from '../../scene/layer';
import { BALL, LIT, OUTLINE, OUTLINE_PIXELS, SHAFT, Solids, solidsLayer } from '../../scene/solids';
import { state } from '../../state/viewerState';
import { markersState } from './state';

/** A mannequin for points that are joints, built like a skeleton's. */
export function bodyLayer(figure: Figure): Layer | undefined {
  const { nodes, drawn, clip } = figure;
  const { body, sides } = clip.placement;
  if (!body) return undefined;
  const { bones } = body;
  const sizes = new PointBodySizes(figure, body);
  const { boneRadii, nodeRadii, crosses } = sizes;

  const shafts = new Solids(SHAFT, LIT, bones.length + 1);
  const balls = new Solids(BALL, LIT, nodes.length + 1);
  const rims = new Solids(BALL, OUTLINE, nodes.length);
  /** Per bone: whether the user has removed its link. */
  const unlinked = computed(() => {
    const links = figure === state.figures[0] ? markersState.trialLinks : undefined;
    const kept = links && new Set(links.drawn.map((link) => link.join()));
    return bones.map(({ from, to }) => kept && !kept.has(linkOf(from, to).join()));
  });

  return solidsLayer([shafts, balls, rims], {
    update(frame) {
      if (!markersState.showLinks) return;

      const { colors } = frame.palette;
      const bySide = figure.colorIndex === undefined;
      for (const [bone, { from, to }] of bones.entries()) {
        if (unlinked.value[bone] || !drawn[from] || !drawn[to]) continue;
        const color = crosses[bone] && bySide ? colors.centre : itemColor(frame, figure, from);
        shafts.between(nodes[from], nodes[to], boneRadii[bone], color);
      }
      for (let node = 0; node < nodes.length; node++) {
        if (!drawn[node] || nodeRadii[node] === 0) continue;
        const selected = isSelected(figure, node);
        const radius = nodeRadii[node] * (selected ? 1.2 : 1);
        const color = itemColor(frame, figure, node).multiplyScalar(selected ? 1 : JOINT_SHADE);
        balls.ball(nodes[node], radius, color);
        if (selected)
          rims.ball(nodes[node], radius + OUTLINE_PIXELS * frame.metresPerPixel, colors.foreground);
      }
      const head = sizes.head();
      if (head) {
        const { joint, neck, neckRadius, centre, axis, radius } = head;
        const color = sides[joint] === 'centre' || !bySide ? itemColor(frame, figure, joint) : colors.centre;
        shafts.between(neck, centre, neckRadius, color);
        balls.along(centre, axis, radius, radius * HEAD_HEIGHT, color);
      }
    },

    pick(picker) {
      if (!markersState.showLinks) return;
      bones.forEach(({ from, to }, bone) => {
        if (!unlinked.value[bone] && drawn[from] && drawn[to] && !nodes[from].equals(nodes[to]))
          picker.rod(from, nodes[from], nodes[to], boneRadii[bone] * 0.6);
      });
      nodes.forEach((node, index) => drawn[index] && picker.ball(index, node, nodeRadii[index]));
    },
  });
}
