import { t } from '@vscode/l10n';
import { notScanned, type QualityFinding } from '../core/analysis/quality/finding';
import type { Placement } from '../core/model/placement';
import { type AnalysedClip, analysts } from './analysts';
import { logFailure } from './log';

/** Measured on the storage, which a file that is still being read has in full. */
const MAX_SCANNED_BYTES = 64 * 2 ** 20;

/** Typing pauses for this long before a scan is worth starting. */
const QUIET_MILLISECONDS = 300;

/** A scan costs in proportion to the clip, so a clip of several times this size waits as much longer for typing to end. */
const SHORT_CLIP_BYTES = 4 * 2 ** 20;

/** Scans on a worker, and calls `deliver` unless the signal comes first. A failure is only logged. */
export function scanInBackground(
  content: AnalysedClip,
  placementOf: () => Placement,
  signal: AbortSignal,
  deliver: (findings: readonly QualityFinding[]) => void,
): void {
  if (signal.aborted) return;
  const { clip } = content;
  const byteCount =
    clip.kind === 'skeleton'
      ? clip.values.buffer.byteLength
      : clip.frameCount * clip.points.length * 3 * Float32Array.BYTES_PER_ELEMENT;
  if (byteCount > MAX_SCANNED_BYTES) {
    const message = t`Motion quality was not scanned: the clip is too long for the editor. Run mocap check --quality on it.`;
    return deliver([notScanned(message)]);
  }
  const scan = async (): Promise<void> => {
    try {
      deliver(await analysts.quality.run('findQuality', [content], [placementOf()], signal));
    } catch (error) {
      if (!signal.aborted) logFailure('Checking motion quality', error);
    }
  };
  const timer = setTimeout(() => void scan(), QUIET_MILLISECONDS * Math.max(1, byteCount / SHORT_CLIP_BYTES));
  signal.addEventListener('abort', () => clearTimeout(timer));
}
