import { mean, seenMedian, seenQuantile, sum } from '../../model/arithmetic';
import { runsOf } from '../../model/frames';
import { type FootTracks, halfway, speedsOf, type Track } from './contacts';
import { distanceOf } from './footTracks';

/** A frame index with a fraction, and the force plate that gave it, if any. */
export interface Moment {
  readonly frame: number;
  readonly plate?: number;
}

export interface Stance {
  /** The frames in which the foot is clearly planted, end excluded. */
  readonly start: number;
  readonly end: number;
  readonly strike?: Moment;
  readonly toeOff?: Moment;
}

/** A foot lands as its speed falls to this share of the swing's peak, and leaves as it rises to that one. */
const STRIKE_SHARE = 0.15;
const TOE_OFF_SHARE = 0.28;
/** How far from the planted frames an event may lie, and how far to look for the swing's peak. */
const EVENT_SECONDS = 0.2;
const SWING_SECONDS = 0.5;
/** A foot is fast this long before a brief touch, and after it. */
const TOUCH_SECONDS = 0.1;
/** Metres. A foot with an end that strays less than this has pivoted or been hidden, and has not stepped. */
const MIN_STEP = 0.04;
/** Metres. A foot that rises less and ends up nearer than this has wobbled, as tracked joints do. */
const WOBBLE = { lift: 0.02, way: 0.1 };
/** The same while the other foot is in the air, when nothing short of a hop is a step. */
const LOADED_WOBBLE = { lift: 0.05, way: 0.15 };
/** Amid long steps a loaded foot may stray further: by this lift, and this share of their length. */
const STRIDING_WOBBLE = { lift: 0.1, share: 0.25 };
/** A contact at an end of the clip that lasts less than this share of the usual one goes on beyond that end. */
const PARTIAL_CONTACT = 0.6;
/** Metres that a foot must be seen to move before its speed is taken as a swing's. */
const MIN_SWING = 0.25;
/** A swing has passed its peak once it has slowed to this share of it. */
const PAST_PEAK = 0.8;
/** A point more than this many metres above its planted height is in the air, however slow. */
const HIGHEST_TOUCH = 0.06;

/** Per frame, the lesser of two speeds; one stands in where the other has a gap. */
export function slowerOf(a: Float32Array, b: Float32Array): Float32Array {
  return a.map((speed, frame) => (Number.isNaN(speed) || b[frame] < speed ? b[frame] : speed));
}

function staysPut(track: Track, from: number, to: number): boolean {
  for (let frame = from; frame < to; frame++)
    if (distanceOf(track, from, track, frame) > MIN_STEP) return false;
  return distanceOf(track, from, track, to) <= MIN_STEP;
}

/** A sprinter's toe can be still for a single frame, which `findContacts` drops as too brief to bear weight. */
function withBriefTouches(
  planted: Uint8Array,
  toe: Track,
  speeds: Float32Array,
  frameRate: number,
): Uint8Array {
  const resting = seenMedian(
    new Float32Array(planted.length).map((_, frame) => (planted[frame] ? toe[frame * 3 + 1] : NaN)),
  );
  const reach = Math.ceil(TOUCH_SECONDS * frameRate);
  return new Uint8Array(planted.length).map((_, frame) => {
    const flag = planted[frame];
    if (flag || !(toe[frame * 3 + 1] < resting + HIGHEST_TOUCH)) return flag;
    const [from, to] = [Math.max(0, frame - reach), Math.min(planted.length - 1, frame + reach)];
    const isDip = speeds[frame] < STRIKE_SHARE * Math.min(speeds[from], speeds[to]);
    return Number(isDip && !planted.subarray(from, to + 1).includes(1));
  });
}

/** Whether the foot takes no step between two frames in which it is planted. */
function keepsItsPlace(
  foot: FootTracks,
  [from, to]: readonly [number, number],
  otherPlanted: Uint8Array,
  usualWay: number,
): boolean {
  const tracks = [foot.heel, foot.toe];
  if (tracks.some((track) => staysPut(track, from, to))) return true;
  const isLoaded = mean(otherPlanted.subarray(from, to)) < 0.5;
  const striding = { lift: STRIDING_WOBBLE.lift, way: STRIDING_WOBBLE.share * usualWay };
  const { lift, way } = !isLoaded ? WOBBLE : striding.way > LOADED_WOBBLE.way ? striding : LOADED_WOBBLE;
  return tracks.every((track) => {
    const ceiling = Math.max(track[from * 3 + 1], track[to * 3 + 1]) + lift;
    for (let frame = from; frame < to; frame++) if (!(track[frame * 3 + 1] < ceiling)) return false;
    return distanceOf(track, from, track, to) < way;
  });
}

