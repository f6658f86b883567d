// When a foot is on the floor, however fast it may slide there, and that speed.
import { seenQuantile } from '../../model/arithmetic';
import { runsOf } from '../../model/frames';
import { findDrift } from './belt';
import {
  bodySpeedsOf,
  findContacts,
  type FootContacts,
  type FootTracks,
  speedsOf,
  type Track,
} from './contacts';

/** A point rests at the height that it is below in this share of the frames. */
const RESTING_SHARE = 0.1;
/** Metres above that height within which a point can bear the body. */
const BEARING_HEIGHT = 0.025;
/** A runner's foot comes that low for a moment as it lands. One that stays for longer bears weight. */
const BEARING_SECONDS = 0.15;
/** Metres a second. A low foot that is this much faster than the body skims the floor in its swing, as a jogger's does. */
const SKIMMING_SPEED = 0.75;
/** A foot is still landing, or already leaving, for this long at each end of a contact. */
const EDGE_SECONDS = 0.05;
/** Speeds are differences over this long either way, so that tremor does not count as sliding. */
const SPEED_SECONDS = 0.1;
/** Less time on the floor gives no figure. */
const MIN_SECONDS = 0.1;

/** In metres a second. Each is absent where the feet are hardly on the floor. */
export interface FootSlide {
  readonly both?: number;
  readonly left?: number;
  readonly right?: number;
}

/** Per frame, metres above the point's resting height. */
function liftsOf(track: Track): Float32Array {
  const heights = track.filter((_, i) => i % 3 === 1);
  const resting = seenQuantile(heights, RESTING_SHARE);
  return heights.map((height) => height - resting);
}

/**
 * For the left foot and the right. `findContacts` wants a slow foot, and so misses one that skates. Here a steady
 * drift is taken out first; and where that leaves the body on neither foot, the lower one bears it if it is on the floor.
 */
export function findFloorContacts(
  feet: readonly FootTracks[],
  frameRate: number,
  steadied = findDrift(feet, frameRate).steadied,
): FootContacts[] {
  const contacts = findContacts(steadied, frameRate);
  const lifts = feet.map(({ heel, toe }) => ({ heel: liftsOf(heel), toe: liftsOf(toe) }));
  const bodySpeeds = bodySpeedsOf(steadied, frameRate);
  const speeds = steadied.map(({ heel }) => speedsOf(heel, frameRate));
  const bearing = lifts.map(({ heel, toe }, side) =>
    contacts[side].foot.map((isDown, frame) => {
      const other = lifts[1 - side];
      const isLower = heel[frame] + toe[frame] <= other.heel[frame] + other.toe[frame];
      const isLow = Math.min(heel[frame], toe[frame]) < BEARING_HEIGHT;
      const skims = speeds[side][frame] > bodySpeeds[frame] + SKIMMING_SPEED;
      return Number(!isDown && !contacts[1 - side].foot[frame] && isLower && isLow && !skims);
    }),
  );
  for (const [side, contact] of contacts.entries())
    for (const [start, end] of runsOf(bearing[side], 1)) {
      if (end - start < BEARING_SECONDS * frameRate) continue;
      contact.foot.fill(1, start, end);
      for (const part of ['heel', 'toe'] as const)
        for (let frame = start; frame < end; frame++)
          contact[part][frame] = Number(lifts[side][part][frame] < BEARING_HEIGHT);
    }
  return contacts;
}

/** The speeds along the floor, added up over the frames of contact. A foot that pivots on its heel or toe does not slide. */
function slideTally(
  { heel, toe }: FootTracks,
  down: Uint8Array,
  frameRate: number,
): { total: number; count: number } {
  const reach = Math.max(1, Math.round(SPEED_SECONDS * frameRate));
  const tally = { total: 0, count: 0 };
  for (const [start, end] of runsOf(down, 1)) {
    if (end - start < 2) continue;
    const edge = Math.min(Math.round(EDGE_SECONDS * frameRate), (end - start - 2) >> 1);
    const [first, last] = [start + edge, end - 1 - edge];
    for (let frame = first; frame <= last; frame++) {
      const [from, to] = [Math.max(first, frame - reach), Math.min(last, frame + reach)];
      const [heelWay, toeWay] = [heel, toe].map((track) =>
        Math.hypot(track[to * 3] - track[from * 3], track[to * 3 + 2] - track[from * 3 + 2]),
      );
      const way = Number.isNaN(heelWay) || toeWay < heelWay ? toeWay : heelWay;
      if (Number.isNaN(way)) continue;
      tally.total += (way * frameRate) / (to - from);
      tally.count++;
    }
  }
  return tally;
}

/**
 * The mean speed of the feet while they are on the floor. To judge a changed clip against its source, give the
 * source's `contacts`.
 */
export function footSlideOf(
  feet: readonly FootTracks[],
  frameRate: number,
  contacts: readonly Pick<FootContacts, 'foot'>[] = findFloorContacts(feet, frameRate),
): FootSlide {
  const [left, right] = feet.map((foot, side) => slideTally(foot, contacts[side].foot, frameRate));
  const meanOf = (total: number, count: number): number | undefined =>
    count >= MIN_SECONDS * frameRate ? total / count : undefined;
  return {
    both: meanOf(left.total + right.total, left.count + right.count),
    left: meanOf(left.total, left.count),
    right: meanOf(right.total, right.count),
  };
}
