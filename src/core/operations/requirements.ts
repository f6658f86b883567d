import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../model/clip';
import { Refusal } from '../model/refusal';

/** `what` starts a sentence: "The frame rate". */
export function requirePositive(value: number, what: string): void {
  if (!(value > 0 && value < Infinity))
    throw new Refusal('operation', t`${what} is ${value}; expected a number above zero.`);
}

export function requireFrames({ frameCount }: SkeletonClip): void {
  if (frameCount === 0) throw new Refusal('operation', t`This clip has no frames.`);
}

/** An AMC's skeleton is in another file and an exponential map's is in none, so repairs try to keep them. */
export function ownsSkeleton({ format }: SkeletonClip): boolean {
  return format !== 'amc' && format !== 'expmap';
}
