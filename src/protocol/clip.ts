// A clip as the viewer gets it: a description first, and then the frames that it asks for.
import type { FrameSpan } from '../core/model/frames';
import type { MarkerTrial, TrialPoint } from '../core/model/markerTrial';
import type { TrialEvent } from '../core/model/clipBase';
import type { Problem } from '../core/model/problem';
import type { Skeleton } from '../core/model/skeleton';
import type { Placement } from '../core/model/placement';
import type { Cure } from '../core/operations/cleanup/cures';
import type { WireCharacter } from './character';

/** A frame is `skeleton.columnCount` values. Channel limits are left out, as they can be infinite. */
export interface WireSkeleton {
  readonly kind: 'skeleton';
  readonly skeleton: Skeleton;
}

/** A frame is x, y, z for each point, NaN in gaps. */
export interface WireMarkers {
  readonly kind: 'markers';
  readonly points: readonly TrialPoint[];
  readonly subjects: MarkerTrial['subjects'];
  /** Sorted by time. `frameIndex` has a fraction and can lie outside the trial; `index` is into the trial's list. */
  readonly events: readonly (TrialEvent & { readonly frameIndex: number; readonly index: number })[];
  /** Per point: the frames in which it is missing. */
  readonly missingFrameCounts: readonly number[];
  /** A skeleton can be fitted to the points. */
  readonly hasKnownBones: boolean;
  readonly counts: { readonly channels: number; readonly plates: number; readonly segments: number };
}

export interface WireProblem extends Pick<Problem, 'severity' | 'code' | 'message'> {
  /** Such as `line 12` or `byte 512`. */
  readonly place: string;
  readonly frameIndex?: number;
}

/** A file, and what its format allows, as the page knows no formats. */
export interface WireFile {
  /** Its URI, to which a restored preview returns. */
  readonly source?: string;
  readonly hasText?: boolean;
  readonly hasSidecar?: boolean;
  readonly hasArrays?: boolean;
}

/** All that the viewer knows of a clip, short of its frames. */
export interface WireClip extends WireFile {
  /** A clip with the same URI replaces its predecessor under the same camera and frame. */
  readonly source: string;
  /** Rises with every change. Messages that name another revision are strays and get dropped. */
  readonly revision: number;
  readonly title: string;
  readonly figure: WireSkeleton | WireMarkers;
  readonly placement: Placement;
  readonly character?: WireCharacter;
  /** For a body model's parameters: the user's model that they pose, if any. One of another gender is assumed too. */
  readonly body?: { readonly model?: string; readonly isAssumed: boolean };
  /** A pair of feet is found, so that it may have a gait. */
  readonly hasFeet?: boolean;
  /** The array and layout, where the user chose them. */
  readonly chosenArray?: string;
  /** The text that the clip was generated from. */
  readonly prompt?: string;
  /** `c3d`, `bvh`… */
  readonly format: string;
  /** Its format has an editor of its own. */
  readonly isEditable?: boolean;
  readonly frameCount: number;
  readonly firstFrame: number;
  /** Seconds at frame index 0, where the file has a clock of its own. */
  readonly startTime?: number;
  /** Present where the file's numbers skip or repeat. */
  readonly frameNumbers?: Float64Array;
  /** Seconds, where a table's rows are unevenly spaced. */
  readonly rowTimes?: Float64Array;
  readonly summary: readonly { readonly label: string; readonly value: string }[];
  readonly problems: readonly WireProblem[];
  /** How many the file has: a long list of `problems` is cut. */
  readonly problemCount?: number;
}

/** A fault in the motion itself, such as a pop. */
export type WireQuality = Pick<Problem, 'severity' | 'code' | 'message'> &
  FrameSpan & { readonly cures: readonly Cure[] };

export interface WireFrames {
  readonly start: number;
  readonly count: number;
  readonly values: Float32Array;
  /** For a skeleton, parallel to `values`: 1 where the previous frame's value stands in. */
  readonly held?: Uint8Array;
}
