import type { QualityFinding } from '../analysis/quality/finding';
import { scanQuality } from '../analysis/quality/scanQuality';
import type { Clip } from '../model/clip';
import { slicer } from '../model/slices';
import type { Placement } from '../model/placement';

/** Typing goes on for this long before a scan is worth starting. */
const QUIET_MILLISECONDS = 300;

interface Scan {
  readonly placementKey: string;
  readonly steps: ReturnType<typeof scanQuality>;
  findings?: QualityFinding[];
}

/** All who ask about one clip on one placement advance the same scan. */
const scans = new WeakMap<Clip, Scan>();

/**
 * Scans a clip in slices, after a pause in which a newer edit can cancel it. The result is undefined once
 * `isWanted` says no, and the clip is not touched again, as an edit voids it.
 */
export async function scanSliced(
  clip: Clip,
  placementOf: () => Placement,
  isWanted: () => boolean,
  pause: (milliseconds: number) => Promise<unknown>,
): Promise<QualityFinding[] | undefined> {
  await pause(scans.has(clip) ? 0 : QUIET_MILLISECONDS);
  if (!isWanted()) return undefined;
  const placement = placementOf();
  const placementKey = JSON.stringify(placement);
  const known = scans.get(clip);
  const scan: Scan =
    known?.placementKey === placementKey ? known : { placementKey, steps: scanQuality(clip, placement) };
  scans.set(clip, scan);
  const mayContinue = slicer(() => pause(0), isWanted);
  while (await mayContinue()) {
    const step = scan.findings ? undefined : scan.steps.next();
    // A scan that has thrown for another caller is done without a value.
    if (step?.done) scan.findings = (step.value as QualityFinding[] | undefined) ?? [];
    if (scan.findings) return scan.findings;
  }
  return undefined;
}
