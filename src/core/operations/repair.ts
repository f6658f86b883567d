import type { SkeletonClip } from '../model/clip';

/** A changed clip, with what a writer needs to change no more of the text than it must. */
export interface Repaired {
  /** Values that did not change are copied exactly, so comparing them finds the ones that did. */
  readonly clip: SkeletonClip;
  /** Per joint: its index in the input. Absent if the joints are the same. */
  readonly jointSources?: readonly number[];
  /** Per frame: the index of the input frame that it is or was computed from. Absent if the frames are the same. */
  readonly frameSources?: ArrayLike<number>;
  /** What the user should know, such as a rotation that a one-dof bone could not hold. */
  readonly notes?: readonly string[];
}
