// Where the target's ankles and hips must be, for its feet to do on the floor what the source's do.
import { findDrift } from '../../analysis/gait/belt';
import { type FootContacts, type FootTracks, speedsOf, type Track } from '../../analysis/gait/contacts';
import { findFloorContacts } from '../../analysis/gait/footSlide';
import { distanceOf, flattened } from '../../analysis/gait/footTracks';
import { clamp, quantile } from '../../model/arithmetic';
import { runsOf } from '../../model/frames';
import { smoothStep } from '../../model/geometry';

/**
 * One leg through the clip, with the target's limbs turned as the source's. Each figure is measured in the length of its
 * own legs, so both travel alike.
 */
export interface LegTracks {
  readonly source: FootTracks;
  readonly target: FootTracks;
  readonly hip: Track;
  /** The target's foot has no joint to roll over, so its ankle is held for as long as the source's is slow. */
  readonly isToeless?: boolean;
  /** How much further than usual the foot may be held from its track. Wide hips swing it far as they turn. */
  readonly swing?: number;
  /** Per frame: the heights of the soles, and how far the target's leg reaches. */
  readonly sourceClearance: Float32Array;
  readonly targetClearance: Float32Array;
  readonly reach: Float32Array;
}

export interface Planting {
  /** Per frame: how far the hips rise. */
  readonly lifts: Float32Array;
  /** Per frame: how far the left hip rises beyond that, and the right one sinks. */
  readonly tilts: Float32Array;
  /** Per leg: how far its ankle goes from its track. */
  readonly moves: readonly Track[];
}

/** Contacts are judged on a figure with legs of this many metres. */
export const USUAL_LEG = 0.85;
/** In leg lengths: a sole that rests within this of the floor is on it, and one beyond the other is in the air. */
export const NEAR_FLOOR = 0.08;
const IN_AIR = 0.3;
/** In leg lengths: the furthest that a foot is held from its track, and that the hips drop for it. */
export const MAX_HOLD = 0.2;
const MAX_DROP = 0.1;
/** The target's foot rolls differently, which adds slide. So this share of the source's is taken off, up to this speed. */
const DAMPING = { share: 0.15, speed: 0.04 };
/** In leg lengths a second: an ankle is at rest below the first speed, and lifting above the second. */
const HEEL_OFF = [0.2, 0.5] as const;
/** In leg lengths a second: a foot that is faster than this skates, and cannot be slowed without being left behind. */
const SKATING = [0.35, 0.7] as const;
/** In leg lengths: the legs lift a foot out of this depth, and the body rises by the rest. */
const SHALLOW = 0.04;
/** A foot stands on something if its height keeps within these leg lengths for this long. */
const STANDING = { range: 0.015, seconds: 0.2 };
/** A foot is at rest if a part of it is slower than these leg lengths a second for this long. */
const RESTING = { speed: 0.22, seconds: 0.06 };
export const RELEASE_SECONDS = 0.3;
const SMOOTHING_SECONDS = 0.05;
const CORNER_SECONDS = 0.03;
/** In leg lengths: how far a sole may dip under the floor as it lands, which spares the knee a pop. */
const GIVE = 0.01;
const MAX_RADIUS = 32;

type Run = readonly [start: number, end: number];

/** Carries the values at the ends of the runs into the frames between them, fading to zero in a long gap. */
function easeBetween(values: Float32Array, size: number, runs: readonly Run[], releaseFrames: number): void {
  const frameCount = values.length / size;
  for (let at = 0; at <= runs.length; at++) {
    const [last, next] = [(runs[at - 1]?.[1] ?? -Infinity) - 1, runs[at]?.[0] ?? Infinity];
    const span = Math.min(next - last, releaseFrames);
    for (let frame = Math.max(0, last + 1); frame < Math.min(next, frameCount); frame++) {
      const [fading, coming] = [frame - last, next - frame].map((way) => 1 - smoothStep(0, span, way));
      for (let i = 0; i < size; i++)
        values[frame * size + i] =
          (fading && fading * values[last * size + i]) + (coming && coming * values[next * size + i]);
    }
  }
}

