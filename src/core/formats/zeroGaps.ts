import { t } from '@vscode/l10n';
import type { Clip } from '../model/clip';
import { isMarker, type MarkerTrial } from '../model/markerTrial';
import { readPositions } from '../model/positions';

/** Point samples decoded at a time, so that memory does not grow with the trial. */
const BLOCK_SAMPLES = 1 << 14;
/** Points that can rest at the origin for a whole trial: the lab's own, a plate's corner, a root held still. */
const ORIGIN_NAME = /origin|global|world|corner|(^|[:_])(lab|root|reference|hips|pelvis)$/i;
/** In any unit, far below what a capture resolves. */
const NEAR_ZERO = 1e-6;

function isZero(positions: Float32Array, at: number): boolean {
  return positions[at] === 0 && positions[at + 1] === 0 && positions[at + 2] === 0;
}

/** Every file that is opened passes through this loop, so it is kept to one test a sample. */
function addZeros(positions: Float32Array, zeroCounts: Int32Array): void {
  for (let at = 0; at < positions.length; at += 3)
    if (positions[at] === 0 && isZero(positions, at)) zeroCounts[(at / 3) % zeroCounts.length]++;
}

function* blocksOf(trial: MarkerTrial): Generator<Float32Array> {
  const blockFrames = Math.ceil(BLOCK_SAMPLES / trial.points.length);
  for (let first = 0; trial.points.length > 0 && first < trial.frameCount; first += blockFrames)
    yield trial.readPositions(first, Math.min(blockFrames, trial.frameCount - first));
}

/** Those of the points that are ever anywhere but at the origin. */
function seenElsewhere(trial: MarkerTrial, points: readonly number[], enough = points.length): Set<number> {
  const seen = new Set<number>();
  for (const positions of blocksOf(trial)) {
    for (const point of points) {
      for (let at = point * 3; at < positions.length && !seen.has(point); at += trial.points.length * 3)
        if (!isZero(positions, at) && !Number.isNaN(positions[at])) seen.add(point);
    }
    if (seen.size >= enough) break;
  }
  return seen;
}

/**
 * Many C3D and TRC writers store 0, 0, 0 for a marker that they lack, and no measured one is ever exactly there. Gives
 * the trial with those samples as gaps, and a message if there are any. Not for joint arrays, whose root often is there.
 */
export function withZerosAsGaps(trial: MarkerTrial): { trial: MarkerTrial; message?: string } {
  const zeroCounts = new Int32Array(trial.points.length);
  for (const positions of blocksOf(trial)) addZeros(positions, zeroCounts);
  const all = [...trial.points.keys()];
  const zeroed = all.filter((point) => zeroCounts[point] > 0 && isMarker(trial.points[point]));
  const isOriginNamed = (point: number): boolean => ORIGIN_NAME.test(trial.points[point].name);
  const moving = seenElsewhere(trial, zeroed.filter(isOriginNamed));
  const gapped = zeroed.filter((point) => !isOriginNamed(point) || moving.has(point));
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
  if (seenElsewhere(trial, all, 1).size === 0) return { trial: blanked };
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
  // Their readers have made gaps of the zeros already. Any that are left will read back as positions again.
  if (clip.format === 'c3d' || clip.format === 'trc') return positions;
  const moved = positions.slice();
  for (let at = 0; at < moved.length; at += 3) if (isZero(moved, at)) moved[at] = NEAR_ZERO;
  return moved;
}
