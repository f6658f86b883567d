// Where the body and the ankles must go, for planted feet to stay put and above the floor. Lengths are in leg lengths, Y up.
import { findDrift } from '../../analysis/gait/belt';
import { type FootTracks, halfway, type Track } from '../../analysis/gait/contacts';
import { findFloorContacts } from '../../analysis/gait/footSlide';
import { distanceOf, flattened } from '../../analysis/gait/footTracks';
import { quantile } from '../../model/arithmetic';
import { type FrameSpan, runsOf } from '../../model/frames';
import { smoothStep } from '../../model/geometry';
import {
  mapTracks,
  NEAR_FLOOR,
  overWindows,
  plantFeet,
  roundRises,
  USUAL_LEG,
  withRests,
} from '../retarget/footPlanting';

/** One leg through the clip. `heel` is its ankle. */
export interface LegPath extends FootTracks {
  readonly hip: Track;
  /** Per frame: how far it may reach from the hip. */
  readonly reach: Float32Array;
}

export interface FootLock {
  /** How far the whole body moves. */
  readonly shift: Track;
  /** Per leg: how far its ankle moves beyond that. */
  readonly moves: readonly Track[];
  readonly contactCount: number;
  /** The figure is on a treadmill or in place, so its feet are not held. */
  readonly isInPlace: boolean;
}

/** The legs absorb a contact's slide up to the first length. From the second on, the whole body is held back instead. */
const ABSORBED_SLIDE = [0.18, 0.34] as const;
/** A foot that slides further than this, and twice as far as the hips ever go, is on a treadmill. */
const BELT_SLIDE = 0.2;
/** The least rise of a stair. */
const STAIR = 0.16;
/** A lowest sole that is nearer to the floor than this is on it. */
const ON_FLOOR = 0.02;
/** The legs lift a foot out of the first depth. From the second on, the body rises with it. */
const SUNK = [0.09, 0.15] as const;
/** The most that two feet on one floor differ in height. */
const UNEVEN = 0.05;
const FLIGHT_SECONDS = 0.15;
const DRIFT_SECONDS = 0.15;
const EASE_SECONDS = 0.3;
const MAX_RADIUS = 64;

const heightsOf = (track: Track): Float32Array => track.filter((_, at) => at % 3 === 1);
const radiusOf = (seconds: number, rate: number): number => Math.min(MAX_RADIUS, Math.round(seconds * rate));

function shifted(legs: readonly LegPath[], shift: Track): LegPath[] {
  const add = (track: Track): Track => track.map((value, at) => value + shift[at]);
  return mapTracks(legs, add).map((leg) => ({ ...leg, hip: add(leg.hip) }));
}

interface Contacts {
  /** Per foot and frame: 1 where it is planted. */
  readonly planted: readonly Uint8Array[];
  /** The feet without their steady drift. */
  readonly steadied: readonly FootTracks[];
  readonly isBelt: boolean;
}

function contactsOf(legs: readonly FootTracks[], rate: number): Contacts {
  const feet = mapTracks(legs, (track) => track.map((value) => value * USUAL_LEG));
  const { steadied, isBelt } = findDrift(feet, rate);
  return {
    planted: findFloorContacts(feet, rate, steadied).map(({ foot }) => foot),
    steadied: mapTracks(steadied, (track) => track.map((value) => value / USUAL_LEG)),
    isBelt,
  };
}

/**
 * Off a treadmill, the estimated drift can be wrong, as it is among leaps. A contact that is stiller with the drift left
 * in keeps its captured track.
 */
function onFixedFloor(legs: readonly FootTracks[], { planted, steadied }: Contacts, rate: number): Contacts {
  const held = legs.map((leg, side) => withRests(planted[side], leg, rate));
  const wayOf = ({ heel, toe }: FootTracks, start: number, end: number): number => {
    let way = 0;
    for (let at = start + 1; at < end; at++)
      way += Math.min(distanceOf(heel, at, heel, at - 1), distanceOf(toe, at, toe, at - 1));
    return way;
  };
  const stillest = mapTracks(steadied, (track) => track.slice());
  legs.forEach((leg, side) => {
    for (const [start, end] of runsOf(held[side], 1))
      if (wayOf(leg, start, end) < wayOf(steadied[side], start, end))
        for (const part of ['heel', 'toe'] as const)
          stillest[side][part].set(leg[part].subarray(start * 3, end * 3), start * 3);
  });
  return { planted: held, steadied: stillest, isBelt: false };
}