/** Through a contact, the part of the foot that is at rest in the source moves the share of its way that `keep` gives. */
function hold(
  { source, target, isToeless, swing = 0 }: LegTracks,
  [start, end]: Run,
  frameRate: number,
  keep: (slide: number) => number,
  moves: Track,
): void {
  const total = [0, 0, 0];
  for (let frame = start + 1; frame < end; frame++) {
    const heel = distanceOf(source.heel, frame, source.heel, frame - 1);
    const toe = distanceOf(source.toe, frame, source.toe, frame - 1);
    const heelWay = Math.hypot(
      ...[0, 2].map((i) => source.heel[frame * 3 + i] - source.heel[frame * 3 + i - 3]),
    );
    const isRolling = isToeless ? smoothStep(...HEEL_OFF, heelWay * frameRate) : 1;
    const onToe = heel === toe ? 0 : isRolling / (1 + (toe / heel) ** 4);
    const step = ({ heel, toe }: FootTracks, at: number): number =>
      (1 - onToe) * (heel[at] - heel[at - 3]) + onToe * (toe[at] - toe[at - 3]);
    const share = keep(Math.hypot(step(source, frame * 3), step(source, frame * 3 + 2)));
    for (let axis = 0; axis < 3; axis += 2) {
      const at = frame * 3 + axis;
      moves[at] = moves[at - 3] + share * step(source, at) - step(target, at);
      total[axis] += moves[at];
    }
  }
  const limit = MAX_HOLD + swing;
  for (let at = start * 3; at < end * 3; at++)
    moves[at] = clamp(moves[at] - total[at % 3] / (end - start), -limit, limit);
}

/** A moving mean, or a moving maximum that is at least zero, with the ends held. */
export function overWindows(values: Float32Array, radius: number, kind: 'mean' | 'max'): Float32Array {
  const last = values.length - 1;
  return values.map((_, frame) => {
    let result = 0;
    for (let at = frame - radius; at <= frame + radius; at++) {
      const value = values[clamp(at, 0, last)];
      result = kind === 'max' ? Math.max(result, value) : result + value / (2 * radius + 1);
    }
    return result;
  });
}

/** Two passes of a moving mean, which leave no corners. */
function smoothed(values: Float32Array, radius: number): Float32Array {
  return overWindows(overWindows(values, radius, 'mean'), radius, 'mean');
}

/** Widened before they are smoothed, so that no peak is lowered. */
function smoothedPeaks(values: Float32Array, radius: number): Float32Array {
  return smoothed(overWindows(values, 2 * radius, 'max'), radius);
}

export function mapTracks<Foot extends FootTracks>(
  feet: readonly Foot[],
  change: (track: Track) => Track,
): Foot[] {
  return feet.map((foot) => ({ ...foot, heel: change(foot.heel), toe: change(foot.toe) }));
}

/** How far the hips must drop for the leg to reach, where dropping helps. */
function dropFor({ hip, target, reach }: LegTracks, moves: Track, frame: number, lift: number): number {
  const way = (axis: number): number =>
    hip[frame * 3 + axis] - target.heel[frame * 3 + axis] - moves[frame * 3 + axis];
  const highest = Math.sqrt(Math.max(0, reach[frame] ** 2 - way(0) ** 2 - way(2) ** 2));
  return clamp(way(1) + lift - highest, 0, MAX_DROP) * smoothStep(0.3, 0.6, way(1));
}

/**
 * Per frame: how far the source has sunk into its floor, as captures from few sensors do. It has not where a foot comes
 * to stand on lower ground, nor in a fall with which the clip begins or ends.
 */
