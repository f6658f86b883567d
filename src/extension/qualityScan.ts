import type { QualityFinding } from '../core/analysis/quality/finding';
import { scanSliced } from '../core/language/slicedQuality';
import type { SkeletonClip } from '../core/model/clip';
import type { Stage } from '../core/model/stage';
import { logFailure } from './log';

/** Measured on the storage, which a file that is still being read has in full. */
const MOST_SCANNED_BYTES = 64 * 2 ** 20;

/** Scans in the background, and calls `deliver` if the result is still wanted. A failure is only logged. */
export function scanInBackground(
  clip: SkeletonClip,
  stageOf: () => Stage,
  isWanted: () => boolean,
  deliver: (findings: readonly QualityFinding[]) => void,
): void {
  if (clip.values.buffer.byteLength > MOST_SCANNED_BYTES) return;
  scanSliced(
    clip,
    stageOf,
    isWanted,
    (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds)),
  )
    .then((findings) => findings && isWanted() && deliver(findings))
    .catch((error: unknown) => logFailure('Checking motion quality', error));
}
