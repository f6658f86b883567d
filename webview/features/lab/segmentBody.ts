import { Vector3 } from 'three';
import { POSE_ORIGIN, POSE_VALUES } from '../../../src/core/analysis/segmentPoses';
import type { Segment } from '../../../src/core/analysis/segmentTree';
import type { WireClip } from '../../../src/protocol';
import type { Figure } from '../../figure/figure';
import type { SceneSpace } from '../../figure/sceneSpace';
import type { Subject } from '../../scene/layer';
import { answers } from '../../state/host';
import { state } from '../../state/viewerState';
import { FrameFeed } from './frameFeed';

/** A trial's segments, posed in scene space at its figure's frame. */
export class SegmentBody implements Subject {
  readonly clip: WireClip;
  readonly space: SceneSpace;
  readonly sizeMetres: number;
  /** The segments' origins. */
  readonly nodes: readonly Vector3[];
  /** Each segment's x, y and z in turn, as unit vectors. */
  readonly axes: readonly Vector3[];
  readonly drawn: Uint8Array;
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

  isFramed(node: number): boolean {
    return this.drawn[node] === 1 && this.segments?.[node].role !== 'lab';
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
    for (let index = 0, framed = 0; index < this.nodes.length; index++) {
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
      if (this.isFramed(index)) this.centre.lerp(origin, 1 / ++framed);
    }
  }
}