function sinkingOf(legs: readonly LegTracks[], frameRate: number): Float32Array {
  const [left, right] = legs.map(({ sourceClearance }) => sourceClearance);
  const depths = left.map((height, frame) => Math.max(0, -Math.min(height, right[frame]) - SHALLOW));
  const span = Math.max(2, Math.round(STANDING.seconds * frameRate));
  const standsAt = (heights: Float32Array, frame: number): boolean =>
    heights[frame] < -NEAR_FLOOR &&
    frame + span <= heights.length &&
    heights.subarray(frame, frame + span).every((each) => Math.abs(each - heights[frame]) < STANDING.range);
  const isUnder = Uint8Array.from(depths, (depth) => Number(depth > 0));
  for (const [start, end] of runsOf(isUnder, 1)) {
    const stretch = depths.subarray(start, end);
    const isFall = (start === 0 || end === depths.length) && stretch.some((depth) => depth > IN_AIR);
    if (isFall || stretch.some((_, at) => standsAt(left, start + at) || standsAt(right, start + at)))
      stretch.fill(0);
  }
  return depths;
}

/**
 * Makes the ankles' rises relative to the body, and rounds their corners, which a nearly straight knee would show as pops.
 * Gives the body's lifts, which take over what that leaves under the floor.
 */
export function roundRises(
  { lifts, moves }: Pick<Planting, 'lifts' | 'moves'>,
  clearances: readonly Float32Array[],
  rate: number,
): Float32Array {
  const radius = clamp(Math.round(CORNER_SECONDS * rate), 1, MAX_RADIUS);
  const depths = new Float32Array(lifts.length);
  moves.forEach((track, side) => {
    const rises = lifts.map((lift, frame) => track[frame * 3 + 1] - lift);
    smoothed(rises, radius).forEach((rise, frame) => {
      track[frame * 3 + 1] = rise;
      depths[frame] = Math.max(depths[frame], -(clearances[side][frame] + lifts[frame] + rise));
    });
  });
  return smoothedPeaks(depths, radius).map((lack, frame) => lifts[frame] + lack);
}

/** A foot's contacts, and the times when it is at rest at any height: to let go of it then would make it slide. */
export function withRests(planted: Uint8Array, { heel, toe }: FootTracks, frameRate: number): Uint8Array {
  const [heelSpeeds, toeSpeeds] = [heel, toe].map((track) => speedsOf(flattened(track), frameRate));
  const isSlow = planted.map((_, at) => Number(Math.min(heelSpeeds[at], toeSpeeds[at]) < RESTING.speed));
  const held = planted.slice();
  for (const [start, end] of runsOf(isSlow, 1))
    if (end - start >= RESTING.seconds * frameRate) held.fill(1, start, end);
  return held;
}

function sourceContacts(
  legs: readonly LegTracks[],
  frameRate: number,
): { contacts: Pick<FootContacts, 'foot'>[]; isBelt: boolean } {
  const feet = mapTracks(
    legs.map(({ source }) => source),
    (track) => track.map((value) => value * USUAL_LEG),
  );
  const { steadied, isBelt } = findDrift(feet, frameRate);
  // Without their heights, feet on stairs and platforms count as planted too.
  const contacts = findFloorContacts(feet, frameRate, mapTracks(steadied, flattened)).map(
    ({ foot }, side) => ({
      foot: isBelt ? foot : withRests(foot, legs[side].source, frameRate),
    }),
  );
  return { contacts, isBelt };
}

/**
 * `slideShare` is the share of the source's own sliding that is kept: less than all on a larger figure. `given` contacts
 * replace those that are found in the source. `maxTilt` limits `tilts`.
 */
