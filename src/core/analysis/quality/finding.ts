import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import { type Clip, frameNumberOf } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { Severity } from '../../model/problem';
import type { Placement } from '../../model/placement';

/** Everything that the quality scan reports. docs/library.md explains each. */
export const QUALITY_PROBLEMS = {
  'sudden-pop': 'information',
  'frozen-motion': 'information',
  'inserted-t-pose': 'information',
  'foot-below-floor': 'information',
  'dead-emg': 'information',
  'clipped-emg': 'information',
  'humming-emg': 'information',
  'not-scanned': 'information',
} as const satisfies Record<string, Severity>;

export interface QualityFinding extends FrameSpan {
  readonly code: keyof typeof QUALITY_PROBLEMS;
  readonly severity: Severity;
  readonly message: string;
  /** Absent where the whole figure is meant, and for points. */
  readonly jointIndex?: number;
  /** Where one point alone pops. */
  readonly pointIndex?: number;
  /** A `spike` comes back to its path, and a `cut` does not. `recurring` stands for all of a point's pops. */
  readonly pop?: 'spike' | 'cut' | 'recurring';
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
export function framesText(clip: Clip, { start, end }: FrameSpan): string {
  const [first, last] = [frameNumberOf(clip, start), frameNumberOf(clip, end - 1)];
  if (end - start === 1) return t`frame ${first}`;
  // An AMC's numbers can repeat or go back.
  return last > first ? t`frames ${first}–${last}` : t`${end - start} frames from frame ${first}`;
}

/** A length in file units as centimetres, with "about" where the unit is a guess. */
export function centimetresText({ unit: { value, source } }: Placement, length: number): string {
  const text = `${toDigits(length * value.metres * 100, 2)} cm`;
  return source === 'assumed' ? t`about ${text}` : text;
}

/** Stands for the findings of a scan that did not run. It covers no frame. */
export function notScanned(message: string): QualityFinding {
  return finding('not-scanned', { start: 0, end: 0 }, message);
}
