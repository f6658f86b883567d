import { Group, MeshBasicMaterial, Vector3 } from 'three';
import type { Figure } from '../figure/figure';
import type { Layer, SceneFrame } from '../scene/layer';
import { toScreen } from '../scene/projection';
import { BALL, LIT, SHAFT, Solids } from '../scene/solids';
import type { Viewer } from '../viewer';
import { beginText, haloText } from './sceneText';
import { SegmentBody } from './segmentBody';
import { ROD } from './shapes';
import { countsOf, hasSeenMarkers } from './trialCounts';

/** As shares of the figure's size. */
const AXIS_LENGTH = 0.07;
const BONE_RADIUS = 0.012;
const HEAD_RADIUS = 0.042;
const AXIS_PIXELS = 1.1;
const LINE_PIXELS = 13;
const LINE_SHIFTS = [0, -1, 1, -2];
const GAP_PIXELS = 22;
const MAX_LABELS = 100;
const AXIS_ROLES = ['x', 'y', 'z'] as const;
const FLAT = new MeshBasicMaterial();

const at = new Vector3();

/** A line from `at` to the label that is `across` pixels to its side, at height `y`. */
function leader(context: CanvasRenderingContext2D, frame: SceneFrame, across: number, y: number): void {
  context.save();
  context.strokeStyle = frame.palette.css.foreground;
  context.lineWidth = 1;
  context.globalAlpha = 0.45;
  context.beginPath();
  context.moveTo(at.x, at.y);
  context.lineTo(at.x + across, y);
  context.stroke();
  context.restore();
}

/** ROTATION data: each segment's axes, and where there are no markers, the body that the segments make. */
export function segmentsLayer(figure: Figure, viewer: Viewer): Layer | undefined {
  const { state } = viewer.store;
  const count = countsOf(figure.clip).segments;
  if (count === 0 || figure !== state.figures[0]) return undefined;
  const isAlone = !hasSeenMarkers(figure.clip);
  const body = new SegmentBody(figure, viewer, count);
  const rods = new Solids(ROD, FLAT, count * 3);
  const bones = new Solids(SHAFT, LIT, count);
  const joints = new Solids(BALL, LIT, count);
  const solids = [rods, bones, joints];
  /** Left, right and middle of each label placed in this frame. */
  const placed = new Float32Array(MAX_LABELS * 3);
  let widths: number[] | undefined;

  function isTaken(placedCount: number, left: number, right: number, y: number): boolean {
    for (let i = 0; i < placedCount * 3; i += 3) {
      if (left < placed[i + 1] && right > placed[i] && Math.abs(placed[i + 2] - y) < LINE_PIXELS) return true;
    }
    return false;
  }

  return {
    object: new Group().add(rods.mesh, bones.mesh, joints.mesh),
    watches: ['showSegmentAxes', 'labels'],
    standIn() {
      if (!isAlone) return undefined;
      body.catchUp();
      // The light and the shadow travel with the figure's centre, which no marker moves.
      figure.centre.copy(body.centre);
      return body;
    },
    update(frame) {
      if (state.showSegmentAxes) body.catchUp();
      const { segments, nodes, axes, drawn, sizeMetres } = body;
      const { colors } = frame.palette;
      const rodRadius = AXIS_PIXELS * frame.metresPerPixel;
      for (let i = 0; i < solids.length; i++) solids[i].begin();
      for (let index = 0; segments && index < count; index++) {
        if (!drawn[index]) continue;
        const { side, parent, role } = segments[index];
        for (let i = 0; state.showSegmentAxes && i < 3; i++) {
          rods.along(
            nodes[index],
            axes[index * 3 + i],
            rodRadius,
            AXIS_LENGTH * sizeMetres,
            colors[AXIS_ROLES[i]],
          );
        }
        if (!isAlone || role === 'lab') continue;
        joints.ball(nodes[index], (role === 'head' ? HEAD_RADIUS : BONE_RADIUS) * sizeMetres, colors[side]);
        if (parent >= 0 && drawn[parent]) {
          bones.between(nodes[parent], nodes[index], BONE_RADIUS * sizeMetres, colors[segments[parent].side]);
        }
      }
      for (let i = 0; i < solids.length; i++) solids[i].end();
    },
    paint(context, frame) {
      const { segments, nodes, drawn } = body;
      if (!state.labels || !segments || !(isAlone || state.showSegmentAxes)) return;
      beginText(context, frame, 'left');
      widths ??= segments.map(({ name }) => context.measureText(name).width);
      toScreen(at.copy(body.centre), frame);
      const middle = at.x;
      for (let index = 0, placedCount = 0; index < count && placedCount < MAX_LABELS; index++) {
        if (!drawn[index] || !toScreen(at.copy(nodes[index]), frame)) continue;
        const outward = at.x < middle ? -1 : 1;
        // Segments can share an origin, so a name also tries the lines above and below its own.
        for (let line = 0; line < LINE_SHIFTS.length; line++) {
          const left = outward < 0 ? at.x - GAP_PIXELS - widths[index] : at.x + GAP_PIXELS;
          const y = at.y + LINE_SHIFTS[line] * (LINE_PIXELS + 1);
          if (isTaken(placedCount, left, left + widths[index], y)) continue;
          placed[placedCount * 3] = left;
          placed[placedCount * 3 + 1] = left + widths[index];
          placed[placedCount++ * 3 + 2] = y;
          haloText(context, segments[index].name, left, y);
          leader(context, frame, outward * (GAP_PIXELS - 2), y);
          break;
        }
      }
    },
    dispose() {
      for (const { mesh } of solids) mesh.dispose();
    },
  };
}