/** The height of a planted toe; and per foot and frame, how far the lower of heel and toe is above its planted height. */
function solesOf(
  feet: readonly FootTracks[],
  planted: readonly Uint8Array[],
): { level: number; clearances: Float32Array[] } {
  const toes = feet.map(({ toe }) => heightsOf(toe));
  const insteps = feet.map(({ heel }, side) =>
    heightsOf(heel).map((height, frame) => height - toes[side][frame]),
  );
  const isEverPlanted = planted.some((foot) => foot.includes(1));
  /** For each foot: its own, or that of both if it is never planted or is mostly on another step than the other. */
  const usual = (values: readonly Float32Array[], share: number, near?: number): number[] => {
    const samples = values.map((each, side) =>
      each.filter(
        (value, frame) =>
          (planted[side][frame] || !isEverPlanted) && Math.abs(value - (near ?? value)) < STAIR,
      ),
    );
    const both = quantile([...samples[0], ...samples[1]], isEverPlanted ? share : 0);
    const own = samples.map((each) => (isEverPlanted && each.length > 0 ? quantile(each, share) : both));
    return own.map((value) => (Math.abs(value - both) < UNEVEN ? value : both));
  };
  // A dancer who is mostly on pointe, or a figure on a step, is not sunk where it stands flat on the floor at zero.
  const lowest = usual(toes, 0);
  // Contacts on another floor would put the median among the highest or lowest on this one.
  const levels = usual(toes, 0.5, Math.min(...usual(toes, 0.5))).map((level, side) =>
    level - lowest[side] > NEAR_FLOOR && Math.abs(lowest[side]) < UNEVEN ? lowest[side] : level,
  );
  // The heel is raised for the end of each contact, and lower than when flat just as it lands.
  const flat = usual(insteps, 0.25);
  return {
    level: Math.min(...levels),
    clearances: toes.map((toe, side) =>
      toe.map((height, frame) => height + Math.min(0, insteps[side][frame] - flat[side]) - levels[side]),
    ),
  };
}

/**
 * Per frame: how far the body is sunk into the floor, and the height of other ground, such as stairs, that it stands on.
 * A deep stretch is sinking if `isSunk`, or if it comes back up to a floor at height zero.
 */
function groundOf(
  lowest: Float32Array,
  planted: readonly Uint8Array[],
  { isAtZero, isSunk }: { readonly isAtZero: boolean; readonly isSunk: boolean },
): { depths: Float32Array; ground: Float32Array } {
  const [depths, ground] = [0, 1].map(() => new Float32Array(lowest.length));
  for (const sign of [-1, 1]) {
    const isOff = Uint8Array.from(lowest, (height) => Number(height * sign > ON_FLOOR));
    for (const [start, end] of runsOf(isOff, 1)) {
      const heights = lowest.subarray(start, end);
      const isStoodOn = (at: number): boolean => sign < 0 || planted.some((foot) => foot[start + at]);
      const isDeep = heights.some((height, at) => height * sign > STAIR && isStoodOn(at));
      const returns = isAtZero && start > 0 && end < lowest.length;
      if (sign < 0 && (!isDeep || returns || isSunk))
        depths.set(
          heights.map((height) => -height * smoothStep(...SUNK, -height)),
          start,
        );
      else if (isDeep) ground.set(heights, start);
    }
  }
  return { depths, ground };
}

/** Fills the valleys that a run's flights leave in a dip, and keeps its edges. */
function withValleysFilled(depths: Float32Array, radius: number): Float32Array {
  const deepest = depths.reduce((most, depth) => Math.max(most, depth), 0);
  if (deepest === 0) return depths;
  const flipped = (values: Float32Array): Float32Array => values.map((value) => deepest - value);
  return flipped(overWindows(flipped(overWindows(depths, radius, 'max')), radius, 'max'));
}

/** How far the body must go back along the floor, where feet slide further than legs can take up; and the longest slide. */
function driftOf(
  legs: readonly FootTracks[],
  { planted, steadied }: Contacts,
  rate: number,
): { drift: Track; longest: number } {
  const frameCount = planted[0].length;
  const [shares, counts, ...steps] = [0, 1, 2, 3].map(() => new Float32Array(frameCount));
  let longest = 0;
  legs.forEach((leg, side) => {
    const still = steadied[side];
    for (const [start, end] of runsOf(planted[side], 1)) {
      const way = [0, 0];
      let furthest = 0;
      for (let frame = start + 1; frame < end; frame++) {
        const [heel, toe] = [still.heel, still.toe].map((track) =>
          distanceOf(track, frame, track, frame - 1),
        );
        const pivot = toe < heel ? leg.toe : leg.heel;
        for (const i of [0, 1]) {
          const step = pivot[frame * 3 + 2 * i] - pivot[frame * 3 + 2 * i - 3];
          steps[i][frame] += step;
          way[i] += step;
        }
        counts[frame]++;
        furthest = Math.max(furthest, Math.hypot(...way));
      }
      const share = smoothStep(...ABSORBED_SLIDE, furthest);
      for (let frame = start; frame < end; frame++) shares[frame] = Math.max(shares[frame], share);
      longest = Math.max(longest, furthest);
    }
  });
  const drift = new Float32Array(frameCount * 3);
  steps.forEach((sums, i) => {
    const own = sums.map((sum, frame) => (shares[frame] * sum) / (counts[frame] || 1));
    let total = 0;
    overWindows(own, radiusOf(DRIFT_SECONDS, rate), 'mean').forEach(
      (step, frame) => (drift[frame * 3 + 2 * i] = total -= step),
    );
  });
  return { drift, longest };
}

