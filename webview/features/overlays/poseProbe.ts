import type { Vector3 } from 'three';
import { localName } from '../../../src/core/analysis/compare/matchNames';
import {
  createPose,
  namedPosition,
  type Pose,
  solvePose,
  tipPosition,
} from '../../../src/core/model/kinematics';
import type { Skeleton } from '../../../src/core/model/skeleton';
import { itemCountOf, itemNameOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { selectedItems, state } from '../../state/viewerState';

const point = new Float64Array(3);

/** A figure at another frame than the one that it shows, in file space. */
export class PoseProbe {
  readonly pose?: Pose;
  private readonly skeleton?: Skeleton;
  private readonly values: Float64Array;
  private readonly held: Uint8Array;
  /** For each node past the joints: its joint, and which of that joint's tips it is. */
  private readonly tips: readonly { readonly joint: number; readonly tip: number }[];

  constructor(private readonly figure: Figure) {
    const { figure: wire } = figure.clip;
    this.skeleton = wire.kind === 'skeleton' ? wire.skeleton : undefined;
    this.pose = this.skeleton && createPose(this.skeleton);
    this.values = new Float64Array(figure.values.length);
    this.held = new Uint8Array(figure.values.length);
    this.tips =
      this.skeleton?.joints.flatMap(({ tips }, joint) => tips.map((_, tip) => ({ joint, tip }))) ?? [];
  }

  /** False if the clip has no such frame, or it has not arrived. */
  seek(frameIndex: number): boolean {
    const { clip, frames } = this.figure;
    if (frameIndex < 0 || frameIndex >= clip.frameCount) return false;
    if (!frames.peek(frameIndex, this.values, this.held)) return false;
    if (this.skeleton && this.pose) solvePose(this.skeleton, this.values, 0, this.pose);
    return true;
  }

  /** One of `Figure.nodes`; NaN for a marker in a gap. */
  node(node: number, out: Vector3): Vector3 {
    const { skeleton, pose } = this;
    if (!skeleton || !pose) return out.fromArray(this.values, node * 3);
    if (node < skeleton.joints.length) return out.fromArray(pose.origins[node]);
    const { joint, tip } = this.tips[node - skeleton.joints.length];
    return out.fromArray(tipPosition(skeleton, pose, joint, tip, point));
  }

  /** The point that a joint's or marker's name stands for, as the plots have it. */
  item(index: number, out: Vector3): Vector3 {
    const { skeleton, pose } = this;
    return skeleton && pose
      ? out.fromArray(namedPosition(skeleton, pose, index, point))
      : this.node(index, out);
  }
}

/** The selection as one figure's indices: the main figure's own, or its namesakes in another. Absent while empty. */
export function selectionIn({ clip }: Figure): readonly number[] | undefined {
  const main = state.figures[0].clip;
  const picked = selectedItems();
  const keyOf = (of: typeof clip, index: number): string => localName(itemNameOf(of, index)).toLowerCase();
  const names = new Set(picked.map((index) => keyOf(main, index)));
  const own =
    clip === main
      ? picked
      : [...Array(itemCountOf(clip)).keys()].filter((index) => names.has(keyOf(clip, index)));
  const placed = own.filter(
    (index) => clip.figure.kind === 'skeleton' || clip.figure.points[index].kind === 'marker',
  );
  return picked.length > 0 ? placed : undefined;
}
