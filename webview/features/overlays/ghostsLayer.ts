import { type Color, MeshLambertMaterial, Vector3 } from 'three';
import { BoneSizes } from '../../../src/core/render/scene/boneSizes';
import { HEAD_HEIGHT, placeHead } from '../../../src/core/render/scene/heads';
import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import { markerRadius } from '../../../src/core/render/scene/shapes';
import type { Figure } from '../../figure/figure';
import type { Layer, SceneFrame } from '../../scene/layer';
import { BALL, SHAFT, Solids, solidsLayer } from '../../scene/solids';
import { state } from '../../state/viewerState';
import { markersState } from '../markers/state';
import { PoseProbe } from './poseProbe';
import { framesIn, GHOST_SECONDS, GHOSTS_PER_SIDE } from './state';

/** Ghosts are slimmer than the figure, so that a still limb keeps its own colour. */
const SLIMNESS = 0.7;
const LINK_SLIMNESS = 0.3;
const MAX_LINKS_PER_MARKER = 6;
/** From the nearest ghost to the furthest. */
const MATERIALS = Array.from(
  { length: GHOSTS_PER_SIDE },
  (_, rank) => new MeshLambertMaterial({ transparent: true, opacity: 0.5 / (rank + 1), depthWrite: false }),
);

/** See-through poses around the playhead: grey ones before it and green ones after. */
export function ghostsLayer(figure: Figure): Layer {
  const { clip, bones } = figure;
  const sizes =
    clip.figure.kind === 'skeleton' ? new BoneSizes(figure, clip.figure.skeleton.joints) : undefined;
  const { markers, derived } = markerFacts(clip);
  const measured = markers.filter((index) => !derived[index]);
  const points = measured.length > 0 ? measured : markers;
  const step = Math.min(framesIn(GHOST_SECONDS, figure), Math.floor(figure.frames.reach / GHOSTS_PER_SIDE));
  const probe = new PoseProbe(figure);
  const nodes = figure.nodes.map(() => new Vector3());
  const maxShafts = sizes ? bones.length : nodes.length * MAX_LINKS_PER_MARKER;
  const shafts = MATERIALS.map((material) => new Solids(SHAFT, material, maxShafts * 2));
  const balls = MATERIALS.map((material) => new Solids(BALL, material, nodes.length * 2));

  function addSkeleton({ boneRadii, nodeRadii, heads, inHead }: BoneSizes, rank: number, color: Color): void {
    for (const [bone, { joint, endNode }] of bones.entries()) {
      if (!inHead[endNode])
        shafts[rank].between(nodes[joint], nodes[endNode], boneRadii[bone] * SLIMNESS, color);
    }
    if (bones.length === 0)
      nodes.forEach((node, at) => balls[rank].ball(node, nodeRadii[at] * SLIMNESS, color));
    for (const head of heads) {
      const { radius } = head;
      const [centre, axis] = [new Vector3(), new Vector3()];
      placeHead({ nodes, pose: probe.pose, space: figure.space }, head, centre, axis);
      balls[rank].along(centre, axis, radius * SLIMNESS, radius * SLIMNESS * HEAD_HEIGHT, color);
    }
  }

  function addMarkers(frame: SceneFrame, rank: number, color: Color): void {
    const radius = markerRadius(frame, figure);
    for (const point of points) {
      const node = nodes[point];
      if (!figure.hidden[point] && Number.isFinite(node.lengthSq()))
        balls[rank].ball(node, radius * SLIMNESS, color);
    }
    const { showLinks, trialLinks } = markersState;
    if (!showLinks || !trialLinks || figure !== state.figures[0]) return;
    for (const [one, other] of trialLinks.drawn.slice(0, maxShafts)) {
      if (Math.max(one, other) >= nodes.length || figure.hidden[one] || figure.hidden[other]) continue;
      shafts[rank].between(nodes[one], nodes[other], radius * LINK_SLIMNESS, color);
    }
  }

  return solidsLayer([...shafts, ...balls], {
    update(frame) {
      const { shown, space } = figure;
      const { colors } = frame.palette;
      for (let ghost = -GHOSTS_PER_SIDE; typeof shown === 'number' && ghost <= GHOSTS_PER_SIDE; ghost++) {
        if (ghost === 0 || !probe.seek(shown + ghost * step)) continue;
        for (let node = 0; node < nodes.length; node++)
          probe.node(node, nodes[node]).applyMatrix4(space.fromFile);
        const color = ghost < 0 ? colors.foreground : colors.y;
        if (sizes) addSkeleton(sizes, Math.abs(ghost) - 1, color);
        else addMarkers(frame, Math.abs(ghost) - 1, color);
      }
    },
  });
}
