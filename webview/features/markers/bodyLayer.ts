import { computed } from '@preact/signals-core';
import { Vector3 } from 'three';
import { linkOf } from '../../../src/core/analysis/links/linkEdits';
import type { PointSkeleton } from '../../../src/core/model/markerTrial';
import type { Figure } from '../../figure/figure';
import { HEAD_HEIGHT } from '../../figure/heads';
import { isSelected, itemColor } from '../../scene/itemColor';
import type { Layer } from '../../scene/layer';
import { BALL, LIT, OUTLINE, SHAFT, Solids, solidsLayer } from '../../scene/solids';
import { state } from '../../state/viewerState';
import { markersState } from './state';

/** Radii, as shares of the figure's size. */
const THICKEST = 0.028;
const THINNEST = 0.0125;
const HEAD = 0.056;
const NECK = 0.018;
const OUTLINE_PIXELS = 2;
const JOINT_SHADE = 0.62;

/** Undefined if a joint is not drawn. */
function meanOf({ nodes, drawn }: Figure, joints: readonly number[]): Vector3 | undefined {
  if (!joints.every((joint) => drawn[joint])) return undefined;
  return joints.reduce((sum, joint) => sum.add(nodes[joint]), new Vector3()).divideScalar(joints.length);
}

/** A mannequin for points that are joints, built like a skeleton's. */
export function bodyLayer(figure: Figure): Layer | undefined {
  const { nodes, drawn, sizeMetres, clip } = figure;
  const { body, unit, sides } = clip.placement;
  if (!body) return undefined;
  const { bones, head } = body;
  const radiusOf = ({ reach }: PointSkeleton['bones'][number]): number =>
    sizeMetres *
    Math.max(THINNEST, THICKEST * Math.min(1, (2 * reach * unit.value.metres) / sizeMetres) ** 0.6);
  const boneRadii = bones.map(radiusOf);
  const nodeRadii = new Float32Array(nodes.length);
  bones.forEach(({ from, to }, bone) => {
    nodeRadii[from] = Math.max(nodeRadii[from], boneRadii[bone] * 0.9);
    nodeRadii[to] = Math.max(nodeRadii[to], boneRadii[bone] * 0.78);
  });
  // A bone takes its first joint's colour, as in a skeleton; one across the body takes neither side's.
  const crosses = bones.map(({ from, to }) => sides[from] !== 'centre' && sides[from] !== sides[to]);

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
      const [centre, neck] = head ? [meanOf(figure, head.at), meanOf(figure, head.neck)] : [];
      if (head && centre && neck && !centre.equals(neck)) {
        const radius = HEAD * sizeMetres;
        const axis = centre.clone().sub(neck).normalize();
        if (head.isBase) centre.addScaledVector(axis, radius * 0.7);
        const color =
          sides[head.at[0]] === 'centre' || !bySide ? itemColor(frame, figure, head.at[0]) : colors.centre;
        shafts.between(neck, centre, NECK * sizeMetres, color);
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
