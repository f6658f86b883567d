// The clips that a viewer compares with its own, and their errors.
import type { WireClip } from './clip';

/** How one clip differs from the reference. Lengths are in the reference's units. */
export interface WireErrors {
  /** The mean joint distance as placed, with the roots together, and after the best fit; empty if none can be had. */
  readonly measures: readonly {
    readonly label: string;
    readonly mean: number | null;
    /** A value for each `framesPerValue` frames of the reference: the greatest among them, NaN in gaps. */
    readonly curve: Float32Array;
  }[];
  readonly framesPerValue: number;
  readonly worst?: { readonly frameIndex: number; readonly error: number };
  /** `reference` and `own` are indices of joints or points. */
  readonly pairs: readonly {
    readonly reference: number;
    readonly own: number;
    readonly mean: number | null;
    /** Where a joint is measured: at its origin, or at its first tip. */
    readonly ends?: readonly [reference: 'origin' | 'tip', own: 'origin' | 'tip'];
  }[];
  /** What the means rest on, such as `22 of 25 joints, 400 of 484 frames`. */
  readonly basis?: string;
  readonly onlyInReference: readonly string[];
  readonly onlyInOwn: readonly string[];
  /** Sentences on what was assumed, or why there are no numbers. */
  readonly notes: readonly string[];
  /** For two C3D trials. A side that lacks the parameter has no text. */
  readonly parameters?: readonly {
    readonly name: string;
    readonly reference?: string;
    readonly own?: string;
  }[];
}

/** A clip that is shown with the viewer's own, the reference. */
export interface WireCompared {
  readonly id: string;
  readonly title: string;
  /** From 1, and steady while others come and go. The reference has 0. */
  readonly colorIndex: number;
  /** The reference's time at which this clip starts. */
  readonly offsetSeconds: number;
  /** That of its latest `comparedClip`. Absent until it has been read. */
  readonly revision?: number;
  /** Why the latest reading failed. */
  readonly failure?: string;
  /** A column-major 3×3 rotation into the reference's axes. With it, the clip has the reference's floor. */
  readonly turn?: readonly number[];
  /** Where each of the two figures starts, in its own file's units and axes. */
  readonly starts?: { readonly reference: readonly number[]; readonly own: readonly number[] };
}

/** What a viewer keeps of its comparison, as the host forgets it when the window reloads. */
export interface KeptComparison {
  readonly source: string;
  readonly clips: readonly Pick<WireCompared, 'id' | 'colorIndex' | 'offsetSeconds'>[];
}

export type CompareRequest =
  /** The user asked for the next or previous file, which would leave the comparison. */
  | { readonly kind: 'browse'; readonly step: 1 | -1 }
  | { readonly kind: 'add' }
  | { readonly kind: 'remove'; readonly id: string }
  | { readonly kind: 'clear' }
  | { readonly kind: 'offset'; readonly id: string; readonly seconds: number };

export type CompareToViewer =
  /** Precedes the `comparison` that lists its revision. Its placement has the unit and rate that its errors rest on. */
  | { readonly type: 'comparedClip'; readonly clip: WireClip }
  /** All that is compared with `source`; an empty list ends the comparison. */
  | {
      readonly type: 'comparison';
      readonly source: string;
      readonly clips: readonly WireCompared[];
      /** The user has just added clips. */
      readonly reveal?: boolean;
    }
  /** Follows `comparison`, and each change to either clip. */
  | { readonly type: 'comparedErrors'; readonly id: string; readonly errors: WireErrors };