/** How far the middle of the hips goes from where it starts, along the floor. */
function travelOf([left, right]: readonly LegPath[]): number {
  const path = flattened(halfway(left.hip, right.hip));
  return left.reach.reduce((most, _, frame) => Math.max(most, distanceOf(path, frame, path, 0)), 0);
}

/** Per frame: 1 within the spans, easing to 0 around them. */
function weightsOf(spans: readonly FrameSpan[], frameCount: number, rate: number): Float32Array {
  const weights = new Float32Array(frameCount);
  const ease = Math.ceil(EASE_SECONDS * rate);
  for (const { start, end } of spans)
    for (let frame = Math.max(0, start - ease); frame < Math.min(frameCount, end + ease); frame++) {
      const weight = 1 - smoothStep(0, ease + 1, Math.max(start - frame, frame + 1 - end));
      weights[frame] = Math.max(weights[frame], weight);
    }
  return weights;
}

export interface LockOptions {
  /** The frames to lock. Absent: all. */
  readonly spans?: readonly FrameSpan[];
  /** Feet under the floor are sunk however deep they are, and on no stairs. */
  readonly isSunk?: boolean;
}

/** For the left leg and the right. */
export function planFootLock(
  given: readonly LegPath[],
  rate: number,
  { spans, isSunk = false }: LockOptions,
): FootLock {
  const frameCount = given[0].reach.length;
  const weights = weightsOf(spans ?? [{ start: 0, end: frameCount }], frameCount, rate);
  const first = contactsOf(given, rate);
  const { level, clearances } = solesOf(given, first.planted);
  const isAtZero = Math.abs(level) < STAIR;
  const lowest = clearances[0].map((height, frame) => Math.min(height, clearances[1][frame]));
  const { depths, ground } = groundOf(lowest, first.planted, { isAtZero, isSunk });
  const rises = withValleysFilled(depths, radiusOf(FLIGHT_SECONDS, rate)).map(
    (depth, frame) => depth * weights[frame],
  );
  const shift = new Float32Array(frameCount * 3);
  const base = isAtZero && !spans ? Math.max(0, -level) : 0;
  rises.forEach((rise, frame) => (shift[frame * 3 + 1] = base + rise));

  // A foot that was sunk is in contact too, once it is back on the floor.
  const risen = shifted(given, shift);
  const onFloor = rises.some(Boolean) ? contactsOf(risen, rate) : first;
  const found = onFloor.isBelt ? onFloor : onFixedFloor(risen, onFloor, rate);
  const [planted, bearing] = [found, onFloor].map((each) =>
    each.planted.map((foot) => foot.map((flag, frame) => flag & Number(weights[frame] > 0))),
  );
  const { drift, longest } = driftOf(given, { ...found, planted: bearing }, rate);
  const isInPlace = found.isBelt || longest > Math.max(BELT_SLIDE, 2 * travelOf(given));
  if (!isInPlace) drift.forEach((way, at) => (shift[at] += way));

  const tracks = shifted(given, shift).map((leg, side) => {
    const clearance = clearances[side].map((height, frame) => height + rises[frame] - ground[frame]);
    const source = isInPlace ? leg : found.steadied[side];
    return { ...leg, source, target: leg, sourceClearance: clearance, targetClearance: clearance };
  });
  const contacts = planted.map((foot) => ({ foot }));
  const planting = plantFeet(tracks, rate, 0, { contacts, isBelt: isInPlace });
  const lifts = roundRises(
    planting,
    tracks.map(({ targetClearance }) => targetClearance),
    rate,
  );
  lifts.forEach((lift, frame) => (shift[frame * 3 + 1] += lift * weights[frame]));
  return {
    shift,
    moves: planting.moves.map((track) => track.map((way, at) => way * weights[Math.floor(at / 3)])),
    contactCount: bearing.flatMap((foot) => [...runsOf(foot, 1)]).length,
    isInPlace,
  };
}
