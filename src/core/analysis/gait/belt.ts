import { clamp, mean, seenMedian, seenQuantile } from '../../model/arithmetic';
import { type FootTracks, halfway, type Track } from './contacts';

/** The floor's velocity is found this often, from the frames this far either way, and is linear in between. */
const KNOT_SECONDS = 0.5;
const WINDOW_SECONDS = 0.7;
/** The share of a window in which a foot is lowest. Even a runner's is on the floor then. */
const FLAT_SHARE = 0.12;
/** A foot that is seen in less of a window may be seen just in its swing. */
const SEEN_SHARE = 0.6;
/** Metres a second. */
const SLOWEST_BELT = 0.15;
/** The share of the knots that must show a belt. */
const BELT_SHARE = 0.25;
/** Metres. A figure that goes further is on no treadmill: its feet slide. */
const BELT_LENGTH = 2.5;
/** Nor is one that strays by more than these metres, plus this share of the way that the belt runs. */
const STRAY = 0.3;
const STRAY_SHARE = 0.15;

interface Knot {
  readonly x: number;
  readonly z: number;
  /** The flat feet agree on a velocity, which the body does not share. */
  readonly isBelt: boolean;
}

function knotOf(middles: readonly Track[], start: number, end: number, frameRate: number): Knot {
  const frames = Array.from({ length: end - start }, (_, i) => start + i);
  const feet = middles
    .map((track) => ({
      track,
      seen: frames.filter((at) => !Number.isNaN(track[at * 3 - 3] + track[at * 3] + track[at * 3 + 3])),
    }))
    .filter(({ seen }) => seen.length >= SEEN_SHARE * frames.length);
  const velocityOf = (track: Track, from: number, to: number): number[] =>
    [0, 2].map((axis) => ((track[to * 3 + axis] - track[from * 3 + axis]) * frameRate) / (to - from));
  const velocities = feet.flatMap(({ track, seen }) =>
    seen
      .toSorted((a, b) => track[a * 3 + 1] - track[b * 3 + 1])
      .slice(0, Math.ceil(FLAT_SHARE * frames.length))
      .map((frame) => velocityOf(track, frame - 1, frame + 1)),
  );
  const [x, z] = [0, 1].map((axis) => seenMedian(velocities.map((velocity) => velocity[axis])));
  const speed = Math.hypot(x, z);
  const scatter = seenQuantile(
    velocities.map((velocity) => Math.hypot(velocity[0] - x, velocity[1] - z)),
    0.7,
  );
  const travels = feet.map(({ track, seen }) => velocityOf(track, seen[0], seen[seen.length - 1]));
  const bodySpeed = Math.hypot(...[0, 1].map((axis) => mean(travels.map((travel) => travel[axis]))));
  return { x, z, isBelt: speed > SLOWEST_BELT && scatter < speed / 3 && bodySpeed <= speed / 2 };
}

/** None for a clip that is too short to show how its flat feet move. */
function knotsOf(feet: readonly FootTracks[], frameRate: number): Knot[] {
  const frameCount = feet[0].heel.length / 3;
  const middles = feet.map(({ heel, toe }) => halfway(heel, toe));
  const [spacing, reach] = [KNOT_SECONDS, WINDOW_SECONDS].map((seconds) => Math.ceil(seconds * frameRate));
  const knots: Knot[] = [];
  for (let frame = 0; frameCount >= reach && frame < frameCount + spacing; frame += spacing) {
    const start = clamp(frame - reach, 0, frameCount - 2 * reach);
    knots.push(knotOf(middles, start, Math.min(frameCount, start + 2 * reach), frameRate));
  }
  return knots;
}

function carriedBy(
  found: readonly Knot[],
  feet: readonly FootTracks[],
  frameRate: number,
): readonly FootTracks[] {
  let latest = found.find(({ x }) => !Number.isNaN(x));
  if (!latest) return feet;
  // A belt runs on through a gap.
  const knots = found.map((knot) => (Number.isNaN(knot.x) && latest ? latest : (latest = knot)));
  const spacing = Math.ceil(KNOT_SECONDS * frameRate);
  const shifts = new Float64Array(feet[0].heel.length);
  for (let frame = 1; frame * 3 < shifts.length; frame++) {
    const [from, to] = [knots[Math.floor(frame / spacing)], knots[Math.ceil(frame / spacing)]];
    const share = (frame % spacing) / spacing;
    shifts[frame * 3] = shifts[frame * 3 - 3] + (from.x + (to.x - from.x) * share) / frameRate;
    shifts[frame * 3 + 2] = shifts[frame * 3 - 1] + (from.z + (to.z - from.z) * share) / frameRate;
  }
  const carried = (track: Track): Track => track.map((value, i) => value - shifts[i]);
  return feet.map(({ heel, toe }) => ({ heel: carried(heel), toe: carried(toe) }));
}

/** Metres along the floor between the furthest places of the point between the heels. */
function rangeOf([left, right]: readonly FootTracks[]): number {
  const middle = halfway(left.heel, right.heel);
  const [x, z] = [0, 2].map((axis) => {
    const places = middle.filter((_, i) => i % 3 === axis);
    return seenQuantile(places, 1) - seenQuantile(places, 0);
  });
  return Math.hypot(x, z);
}

export interface Drift {
  /** The tracks as seen from a floor that moves with the flat feet. */
  readonly steadied: readonly FootTracks[];
  /** That floor's usual metres a second; NaN if the clip is too short to show it. */
  readonly speed: number;
  /** The body stays while its flat feet move: a treadmill, or a walk whose travel was removed. */
  readonly isBelt: boolean;
}

/** How flat feet move along the floor, be it on a belt or by sliding. */
export function findDrift(feet: readonly FootTracks[], frameRate: number): Drift {
  const knots = knotsOf(feet, frameRate);
  const seen = knots.filter(({ x }) => !Number.isNaN(x));
  const onBelt = seen.filter(({ isBelt }) => isBelt);
  const speedOf = (among: readonly Knot[]): number => seenMedian(among.map(({ x, z }) => Math.hypot(x, z)));
  const beltMetres = (speedOf(onBelt) * feet[0].heel.length) / 3 / frameRate;
  const isBelt =
    onBelt.length > BELT_SHARE * seen.length &&
    rangeOf(feet) <= Math.min(BELT_LENGTH, STRAY + STRAY_SHARE * beltMetres);
  return { steadied: carriedBy(knots, feet, frameRate), speed: speedOf(isBelt ? onBelt : seen), isBelt };
}
