import { t } from '@vscode/l10n';
import type { Clip } from './clip';
import type { MarkerTrial, TrialPoint } from './markerTrial';
import { readPositions } from './positions';

/** Point samples decoded at a time, so that memory does not grow with the trial. */
const BLOCK_SAMPLES = 1 << 14;
/** Points that can rest at the origin for a whole trial: the lab's own, a plate's corner, a root held still. */
const ORIGIN_NAME = /origin|global|world|corner|(^|[:_])(lab|root|reference|hips|pelvis)$/i;
/** Model outputs that a file does not list as such. Zero is one of their values. */
const OUTPUT_NAME = /(angles?|forces?|moments?|powers?|grf)$/i;
/** In any unit, far below what a capture resolves. */
const NEAR_ZERO = 1e-6;

export function isMarker({ kind, name }: TrialPoint): boolean {
  return kind === 'marker' && !OUTPUT_NAME.test(name);
}

function isZero(positions: Float32Array, at: number): boolean {
  return positions[at] === 0 && positions[at + 1] === 0 && positions[at + 2] === 0;
}

/** For each point, in how many frames it is at the origin, and whether it is ever anywhere else. */
function countZeros(trial: MarkerTrial): { zeroCounts: Int32Array; isElsewhere: Uint8Array } {
  const pointCount = trial.points.length;
  const zeroCounts = new Int32Array(pointCount);
  const isElsewhere = new Uint8Array(pointCount);
  const blockFrames = Math.ceil(BLOCK_SAMPLES / pointCount);
  for (let first = 0; pointCount > 0 && first < trial.frameCount; first += blockFrames) {
    const positions = trial.readPositions(first, Math.min(blockFrames, trial.frameCount - first));
    for (let at = 0; at < positions.length;) {
      for (let point = 0; point < pointCount; point++, at += 3) {
        if (isZero(positions, at)) zeroCounts[point]++;
        else if (isElsewhere[point] === 0 && !Number.isNaN(positions[at])) isElsewhere[point] = 1;
      }
    }
  }
  return { zeroCounts, isElsewhere };
}

/**
 * Many C3D and TRC writers store 0, 0, 0 for a marker that they lack, and no measured one is ever exactly there. Gives
 * the trial with those samples as gaps, and a message if there are any. Not for joint arrays, whose root often is there.
 */
export function withZerosAsGaps(trial: MarkerTrial): { trial: MarkerTrial; message?: string } {
  const { zeroCounts, isElsewhere } = countZeros(trial);
  const gapped = trial.points.flatMap((point, index) => {
    const isAtRest = !isElsewhere[index] && ORIGIN_NAME.test(point.name);
    return zeroCounts[index] > 0 && isMarker(point) && !isAtRest ? [index] : [];
  });
  if (gapped.length === 0) return { trial };

  const pointCount = trial.points.length;
  const blanking =
    <Values extends Float32Array | Uint8Array>(
      read: (firstIndex: number, frameCount: number) => Values,
      width: number,
      blank: number,
    ) =>
    (firstIndex: number, frameCount: number): Values => {
      const values = read(firstIndex, frameCount);
      const positions =
        values instanceof Float32Array && width === 3 ? values : trial.readPositions(firstIndex, frameCount);
      for (let row = 0; row * 3 < positions.length; row += pointCount) {
        for (const point of gapped) {
          const sample = row + point;
          if (isZero(positions, sample * 3)) values.fill(blank, sample * width, (sample + 1) * width);
        }
      }
      return values;
    };
  const blanked = {
    ...trial,
    readPositions: blanking(trial.readPositions.bind(trial), 3, NaN),
    readResiduals: trial.readResiduals && blanking(trial.readResiduals.bind(trial), 1, NaN),
    readCameraMasks: trial.readCameraMasks && blanking(trial.readCameraMasks.bind(trial), 1, 0),
  };
  // A file without one position holds placeholders, as beside analog data, and has lost nothing.
  if (!isElsewhere.includes(1)) return { trial: blanked };
  const sampleCount = gapped.reduce((count, point) => count + zeroCounts[point], 0);
  const name = trial.points[gapped[0]].name || gapped[0] + 1;
  return {
    trial: blanked,
    message:
      gapped.length === 1
        ? t`The marker "${name}" is at exactly 0, 0, 0 in ${sampleCount} of ${trial.frameCount} frames. Those are read as gaps; other programs may take them for positions.`
        : t`The marker "${name}" and ${gapped.length - 1} more are at exactly 0, 0, 0, in ${sampleCount} samples in all. Those are read as gaps; other programs may take them for positions.`,
  };
}

/** Positions for a C3D or TRC, where a joint that really is at the origin must not read back as a gap. */
export function readPositionsOffOrigin(clip: Clip, firstIndex: number, frameCount: number): Float32Array {
  const positions = readPositions(clip, firstIndex, frameCount);
  // The zeros that these two formats have kept will be kept again.
  if (clip.format === 'c3d' || clip.format === 'trc') return positions;
  const moved = positions.slice();
  for (let at = 0; at < moved.length; at += 3) if (isZero(moved, at)) moved[at] = NEAR_ZERO;
  return moved;
}
