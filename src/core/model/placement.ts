import type { BatchItem, Fact, LengthUnit, RootView, UpAxis } from './clipBase';
import type { PointSkeleton } from './markerTrial';
import type { Quat, Vec3 } from './skeleton';

export type Side = 'left' | 'right' | 'centre';

/** How to stand a clip on a floor. It serves the view; numbers that are shown or exported ignore it. */
export interface Placement {
  readonly frameRate: Fact<number>;
  readonly unit: Fact<LengthUnit>;
  /** Why the unit that the file states cannot be right, as a sentence for the user. */
  readonly unitDoubt?: string;
  readonly up: Fact<UpAxis>;
  /** The floor's height along `up`, in file units. */
  readonly floor: number;
  /** The figure's usual largest extent in one frame, in file units; above zero. */
  readonly size: number;
  /** A unit vector at right angles to `up`, in file axes: where the figure faces at the start. */
  readonly forward: Vec3;
  /** For a skeleton: the same for its rest pose, which need not stand the way that its motion does. */
  readonly rest?: { readonly up: UpAxis; readonly floor: number; readonly forward: Vec3 };
  /** For a clip that `hasRootSteps`. The rest of the placement describes it as viewed, after `turn`. */
  readonly rootView?: Fact<RootView> & { readonly turn?: Quat };
  /** For a position array. */
  readonly body?: PointSkeleton;
  readonly item?: BatchItem;
  /** Per joint or point. */
  readonly sides: readonly Side[];
  /** Joints that place the figure and are no part of its body, such as a root that stays at the origin. */
  readonly referenceJoints: readonly number[];
  /** The frame to open on: the earliest in which most of the figure is there. */
  readonly openingFrameIndex: number;
  /** Why there is no figure to draw, as a sentence for the user. */
  readonly noFigure?: string;
}
