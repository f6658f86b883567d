import { t } from '@vscode/l10n';
import { sum } from '../../model/arithmetic';
import { byRow, evenView, type RowMap } from '../../model/evenSteps';
import { Refusal } from '../../model/refusal';
import { applyFit, fitRigid } from '../../signal/rigidFit';
import type { Comparison, PlacedClip, PlanOptions } from './comparison';
import { createPairReader, isInBoth, type PairedFrame, withoutGaps } from './pairedFrames';
import { planComparison } from './planComparison';

/** A fit with scale lays any two points exactly on any other two. */
const MIN_FITTED_POINTS = 3;

/** A distance for each match, NaN where there is none. */
export interface FrameDistances {
  readonly plain: Float64Array;
  readonly rootAligned: Float64Array;
  readonly procrustes: Float64Array;
}

function createDistances(matchCount: number): FrameDistances {
  const blank = (): Float64Array => new Float64Array(matchCount).fill(NaN);
  return { plain: blank(), rootAligned: blank(), procrustes: blank() };
}

function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function measureFrame(frame: PairedFrame, rootMatches: readonly number[], out: FrameDistances): void {
  const { a, b } = frame;
  const roots = rootMatches.filter((match) => isInBoth(frame, match));
  // Without a root this is NaN, and so are the distances.
  const shift = [0, 1, 2].map(
    (i) => roots.reduce((sum, match) => sum + b[match * 3 + i] - a[match * 3 + i], 0) / roots.length,
  );
  const present = withoutGaps(frame);
  const fit =
    present.a.length >= MIN_FITTED_POINTS * 3 && fitRigid(present.b, present.a, { withScale: true });
  for (const distances of [out.plain, out.rootAligned, out.procrustes]) distances.fill(NaN);
  for (let match = 0, at = 0; at < a.length; match++, at += 3) {
    if (!isInBoth(frame, match)) continue;
    const x = b[at] - a[at];
    const y = b[at + 1] - a[at + 1];
    const z = b[at + 2] - a[at + 2];
    out.plain[match] = lengthOf(x, y, z);
    out.rootAligned[match] = lengthOf(x - shift[0], y - shift[1], z - shift[2]);
    if (!fit) continue;
    const fitted = applyFit(fit, b, at);
    out.procrustes[match] = lengthOf(fitted[0] - a[at], fitted[1] - a[at + 1], fitted[2] - a[at + 2]);
  }
}

const PROGRESS_FRAMES = 256;

/** The running means of one kind of distance. */
class MeanDistances {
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

/** The running mean length of the second difference of B − A, over frames that are added in order. */
class AccelerationError {
  private before: Float64Array;
  private earlier: Float64Array;
  private total = 0;
  count = 0;

  constructor(matchCount: number) {
    this.before = new Float64Array(matchCount * 3).fill(NaN);
    this.earlier = this.before.slice();
  }

  add({ a, b }: PairedFrame): void {
    const { before, earlier } = this;
    const secondDifference = (i: number): number => b[i] - a[i] - 2 * before[i] + earlier[i];
    for (let at = 0; at < a.length; at += 3) {
      const length = lengthOf(secondDifference(at), secondDifference(at + 1), secondDifference(at + 2));
      if (!Number.isFinite(length)) continue;
      this.total += length;
      this.count++;
    }
    for (let i = 0; i < a.length; i++) earlier[i] = b[i] - a[i];
    [this.before, this.earlier] = [earlier, before];
  }

  get mean(): number {
    return this.total / this.count;
  }
}

/** With A's uneven rows in place of the frames that were interpolated from them. */
function comparisonByRow(comparison: Comparison, rows: RowMap): Comparison {
  const { worstFrame, joints } = comparison;
  const nearestRow = (frame: number): number => (frame < 0 ? frame : Math.round(rows.rowAt(frame)));
  const firstIndex = nearestRow(comparison.firstIndex);
  return {
    ...comparison,
    firstIndex,
    frameCount: nearestRow(comparison.firstIndex + comparison.frameCount - 1) + 1 - firstIndex,
    joints: joints.map((joint) => ({ ...joint, worstFrameIndex: nearestRow(joint.worstFrameIndex) })),
    frameErrors: byRow(comparison.frameErrors, rows),
    rootAlignedFrameErrors: byRow(comparison.rootAlignedFrameErrors, rows),
    procrustesFrameErrors: byRow(comparison.procrustesFrameErrors, rows),
    worstFrame: { ...worstFrame, frameIndex: nearestRow(worstFrame.frameIndex) },
  };
}

/** Measures B against A, keeping three numbers for each of A's frames. Throws `Refusal`. */
export function compareClips(
  givenA: PlacedClip,
  givenB: PlacedClip,
  options: PlanOptions = {},
  onProgress?: (share: number) => void,
): Comparison {
  const [a, b] = [givenA, givenB].map(evenView);
  const plan = planComparison(a, b, options);
  const { matches, firstIndex, frameCount } = plan;
  const read = createPairReader(a.clip, b.clip, matches, plan.alignment, true);
  const distances = createDistances(matches.length);
  const [plain, rootAligned, procrustes] = [0, 1, 2].map(
    () => new MeanDistances(a.clip.frameCount, matches.length),
  );
  const peaks = matches.map(() => ({ maxError: NaN, worstFrameIndex: -1 }));
  const acceleration = new AccelerationError(matches.length);
  let worstFrame = { frameIndex: -1, error: -1 };

  for (let done = 0; done < frameCount; done++) {
    if (done % PROGRESS_FRAMES === 0) onProgress?.(done / frameCount);
    const frameIndex = firstIndex + done;
    const frame = read(frameIndex);
    measureFrame(frame, plan.rootMatches, distances);
    acceleration.add(frame);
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

  const comparison: Comparison = {
    ...plan,
    meanError: plain.mean,
    rootAlignedMeanError: rootAligned.mean,
    procrustesMeanError: procrustes.mean,
    accelerationError: acceleration.mean * plan.alignment.frameRateA ** 2,
    accelerationSamples: acceleration.count,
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
  return a.rows ? comparisonByRow(comparison, a.rows) : comparison;
}
