import { speeds } from '../analysis/series/trackMeasures';
import type { MarkerTrial } from '../model/markerTrial';

/** Details travel in chunks of this many frames: 9 kB each. */
export const DETAIL_CHUNK_FRAMES = 1024;

/** One point, for each frame of a chunk that the trial has. */
export interface MarkerDetails {
  /** In the point's unit a second. NaN in a gap, and between two gaps. */
  readonly speeds: Float32Array;
  readonly residuals?: Float32Array;
  readonly cameraMasks?: Uint8Array;
}

export function markerDetails(
  trial: MarkerTrial,
  frameRate: number,
  point: number,
  chunk: number,
): MarkerDetails {
  const pointCount = trial.points.length;
  const start = Math.min(chunk * DETAIL_CHUNK_FRAMES, trial.frameCount);
  const length = Math.min(DETAIL_CHUNK_FRAMES, trial.frameCount - start);
  // A speed needs the frames on both sides.
  const first = Math.max(0, start - 1);
  const positions = trial.readPositions(first, Math.min(start + length + 1, trial.frameCount) - first);
  const track = Float32Array.from(
    { length: positions.length / pointCount },
    (_, at) => positions[(Math.floor(at / 3) * pointCount + point) * 3 + (at % 3)],
  );
  const residuals = trial.readResiduals?.(start, length);
  const masks = trial.readCameraMasks?.(start, length);
  return {
    speeds: speeds(track, frameRate).slice(start - first, start - first + length),
    residuals:
      residuals && Float32Array.from({ length }, (_, frame) => residuals[frame * pointCount + point]),
    cameraMasks: masks && Uint8Array.from({ length }, (_, frame) => masks[frame * pointCount + point]),
  };
}
