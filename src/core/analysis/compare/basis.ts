import { t } from '@vscode/l10n';
import type { ComparePlan, Comparison } from './comparison';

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
