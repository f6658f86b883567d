import { t } from '@vscode/l10n';
import { sum } from '../../model/arithmetic';
import { Refusal } from '../../model/refusal';
import { type Comparison, type PlanOptions, type PlacedClip } from './comparison';
import { createDistances, measureFrame } from './measureFrame';
import { createPairReader } from './pairedFrames';
import { planComparison } from './planComparison';

export * from './comparison';

const PROGRESS_FRAMES = 256;

/** The running means of one kind of distance. */
class Tally {
  readonly frameMeans: Float32Array;
  readonly counts: Float64Array;
  private readonly sums: Float64Array;

  constructor(frameCount: number, matchCount: number) {
    this.frameMeans = new Float32Array(frameCount).fill(NaN);
    this.counts = new Float64Array(matchCount);
    this.sums = new Float64Array(matchCount);
  }

  /** Gives the frame's mean. */
  add(frameIndex: number, distances: Float64Array): number {
    let [total, count] = [0, 0];
    for (let match = 0; match < distances.length; match++) {
      if (Number.isNaN(distances[match])) continue;
      this.sums[match] += distances[match];
      this.counts[match]++;
      total += distances[match];
      count++;
    }
    return (this.frameMeans[frameIndex] = total / count);
  }

  get count(): number {
    return sum(this.counts);
  }

  get mean(): number {
    return sum(this.sums) / this.count;
  }

  meanOf(match: number): number {
    return this.sums[match] / this.counts[match];
  }
}

/** Measures B against A, keeping three numbers for each of A's frames. Throws `Refusal`. */
export function compareClips(
  a: PlacedClip,
  b: PlacedClip,
  options: PlanOptions = {},
  onProgress?: (share: number) => void,
): Comparison {
  const plan = planComparison(a, b, options);
  const { matches, firstIndex, frameCount } = plan;
  const read = createPairReader(a.clip, b.clip, matches, plan.alignment, true);
  const distances = createDistances(matches.length);
  const [plain, rootAligned, procrustes] = [0, 1, 2].map(() => new Tally(a.clip.frameCount, matches.length));
  const peaks = matches.map(() => ({ maxError: NaN, worstFrameIndex: -1 }));
  let worstFrame = { frameIndex: -1, error: -1 };

  for (let done = 0; done < frameCount; done++) {
    if (done % PROGRESS_FRAMES === 0) onProgress?.(done / frameCount);
    const frameIndex = firstIndex + done;
    measureFrame(read(frameIndex), plan.rootMatches, distances);
    const error = plain.add(frameIndex, distances.plain);
    rootAligned.add(frameIndex, distances.rootAligned);
    procrustes.add(frameIndex, distances.procrustes);
    if (error > worstFrame.error) worstFrame = { frameIndex, error };
    peaks.forEach((peak, match) => {
      const distance = distances.plain[match];
      if (Number.isNaN(distance) || distance <= peak.maxError) return;
      peak.maxError = distance;
      peak.worstFrameIndex = frameIndex;
    });
  }
  if (plain.count === 0)
    throw new Refusal('compare', t`No matched point has a position in both clips at once.`);

  return {
    ...plan,
    meanError: plain.mean,
    rootAlignedMeanError: rootAligned.mean,
    procrustesMeanError: procrustes.mean,
    joints: matches.map((match, index) => ({
      ...match,
      meanError: plain.meanOf(index),
      rootAlignedMeanError: rootAligned.meanOf(index),
      procrustesMeanError: procrustes.meanOf(index),
      ...peaks[index],
      skippedSamples: frameCount - plain.counts[index],
    })),
    frameErrors: plain.frameMeans,
    rootAlignedFrameErrors: rootAligned.frameMeans,
    procrustesFrameErrors: procrustes.frameMeans,
    worstFrame,
    comparedSamples: plain.count,
    skippedSamples: frameCount * matches.length - plain.count,
  };
}
