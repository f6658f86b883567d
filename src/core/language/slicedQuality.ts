import type { QualityFinding } from '../analysis/quality/finding';
import { scanQuality } from '../analysis/quality/scanQuality';
import type { SkeletonClip } from '../model/clip';
import type { Stage } from '../model/stage';

/** Typing goes on for this long before a scan is worth starting. */
const QUIET_MILLISECONDS = 300;
/** How long a scan keeps the host before other work gets a turn. */
const SLICE_MILLISECONDS = 8;

interface Scan {
  readonly stageKey: string;
  readonly steps: ReturnType<typeof scanQuality>;
  findings?: QualityFinding[];
}

/** All who ask about one clip on one stage advance the same scan. */
const scans = new WeakMap<SkeletonClip, Scan>();

/**
 * Scans a clip in slices, after a pause in which a newer edit can cancel it. The result is undefined once
 * `isWanted` says no, and the clip is not touched again, as an edit voids it.
 */
export async function scanSliced(
  clip: SkeletonClip,
  stageOf: () => Stage,
  isWanted: () => boolean,
  pause: (milliseconds: number) => Promise<unknown>,
): Promise<QualityFinding[] | undefined> {
  await pause(scans.has(clip) ? 0 : QUIET_MILLISECONDS);
  if (!isWanted()) return undefined;
  const stage = stageOf();
  const stageKey = JSON.stringify(stage);
  const known = scans.get(clip);
  const scan: Scan = known?.stageKey === stageKey ? known : { stageKey, steps: scanQuality(clip, stage) };
  scans.set(clip, scan);
  while (isWanted()) {
    const pauseAt = Date.now() + SLICE_MILLISECONDS;
    while (!scan.findings && Date.now() < pauseAt) {
      const step = scan.steps.next();
      // A scan that has thrown for another caller is done without a value.
      if (step.done) scan.findings = (step.value as QualityFinding[] | undefined) ?? [];
    }
    if (scan.findings) return scan.findings;
    await pause(0);
  }
  return undefined;
}
