import { median } from '../../model/arithmetic';
import { runsOf, spreadIndices } from '../../model/frames';

/** One point's path as frames × 3: metres, Y up, NaN in gaps. */
export type Track = Float32Array;

/** The back and the front of a foot: heel and toe markers, or the ankle and ball joints. */
export interface FootTracks {
  readonly heel: Track;
  readonly toe: Track;
}

/** Per frame, 1 where that part bears on the floor. */
export interface FootContacts {
  readonly heel: Uint8Array;
  readonly toe: Uint8Array;
  readonly foot: Uint8Array;
}

/** Metres a second that a planted point may show, plus a share of the body's own speed. */
const PLANTED_SPEED = 0.25;
const PLANTED_SHARE = 0.15;
/** Metres above the height at which the point usually rests. An ankle is slow in a run's flight too, but high. */
const PLANTED_HEIGHT = 0.05;
/** A slope is measured between resting places at least this many metres apart. */
const SLOPE_BASE = 0.5;
const SLOPE_SAMPLES = 48;
/** Over fewer metres than a long stride, a slope may be a drift in height. */
const MIN_SLOPE_LENGTH = 1.5;
/** Speeds are differences over this long either way, which evens out marker noise. */
const SPEED_SECONDS = 0.02;
const BODY_SPEED_SECONDS = 0.35;
const SHORTEST_SWING_SECONDS = 0.12;
const SHORTEST_CONTACT_SECONDS = 0.06;

/** Per frame, in metres a second. */
export function speedsOf(track: Track, frameRate: number, seconds = SPEED_SECONDS): Float32Array {
  const last = track.length / 3 - 1;
  const reach = Math.max(1, Math.round(seconds * frameRate));
  return new Float32Array(last + 1).map((_, frame) => {
    const from = Math.max(0, frame - reach) * 3;
    const to = Math.min(last, frame + reach) * 3;
    const way = Math.hypot(
      track[to] - track[from],
      track[to + 1] - track[from + 1],
      track[to + 2] - track[from + 2],
    );
    return (way * frameRate * 3) / Math.max(3, to - from);
  });
}

/** The mean of two tracks, or of two lists of speeds. */
export function halfway(a: Track, b: Track): Track {
  return a.map((value, i) => (value + b[i]) / 2);
}

/** The height, in any frame, of a floor that slopes as the point's resting places do. Undefined if they are level. */
function slopingFloor(track: Track, resting: Uint32Array): ((frame: number) => number) | undefined {
  const frames = spreadIndices(resting.length, SLOPE_SAMPLES).map((i) => resting[i]);
  if (frames.length === 0) return undefined;
  const wayOf = (from: number, to: number): number[] =>
    [0, 2].map((axis) => track[to * 3 + axis] - track[from * 3 + axis]);
  const furthestFrom = (from: number): number =>
    frames.reduce((a, b) => (Math.hypot(...wayOf(from, b)) > Math.hypot(...wayOf(from, a)) ? b : a));
  const end = furthestFrom(frames[0]);
  const [x, z] = wayOf(end, furthestFrom(end));
  const length = Math.hypot(x, z);
  if (length < MIN_SLOPE_LENGTH) return undefined;
  const along = (frame: number): number => (track[frame * 3] * x + track[frame * 3 + 2] * z) / length;
  const heightOf = (frame: number): number => track[frame * 3 + 1];
  // The median of the pairs' slopes is not swayed by a heel that lifts, or by a foot held in the air.
  const slope = median(
    frames.flatMap((a) =>
      frames
        .filter((b) => along(b) - along(a) > SLOPE_BASE)
        .map((b) => (heightOf(b) - heightOf(a)) / (along(b) - along(a))),
    ),
  );
  if (!(Math.abs(slope) * length > PLANTED_HEIGHT / 2)) return undefined;
  const level = median(frames.map((frame) => heightOf(frame) - slope * along(frame)));
  return (frame) => level + slope * along(frame);
}

function plantedFrames(track: Track, bodySpeeds: Float32Array, frameRate: number): Uint8Array {
  const speeds = speedsOf(track, frameRate);
  const slowHeights = new Float32Array(speeds.length);
  const slowFrames = new Uint32Array(speeds.length);
  let slowCount = 0;
  const slow = new Uint8Array(speeds.length).map((_, frame) => {
    const isSlow = speeds[frame] < PLANTED_SPEED + PLANTED_SHARE * bodySpeeds[frame];
    if (!isSlow) return 0;
    slowFrames[slowCount] = frame;
    slowHeights[slowCount++] = track[frame * 3 + 1];
    return 1;
  });
  const resting = slowHeights.subarray(0, slowCount).sort()[Math.floor(slowCount / 4)];
  // A ramp slopes, and so does a level floor as cameras that were calibrated on a small board see it.
  const floorAt = slopingFloor(track, slowFrames.subarray(0, slowCount));
  return slow.map((_, frame) =>
    Number(
      slow[frame] && track[frame * 3 + 1] < Math.max(resting, floorAt?.(frame) ?? resting) + PLANTED_HEIGHT,
    ),
  );
}

/** Closes flickers, and drops touches too brief to bear weight. Runs at the clip's ends may be cut short. */
function tidy(flags: Uint8Array, frameRate: number): Uint8Array {
  for (const [value, seconds] of [
    [0, SHORTEST_SWING_SECONDS],
    [1, SHORTEST_CONTACT_SECONDS],
  ] as const) {
    for (const [start, end] of runsOf(flags, value)) {
      if (start > 0 && end < flags.length && end - start < seconds * frameRate)
        flags.fill(1 - value, start, end);
    }
  }
  return flags;
}

/** Per frame, in metres a second. A body keeps its speed while it is out of sight. */
export function bodySpeedsOf([left, right]: readonly FootTracks[], frameRate: number): Float32Array {
  const speeds = speedsOf(halfway(left.heel, right.heel), frameRate, BODY_SPEED_SECONDS);
  let latest = speeds.find((speed) => !Number.isNaN(speed)) ?? 0;
  return speeds.map((speed) => (Number.isNaN(speed) ? latest : (latest = speed)));
}

/** For the left foot and the right. */
export function findContacts(feet: readonly FootTracks[], frameRate: number): FootContacts[] {
  const bodySpeeds = bodySpeedsOf(feet, frameRate);
  const contacts: FootContacts[] = [];
  for (const tracks of feet) {
    const heel = plantedFrames(tracks.heel, bodySpeeds, frameRate);
    const toe = plantedFrames(tracks.toe, bodySpeeds, frameRate);
    const foot = tidy(
      heel.map((flag, frame) => flag | toe[frame]),
      frameRate,
    );
    for (const part of [heel, toe]) part.set(tidy(part, frameRate).map((flag, frame) => flag & foot[frame]));
    contacts.push({ heel, toe, foot });
  }
  return contacts;
}
