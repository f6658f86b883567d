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

/** Speed is the central difference, or the one-sided one beside a gap and at the trial's ends. */
export function markerDetails(
  trial: MarkerTrial,
  frameRate: number,
  point: number,
  chunk: number,
): MarkerDetails {
  const pointCount = trial.points.length;
  const start = Math.min(chunk * DETAIL_CHUNK_FRAMES, trial.frameCount);
  const length = Math.min(DETAIL_CHUNK_FRAMES, trial.frameCount - start);
  const first = Math.max(0, start - 1);
  const positions = trial.readPositions(first, Math.min(start + length + 1, trial.frameCount) - first);
  const offsetOf = (frameIndex: number): number => ((frameIndex - first) * pointCount + point) * 3;
  const isPresent = (frameIndex: number): boolean => Number.isFinite(positions[offsetOf(frameIndex)]);

  const speeds = Float32Array.from({ length }, (_, frame) => {
    const frameIndex = start + frame;
    const before = isPresent(frameIndex - 1) ? frameIndex - 1 : frameIndex;
    const after = isPresent(frameIndex + 1) ? frameIndex + 1 : frameIndex;
    if (!isPresent(frameIndex) || before === after) return NaN;
    const step = (axis: number): number =>
      positions[offsetOf(after) + axis] - positions[offsetOf(before) + axis];
    return (Math.hypot(step(0), step(1), step(2)) * frameRate) / (after - before);
  });
  const residuals = trial.readResiduals?.(start, length);
  const masks = trial.readCameraMasks?.(start, length);
  return {
    speeds,
    residuals:
      residuals && Float32Array.from({ length }, (_, frame) => residuals[frame * pointCount + point]),
    cameraMasks: masks && Uint8Array.from({ length }, (_, frame) => masks[frame * pointCount + point]),
  };
}
