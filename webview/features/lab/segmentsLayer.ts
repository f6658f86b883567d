import { Vector3 } from 'three';
import { POSE_ORIGIN, POSE_VALUES } from '../../../src/core/analysis/segmentPoses';
import type { Segment } from '../../../src/core/analysis/segmentTree';
import { LabelGrid } from '../../../src/core/render/scene/labelGrid';
import type { SceneSpace } from '../../../src/core/render/scene/sceneSpace';
import type { WireClip } from '../../../src/protocol';
import { countsOf, hasSeenMarkers } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { beginText, type Layer, type Subject, toScreen } from '../../scene/layer';
import { paintLabel } from '../../scene/layers/labels';
import { AXIS_ROLES } from '../../scene/palette';
import { BALL, LIT, ROD, SHAFT, Solids, solidsLayer, UNLIT } from '../../scene/solids';
import { answers } from '../../state/host';
import { state } from '../../state/viewerState';
import { FrameFeed } from './frameFeed';
import { labState } from './state';

/** A trial's segments, posed in scene space at its figure's frame. */
class SegmentBody implements Subject {
  readonly clip: WireClip;
  readonly space: SceneSpace;
  readonly sizeMetres: number;
  /** The segments' origins. */
  readonly nodes: readonly Vector3[];
  /** Each segment's x, y and z in turn, as unit vectors. */
  readonly axes: readonly Vector3[];
  readonly drawn: Uint8Array;
  readonly framed: Vector3[] = [];
  readonly centre = new Vector3();
  /** Absent until the host has answered. */
  segments?: readonly Segment[];
  shown?: number;
  private readonly feed: FrameFeed;

  constructor(
    private readonly figure: Figure,
    count: number,
  ) {
    ({ clip: this.clip, space: this.space, sizeMetres: this.sizeMetres } = figure);
    this.nodes = Array.from({ length: count }, () => new Vector3());
    this.axes = Array.from({ length: count * 3 }, () => new Vector3());
    this.drawn = new Uint8Array(count);
    this.feed = new FrameFeed(this.clip, count * POSE_VALUES, (span) => answers.get('segmentPoses', span));
  }

  /** Keeps the last pose where the frame has not arrived. */
  catchUp(): void {
    const { shown } = this.figure;
    if (typeof shown !== 'number' || shown === this.shown) return;
    this.segments ??= answers.get('segmentTree', undefined);
    const start = this.feed.seek(shown, state.speed);
    const { values } = this.feed;
    if (!values || !this.segments) return;
    this.shown = shown;
    this.framed.length = 0;
    for (let index = 0; index < this.nodes.length; index++) {
      const from = start + index * POSE_VALUES;
      const origin = this.nodes[index]
        .fromArray(values, from + POSE_ORIGIN)
        .applyMatrix4(this.space.fromFile);
      let sum = origin.lengthSq();
      for (let i = 0; i < 3; i++) {
        const axis = this.axes[index * 3 + i].fromArray(values, from + i * 3);
        sum += axis.transformDirection(this.space.fromFile).lengthSq();
      }
      this.drawn[index] = Number.isFinite(sum) ? 1 : 0;
      if (this.drawn[index] && this.segments[index].role !== 'lab')
        this.centre.lerp(origin, 1 / this.framed.push(origin));
    }
  }
}

/** As shares of the figure's size. */
const AXIS_LENGTH = 0.07;
const BONE_RADIUS = 0.012;
const HEAD_RADIUS = 0.042;
const AXIS_PIXELS = 1.1;
/** Keeps a name clear of its axes. */
const LABEL_GAP_PIXELS = 12;

/** ROTATION data: each segment's axes, and where there are no markers, the body that the segments make. */
export function segmentsLayer(figure: Figure): Layer | undefined {
  const count = countsOf(figure.clip).segments;
  if (count === 0 || figure !== state.figures[0]) return undefined;
  const isAlone = !hasSeenMarkers(figure.clip);
  const body = new SegmentBody(figure, count);
  const rods = new Solids(ROD, UNLIT, count * 3);
  const bones = new Solids(SHAFT, LIT, count);
  const joints = new Solids(BALL, LIT, count);

  const grid = new LabelGrid();
  const at = new Vector3();

  return solidsLayer([rods, bones, joints], {
    standIn() {
      if (!isAlone) return undefined;
      body.catchUp();
      // The light and the shadow travel with the figure's centre, which no marker moves.
      figure.centre.copy(body.centre);
      return body;
    },
    update(frame) {
      if (labState.showSegmentAxes) body.catchUp();
      const { segments, nodes, axes, drawn, sizeMetres } = body;
      const { colors } = frame.palette;
      const rodRadius = AXIS_PIXELS * frame.metresPerPixel;
      for (let index = 0; segments && index < count; index++) {
        if (!drawn[index]) continue;
        const { side, parent, role } = segments[index];
        for (let i = 0; labState.showSegmentAxes && i < 3; i++) {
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
    },
    paint(context, frame) {
      const { segments, nodes, drawn } = body;
      if (!state.labels || !segments || !(isAlone || labState.showSegmentAxes)) return;
      beginText(context, frame, 'left');
      grid.clear(frame.width, frame.height);
      segments.forEach(({ name: text }, index) => {
        if (!drawn[index] || !toScreen(at.copy(nodes[index]), frame)) return;
        const label = { text, width: context.measureText(text).width, radius: LABEL_GAP_PIXELS };
        paintLabel(context, frame, grid, at.round(), label);
      });
    },
  });
}
