import type { SegmentRotations } from '../model/markerTrial';

/** A pose is a segment's x, y and z axes and then its origin, in lab axes. */
export const POSE_VALUES = 12;
export const POSE_ORIGIN = 9;

/** frames × segments × `POSE_VALUES`, from the first sample of each frame; NaN where there is none. */
export function segmentPoses(
  rotations: SegmentRotations | undefined,
  firstIndex: number,
  frameCount: number,
): Float32Array {
  if (!rotations) return new Float32Array(0);
  const segmentCount = rotations.names.length;
  const matrices = rotations.read(firstIndex, frameCount);
  const poses = new Float32Array(frameCount * segmentCount * POSE_VALUES);
  for (let frame = 0, to = 0; frame < frameCount; frame++) {
    for (let segment = 0; segment < segmentCount; segment++) {
      const from = (frame * rotations.samplesPerFrame * segmentCount + segment) * 16;
      for (let i = 0; i < POSE_VALUES; i++) poses[to++] = matrices[from + i + Math.floor(i / 3)];
    }
  }
  return poses;
}