function plantedRuns(
  foot: FootTracks,
  planted: Uint8Array,
  otherPlanted: Uint8Array,
): { start: number; end: number }[] {
  const runs: { start: number; end: number }[] = [];
  const all = [...runsOf(planted, 1)];
  const ways = all.slice(1).map(([start], i) => distanceOf(foot.heel, all[i][1] - 1, foot.heel, start));
  const usualWay = seenQuantile(ways, 0.75);
  for (const [start, end] of all) {
    const last = runs.at(-1);
    if (last && keepsItsPlace(foot, [last.end - 1, start], otherPlanted, usualWay)) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

/** Whether the speeds from a planted frame up to a gap hold enough of a swing to take its peak from. */
function showsSwing(speeds: Float32Array, frameRate: number): boolean {
  const peak = seenQuantile(speeds, 1);
  const isOver = speeds[speeds.length - 1] < PAST_PEAK * peak || speeds.length > EVENT_SECONDS * frameRate;
  return isOver && sum(speeds) / frameRate > MIN_SWING;
}

/** Widens the frames in which one foot is `still` to its strikes and toe-offs. */
export function findStances(
  foot: FootTracks,
  still: Uint8Array,
  otherStill: Uint8Array,
  frameRate: number,
): Stance[] {
  const parts = [foot.heel, foot.toe].map((track) => ({ track, speeds: speedsOf(track, frameRate) }));
  const planted = withBriefTouches(still, foot.toe, parts[1].speeds, frameRate);
  const runs = plantedRuns(foot, planted, otherStill);
  const [reach, swingReach] = [EVENT_SECONDS, SWING_SECONDS].map((seconds) => Math.ceil(seconds * frameRate));
  const footSpeeds = halfway(parts[0].speeds, parts[1].speeds);
  const usualPeak = seenMedian(
    runs.slice(1).map(({ start }, i) => {
      const swing = footSpeeds.subarray(runs[i].end, start);
      return swing.includes(NaN) ? NaN : seenQuantile(swing, 1);
    }),
  );

  /** Goes from the planted frame `edge` into the swing, which ends at `far`, until both ends of the foot are fast. */
  function crossing(edge: number, far: number, direction: 1 | -1, share: number): Moment | undefined {
    const length = Math.abs(far - edge);
    const swingEnd = edge + direction * Math.min(length, swingReach);
    const swing = footSpeeds.slice(Math.min(edge, swingEnd), Math.max(edge, swingEnd) + 1);
    if (direction < 0) swing.reverse();
    const gapAt = swing.findIndex(Number.isNaN);
    const seen = gapAt < 0 ? swing : swing.subarray(0, gapAt);
    const seenPeak = seenQuantile(seen, 1);
    // A gap or the clip's end can cut a swing short of its peak.
    const isCut = gapAt >= 0 || swingEnd === 0 || swingEnd === planted.length - 1;
    if (gapAt >= 0 && Number.isNaN(usualPeak) && !showsSwing(seen, frameRate)) return undefined;
    const limit = share * (isCut && usualPeak > seenPeak ? usualPeak : seenPeak);
    const speedAt = (frame: number): number =>
      Math.min(
        ...parts.map(({ track, speeds }) =>
          track[frame * 3 + 1] - track[edge * 3 + 1] > HIGHEST_TOUCH
            ? Math.max(limit, speeds[frame])
            : speeds[frame],
        ),
      );
    // A gentle step is already over the limit in its last planted frames.
    let from = edge;
    while (speedAt(from) >= limit && planted[from - direction] && Math.abs(from - edge) < reach)
      from -= direction;
    for (let frame = from; Math.abs(frame - edge) < Math.min(reach, length); frame += direction) {
      const [here, next] = [speedAt(frame), speedAt(frame + direction)];
      if (Number.isNaN(here + next + limit)) return undefined;
      if (next >= limit)
        return { frame: frame + (here < limit ? (direction * (limit - here)) / (next - here) : 0) };
    }
    // The foot drags: it is no longer planted, yet slow.
    return (length > reach && gapAt < 0) || !isCut ? { frame: edge + direction / 2 } : undefined;
  }

  // In the clip's first and last frames, a wobble looks like the end of a swing.
  const usualLength = seenMedian(runs.slice(1, -1).map(({ start, end }) => end - start));
  return runs.map(({ start, end }, i) => {
    const isPartial = end - start < PARTIAL_CONTACT * usualLength;
    const [before, after] = [runs[i - 1]?.end ?? 0, (runs[i + 1]?.start ?? planted.length) - 1];
    return {
      start,
      end,
      strike: isPartial && start < reach ? undefined : crossing(start, before, -1, STRIKE_SHARE),
      toeOff:
        isPartial && planted.length - end < reach ? undefined : crossing(end - 1, after, 1, TOE_OFF_SHARE),
    };
  });
}
