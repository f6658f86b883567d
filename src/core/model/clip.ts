import type { ClipBase } from './clipBase';
import type { MarkerTrial } from './markerTrial';
import type { Skeleton } from './skeleton';

export type { ClipBase, Fact, LengthUnit, Overrides, RootView, UpAxis } from './clipBase';

export type MotionValues = Float32Array | Float64Array;

/** Triangles that follow the joints, in the file's units and axes. */
interface SkinMesh {
  readonly name: string;
  /** vertices × 3, in the pose in which the skin was bound. */
  readonly positions: Float32Array;
  /** triangles × 3 vertex indices. */
  readonly triangles: Uint32Array;
  /** Both vertices × 4: joint indices, and their weights. A rigid part has one joint at weight 1. */
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
}

interface Skin {
  readonly meshes: readonly SkinMesh[];
  /** joints × 16: column-major matrices from the bound pose into each joint's own frame. */
  readonly inverseBindMatrices: Float32Array;
}

export interface SkeletonClip extends ClipBase {
  readonly kind: 'skeleton';
  readonly skeleton: Skeleton;
  /** frames × columns, all finite. */
  readonly values: MotionValues;
  /** Parallel to `values`: 1 where the file has no usable value and the previous frame's stands in. */
  readonly held?: Uint8Array;
  /** The file gives the root as steps, from a start whose height and tilt it does not store. */
  readonly hasRootSteps?: boolean;
  /** Per frame, where the file numbers its frames itself; the numbers can skip or repeat. */
  readonly frameNumbers?: ArrayLike<number>;
  /** The character. It is kept off `skeleton`, which is copied to pages and into models. */
  readonly skin?: Skin;
}

/** The two shapes that the viewer, the analyses and the writers know. */
export type Clip = SkeletonClip | MarkerTrial;

/** The number that a user sees for a frame. */
export function frameNumberOf(
  clip: { readonly firstFrame: number; readonly frameNumbers?: ArrayLike<number> },
  frameIndex: number,
): number {
  return clip.frameNumbers?.[frameIndex] ?? clip.firstFrame + frameIndex;
}
