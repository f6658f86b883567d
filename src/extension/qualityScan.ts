import * as vscode from 'vscode';
import { notScanned, type QualityFinding } from '../core/analysis/quality/finding';
import { scanSliced } from '../core/language/slicedQuality';
import type { Clip } from '../core/model/clip';
import type { Placement } from '../core/model/placement';
import { logFailure } from './log';

/** Measured on the storage, which a file that is still being read has in full. */
const MAX_SCANNED_BYTES = 64 * 2 ** 20;

/** A scan costs in proportion to the clip, so a clip of several times this size waits as much longer for typing to end. */
const SHORT_CLIP_BYTES = 4 * 2 ** 20;

/** Scans in the background, and calls `deliver` if the result is still wanted. A failure is only logged. */
export function scanInBackground(
  clip: Clip,
  placementOf: () => Placement,
  isWanted: () => boolean,
  deliver: (findings: readonly QualityFinding[]) => void,
): void {
  const byteCount =
    clip.kind === 'skeleton'
      ? clip.values.buffer.byteLength
      : clip.frameCount * clip.points.length * 3 * Float32Array.BYTES_PER_ELEMENT;
  if (byteCount > MAX_SCANNED_BYTES) {
    const message = vscode.l10n.t(
      'Motion quality was not scanned: the clip is too long for the editor. Run mocap check --quality on it.',
    );
    return deliver([notScanned(message)]);
  }
  const patience = Math.max(1, byteCount / SHORT_CLIP_BYTES);
  scanSliced(
    clip,
    placementOf,
    isWanted,
    (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds * patience)),
  )
    .then((findings) => findings && isWanted() && deliver(findings))
    .catch((error: unknown) => logFailure('Checking motion quality', error));
}
