import { t } from '@vscode/l10n';
import { frameNumberOf, type SkeletonClip } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { Severity } from '../../model/problem';

/** Everything that the quality scan reports. docs/quality.md explains each. */
export const QUALITY_PROBLEMS = {
  'sudden-pop': 'information',
  'frozen-motion': 'information',
  'inserted-t-pose': 'information',
  'foot-below-floor': 'information',
} as const satisfies Record<string, Severity>;

export interface QualityFinding extends FrameSpan {
  readonly code: keyof typeof QUALITY_PROBLEMS;
  readonly severity: Severity;
  readonly message: string;
  /** Absent where the whole figure is meant. */
  readonly jointIndex?: number;
}

export function finding(
  code: QualityFinding['code'],
  { start, end }: FrameSpan,
  message: string,
  jointIndex?: number,
): QualityFinding {
  return { code, severity: QUALITY_PROBLEMS[code], message, start, end, jointIndex };
}

/** `frame 7` or `frames 7–12`, by the file's numbers. */
export function framesText(clip: SkeletonClip, { start, end }: FrameSpan): string {
  const [first, last] = [frameNumberOf(clip, start), frameNumberOf(clip, end - 1)];
  if (end - start === 1) return t`frame ${first}`;
  // An AMC's numbers can repeat or go back.
  return last > first ? t`frames ${first}–${last}` : t`${end - start} frames from frame ${first}`;
}
