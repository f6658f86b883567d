import { applyFit, fitRigid } from '../../signal/rigidFit';
import { isInBoth, type PairedFrame, withoutGaps } from './pairedFrames';

/** A fit with scale lays any two points exactly on any other two. */
const MIN_FITTED_POINTS = 3;

/** A distance for each match, NaN where there is none. */
export interface FrameDistances {
  readonly plain: Float64Array;
  readonly rootAligned: Float64Array;
  readonly procrustes: Float64Array;
}

export function createDistances(matchCount: number): FrameDistances {
  const blank = (): Float64Array => new Float64Array(matchCount).fill(NaN);
  return { plain: blank(), rootAligned: blank(), procrustes: blank() };
}

function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function measureFrame(frame: PairedFrame, rootMatches: readonly number[], out: FrameDistances): void {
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