export function plantFeet(
  legs: readonly LegTracks[],
  frameRate: number,
  slideShare: number,
  given?: { readonly contacts: readonly Pick<FootContacts, 'foot'>[]; readonly isBelt: boolean },
  maxTilt = 0,
): Planting {
  const frameCount = legs[0].reach.length;
  const { contacts = [], isBelt = false } = given ?? (frameCount > 2 ? sourceContacts(legs, frameRate) : {});
  const radius = Math.min(MAX_RADIUS, frameCount - 1, Math.round(SMOOTHING_SECONDS * frameRate));

  const keep = (slide: number): number => {
    if (isBelt) return 1;
    const share = slideShare * (1 - Math.min(DAMPING.share, DAMPING.speed / (slide * frameRate)));
    return share && share + (1 - share) * smoothStep(...SKATING, slide * frameRate);
  };

  const sinking = given ? new Float32Array(frameCount) : smoothedPeaks(sinkingOf(legs, frameRate), radius);
  const raised = (clearance: Float32Array): Float32Array =>
    clearance.map((height, frame) => height + sinking[frame]);

  const feet = legs.map((leg, side) => {
    const [sourceClearance, targetClearance] = [leg.sourceClearance, leg.targetClearance].map(raised);
    const runs = contacts[side] ? [...runsOf(contacts[side].foot, 1)] : [];
    const [moves, floor] = [new Float32Array(frameCount * 3), new Float32Array(frameCount)];
    for (const run of runs) {
      hold(leg, run, frameRate, keep, moves);
      const level = quantile(sourceClearance.subarray(...run), 0.4);
      floor.fill(Math.abs(level) < NEAR_FLOOR ? level : 0, ...run);
    }
    easeBetween(moves, 3, runs, RELEASE_SECONDS * frameRate);
    easeBetween(floor, 1, runs, RELEASE_SECONDS * frameRate);
    const heights = sourceClearance.map((height, frame) => height - floor[frame]);
    // A foot that is a little under the floor comes up to it; one far under is going downstairs.
    const rises = heights.map(
      (height, frame) =>
        height * (height < 0 ? smoothStep(NEAR_FLOOR, IN_AIR, -height) : 1) - targetClearance[frame],
    );
    const bearing = heights.map((height) => 1 - smoothStep(0, NEAR_FLOOR, height));
    return { leg, moves, heights, rises, bearing, isPlanted: contacts[side]?.foot };
  });

  const [left, right] = feet;
  const lifts = smoothed(
    left.rises.map((rise, frame) => {
      const [a, b] = [left.bearing[frame], right.bearing[frame]];
      return (a * rise + b * right.rises[frame]) / Math.max(1, a + b);
    }),
    radius,
  );
  // A straight leg bends by 25° to lose 2 cm, so where the feet disagree the hips give first.
  const tilts = smoothed(
    left.rises.map((rise, frame) => {
      const tilt = clamp((rise - right.rises[frame]) / 2, -maxTilt, maxTilt);
      return tilt * left.bearing[frame] * right.bearing[frame];
    }),
    radius,
  );
  const drops = new Float32Array(frameCount);
  for (const [side, { leg, moves, heights, rises, bearing, isPlanted }] of feet.entries()) {
    for (let frame = 0; frame < frameCount; frame++) {
      const inAir = smoothStep(NEAR_FLOOR, IN_AIR, heights[frame]);
      const lift = lifts[frame] + (side === 0 ? tilts[frame] : -tilts[frame]);
      moves[frame * 3 + 1] = inAir * lift + (1 - inAir) * rises[frame];
      const weight = isPlanted ? isPlanted[frame] : bearing[frame];
      drops[frame] = Math.max(drops[frame], weight && weight * dropFor(leg, moves, frame, lift));
      moves[frame * 3 + 1] += sinking[frame];
    }
  }
  smoothedPeaks(drops, radius).forEach((drop, frame) => (lifts[frame] += sinking[frame] - drop));
  const moves = feet.map((foot) => foot.moves);
  if (given) return { lifts, tilts, moves };

  // Each sole's height without its move, as over a floor that gives a little.
  const clearances = feet.map(({ heights, moves }) =>
    heights.map((height, frame) => Math.max(0, height) + GIVE - moves[frame * 3 + 1]),
  );
  const rounded = roundRises({ lifts, moves }, clearances, frameRate);
  for (const track of moves) rounded.forEach((lift, frame) => (track[frame * 3 + 1] += lift));
  return { lifts: rounded, tilts, moves };
}
