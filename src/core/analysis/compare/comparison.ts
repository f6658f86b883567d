import { t } from '@vscode/l10n';
import type { Clip } from '../../model/clip';
import type { Role } from '../../model/humanoid/roles';
import type { Placement } from '../../model/placement';

export interface PlacedClip {
  readonly clip: Clip;
  readonly placement: Placement;
}

export interface CompareOptions {
  /** How much later than A's first frame B's first frame plays. */
  readonly offsetSeconds?: number;
  /** What B's lengths are multiplied by, in place of what the units give. */
  readonly scale?: number;
}

export interface PlanOptions extends CompareOptions {
  /** In place of `offsetSeconds`, in A's frames, which stay as they are if A's guessed rate gives way. */
  readonly offsetFrames?: number;
}

/** Of a skeleton's joint. A point is its own origin. */
export type BoneEnd = 'origin' | 'tip';

export interface JointMatch {
  /** As A spells it. */
  readonly name: string;
  readonly nameB: string;
  /** Indices into `namesOf` each clip. */
  readonly a: number;
  readonly b: number;
  readonly ends: readonly [a: BoneEnd, b: BoneEnd];
  /** Where the clips are matched by role. */
  readonly role?: Role;
}

export interface Matching {
  readonly matchedBy: 'name' | 'role' | 'index';
  /** In A's order. */
  readonly matches: readonly JointMatch[];
  readonly unmatchedA: readonly string[];
  readonly unmatchedB: readonly string[];
}

export const SAME_AXES: readonly number[] = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** What brings B to A's time, unit and axes. */
export interface Alignment {
  /** The rates in use: one that is a guess may have given way to the other clip's. */
  readonly frameRateA: number;
  readonly frameRateB: number;
  readonly offsetSeconds: number;
  readonly scale: number;
  /** A column-major 3×3 rotation from B's axes to A's, where they differ. */
  readonly turn?: readonly number[];
}

/** All that is settled before the frames are measured. Plain data. */
export interface ComparePlan extends Matching {
  readonly alignment: Alignment;
  /** A's frames that fall within B. */
  readonly firstIndex: number;
  readonly frameCount: number;
  /** Indices into `matches`: the root is their centre. */
  readonly rootMatches: readonly number[];
  /** Sentences on what was reconciled, and on guesses that were set aside. */
  readonly notes: readonly string[];
}

/** Distances in A's units; NaN where nothing could be measured. */
export interface MeanErrors {
  readonly meanError: number;
  readonly rootAlignedMeanError: number;
  readonly procrustesMeanError: number;
}

export interface JointErrors extends JointMatch, MeanErrors {
  readonly maxError: number;
  /** A's frame index, or -1. */
  readonly worstFrameIndex: number;
  /** Frames left out because either clip has a gap. */
  readonly skippedSamples: number;
}

export interface Comparison extends ComparePlan, MeanErrors {
  /** The mean distance between the two clips' accelerations, in A's units a second squared; NaN without three frames in a row. */
  readonly accelerationError: number;
  readonly accelerationSamples: number;
  /** Parallel to `matches`. */
  readonly joints: readonly JointErrors[];
  /** Means over the joints, for each of A's frames; NaN outside the overlap and where all are in gaps. */
  readonly frameErrors: Float32Array;
  readonly rootAlignedFrameErrors: Float32Array;
  readonly procrustesFrameErrors: Float32Array;
  /** A's earliest frame with the largest mean. */
  readonly worstFrame: { readonly frameIndex: number; readonly error: number };
  /** A sample is one match in one frame. */
  readonly comparedSamples: number;
  readonly skippedSamples: number;
}

/** How much of each clip the figures rest on. */
export interface Basis {
  readonly joints: number;
  readonly jointsA: number;
  readonly jointsB: number;
  /** A's frames in which any joint was measured. */
  readonly frames: number;
  readonly framesA: number;
}

/** A joint or a frame that is all gaps does not count as used. */
export function basisOf({ joints, unmatchedA, unmatchedB, frameErrors }: Comparison): Basis {
  const countOf = (side: 'a' | 'b', unmatched: ComparePlan['unmatchedA']): number =>
    Math.max(joints.length, new Set(joints.map((joint) => joint[side])).size + unmatched.length);
  return {
    joints: joints.filter(({ meanError }) => !Number.isNaN(meanError)).length,
    jointsA: countOf('a', unmatchedA),
    jointsB: countOf('b', unmatchedB),
    frames: frameErrors.reduce((count, error) => count + Number(!Number.isNaN(error)), 0),
    framesA: frameErrors.length,
  };
}

export function basisText({ joints, jointsA, frames, framesA }: Basis): string {
  return t`${joints} of ${jointsA} joints, ${frames} of ${framesA} frames`;
}
