import type { Placement } from '../../model/placement';
import { halfway, type Track } from './contacts';
import { putOnTrack } from './footTracks';

interface Tracked {
  readonly track: Track;
}

/** A foot's likely heel, and its likely toe. They are the same marker if it has just one. */
export type Ends<Marker> = readonly [heel: Marker, toe: Marker];

/** The middle of a foot is ahead of its ankle, so a straight knee seems bent back by this share of the foot's length. */
const FOOT_WEIGHT = 0.2;

/** Per frame, the mean of the markers that are seen. */
function middleOf(markers: readonly Tracked[], length: number): Track {
  return new Float32Array(length).map((_, i) => {
    const seen = markers.filter(({ track }) => !Number.isNaN(track[i]));
    return seen.reduce((sum, { track }) => sum + track[i], 0) / seen.length;
  });
}

const between = (from: Track, to: Track): Track => to.map((value, i) => value - from[i]);

/** Per frame, from the line between feet and hips to the knees. Zero where any of them is unseen. */
function bendOf(feet: Track, knees: Track, hips: Track): Track {
  const [shank, leg] = [between(feet, knees), between(feet, hips)];
  return shank.map((value, i) => {
    const x = i - (i % 3);
    const dot = (a: Track): number => a[x] * leg[x] + a[x + 1] * leg[x + 1] + a[x + 2] * leg[x + 2];
    return value - (leg[i] * dot(shank)) / dot(leg) || 0;
  });
}

/** Above zero if `way` mostly points to the left of `facing`. */
function leftnessOf(way: Track, facing: Track): number {
  let sum = 0;
  for (let x = 0; x < way.length; x += 3) sum += way[x] * facing[x + 2] - way[x + 2] * facing[x] || 0;
  return sum;
}

/** Given the left foot and the right, turns each to point the way that leaves the left one on the left. */
export function heelsFirst<Marker extends Tracked>(feet: readonly Ends<Marker>[]): Ends<Marker>[] {
  const [left, right] = feet.map((ends) => middleOf(ends, ends[0].track.length));
  return feet.map(([heel, toe]) =>
    leftnessOf(between(right, left), between(heel.track, toe.track)) < 0 ? [toe, heel] : [heel, toe],
  );
}

/**
 * The left foot and the right, each heel first. A foot's own markers say little of which end is its front: they may
 * be a cluster, or the ends of a model's axes. Knees bend forward whichever way the body travels, so they count most.
 */
export function orientFeet<Marker extends Tracked>(
  feet: readonly Ends<Marker>[],
  knees: readonly Marker[],
  hips: readonly Marker[],
  placement: Placement,
): Ends<Marker>[] {
  const { length } = feet[0][0].track;
  const [a, b] = feet.map((ends) => middleOf(ends, length));
  const ground = halfway(a, b);
  const bend = bendOf(ground, middleOf(knees, length), middleOf(hips, length));
  const lines = feet.map(([heel, toe]) => between(heel.track, toe.track));
  const facing = bend.map((value, i) => value + ((FOOT_WEIGHT * (lines[0][i] + lines[1][i])) / 2 || 0));
  // Without knees or a foot's length, there is just the way that the figure faces at the start.
  const firstFrame = Math.max(0, ground.findIndex(Number.isFinite)) / 3;
  if (facing.every((value) => value === 0)) putOnTrack(facing, firstFrame, placement.forward, placement);
  return heelsFirst(leftnessOf(between(b, a), facing) < 0 ? feet.toReversed() : feet);
}
