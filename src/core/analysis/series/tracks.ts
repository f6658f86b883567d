import type { Clip, SkeletonClip } from '../../model/clip';
import { frameRuns } from '../../model/frames';
import { createPose, namedPosition, solvePose } from '../../model/kinematics';
import { ancestorsOf } from '../../model/skeleton';

/** One point's `width` values in each frame, out of a reader of frames × points × width. */
export function pointColumn(
  read: (firstIndex: number, frameCount: number) => Float32Array,
  { frameCount, pointCount, width }: { frameCount: number; pointCount: number; width: number },
  pointIndex: number,
): Float32Array {
  const column = new Float32Array(frameCount * width);
  for (const [first, count] of frameRuns(frameCount, pointCount * width)) {
    const chunk = read(first, count);
    for (let frame = 0; frame < count; frame++) {
      const from = (frame * pointCount + pointIndex) * width;
      for (let i = 0; i < width; i++) column[(first + frame) * width + i] = chunk[from + i];
    }
  }
  return column;
}

/** Solves just the joints between the root and this one. */
function jointTrack({ skeleton, values, frameCount }: SkeletonClip, jointIndex: number): Float64Array {
  const joints = ancestorsOf(skeleton, jointIndex)
    .reverse()
    .map((joint, index) => ({ ...skeleton.joints[joint], parent: index - 1 }));
  const chain = { ...skeleton, joints };
  const pose = createPose(chain);
  const point = new Float64Array(3);
  const track = new Float64Array(frameCount * 3);
  for (let frame = 0; frame < frameCount; frame++) {
    solvePose(chain, values, frame * skeleton.columnCount, pose);
    track.set(namedPosition(chain, pose, joints.length - 1, point), frame * 3);
  }
  return track;
}

/** A joint's or point's world position as frames × 3, NaN in gaps. */
export function trackOf(clip: Clip, index: number): Float32Array | Float64Array {
  if (clip.kind === 'skeleton') return jointTrack(clip, index);
  const shape = { frameCount: clip.frameCount, pointCount: clip.points.length, width: 3 };
  return pointColumn((first, count) => clip.readPositions(first, count), shape, index);
}
