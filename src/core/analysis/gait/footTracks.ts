import type { Clip, SkeletonClip } from '../../model/clip';
import { frameRuns, runsOf } from '../../model/frames';
import { createPose, solvePose, tipPosition } from '../../model/kinematics';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Vec3 } from '../../model/skeleton';
import type { Placement } from '../../model/placement';
import type { FootTracks, Track } from './contacts';
import type { Feet } from './gait';

type FootList = readonly Feet[number][];

/** A straight line serves for a gap this short. */
const BRIDGED_SECONDS = 0.05;

/** Writes a point in the file's units and axes to a track. The turn keeps left and right. */
export function putOnTrack(
  track: Track,
  frame: number,
  point: ArrayLike<number>,
  { up, unit }: Placement,
): void {
  const { axis, sign } = up.value;
  const { metres } = unit.value;
  track[frame * 3] = point[(axis + 2) % 3] * metres;
  track[frame * 3 + 1] = point[axis] * sign * metres;
  track[frame * 3 + 2] = point[(axis + 1) % 3] * sign * metres;
}

/** A frame of a track, back in the file's units and axes. */
export function filePoint(track: Track, frame: number, { up, unit }: Placement): Vec3 {
  const { axis, sign } = up.value;
  const { metres } = unit.value;
  const point: [number, number, number] = [0, 0, 0];
  point[(axis + 2) % 3] = track[frame * 3] / metres;
  point[axis] = (track[frame * 3 + 1] * sign) / metres;
  point[(axis + 1) % 3] = (track[frame * 3 + 2] * sign) / metres;
  return point;
}

/** Metres between two frames of a track, or of two tracks. */
export function distanceOf(a: Track, frameA: number, b: Track, frameB: number): number {
  const [i, j] = [frameA * 3, frameB * 3];
  return Math.hypot(a[i] - b[j], a[i + 1] - b[j + 1], a[i + 2] - b[j + 2]);
}

/** The track's shadow on the floor. */
export function flattened(track: Track): Track {
  return track.map((value, i) => (i % 3 === 1 ? 0 : value));
}

/** Writes one point of a frame of `readPositions`. Some writers put a point that they lack at the origin. */
export function putMarker(track: Track, frame: number, point: Float32Array, placement: Placement): void {
  const isSeen = Number.isFinite(point[0] + point[1] + point[2]) && point.some((value) => value !== 0);
  if (isSeen) putOnTrack(track, frame, point, placement);
  else track.fill(NaN, frame * 3, frame * 3 + 3);
}

function bridgeGaps(track: Track, frameRate: number): void {
  const unseen = new Uint8Array(track.length / 3).map((_, frame) => Number(Number.isNaN(track[frame * 3])));
  for (const [start, end] of runsOf(unseen, 1)) {
    if (start === 0 || end === unseen.length || end - start > Math.max(1, BRIDGED_SECONDS * frameRate))
      continue;
    for (let i = start * 3; i < end * 3; i++) {
      const [from, to] = [track[(start - 1) * 3 + (i % 3)], track[end * 3 + (i % 3)]];
      track[i] = from + ((to - from) * (Math.floor(i / 3) - start + 1)) / (end - start + 1);
    }
  }
}

function readMarkers(trial: MarkerTrial, placement: Placement, feet: FootList, tracks: FootTracks[]): void {
  const pointCount = trial.points.length;
  for (const [start, count] of frameRuns(trial.frameCount, pointCount * 3)) {
    const positions = trial.readPositions(start, count);
    feet.forEach((foot, side) => {
      for (const part of ['heel', 'toe'] as const) {
        for (let frame = start; frame < start + count; frame++) {
          const at = ((frame - start) * pointCount + foot[part]) * 3;
          putMarker(tracks[side][part], frame, positions.subarray(at, at + 3), placement);
        }
      }
    });
  }
  for (const { heel, toe } of tracks)
    for (const track of [heel, toe]) bridgeGaps(track, placement.frameRate.value);
}

function readJoints(clip: SkeletonClip, placement: Placement, feet: FootList, tracks: FootTracks[]): void {
  const { skeleton, values } = clip;
  const { joints, columnCount } = skeleton;
  const pose = createPose(skeleton);
  const tip = new Float64Array(3);
  const toes = feet.map(({ heel, toe }) => {
    const child = joints.findIndex(({ parent }) => parent === toe);
    if (heel === toe && joints[toe].tips.length > 0) return () => tipPosition(skeleton, pose, toe, 0, tip);
    return () => pose.origins[heel === toe && child >= 0 ? child : toe];
  });
  for (let frame = 0; frame < clip.frameCount; frame++) {
    solvePose(skeleton, values, frame * columnCount, pose);
    tracks.forEach(({ heel, toe }, side) => {
      putOnTrack(heel, frame, pose.origins[feet[side].heel], placement);
      putOnTrack(toe, frame, toes[side](), placement);
    });
  }
}

/** For each foot. Any number take one pass through the clip. */
export function readFootTracks(clip: Clip, placement: Placement, feet: FootList): FootTracks[] {
  const track = (): Track => new Float32Array(clip.frameCount * 3);
  const tracks = feet.map(() => ({ heel: track(), toe: track() }));
  if (clip.kind === 'markers') readMarkers(clip, placement, feet, tracks);
  else readJoints(clip, placement, feet, tracks);
  return tracks;
}
