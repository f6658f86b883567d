import { t } from '@vscode/l10n';
import { seenQuantile } from '../../model/arithmetic';
import { type Clip, hasStandInBody } from '../../model/clip';
import { rowTimesOf } from '../../model/clipBase';
import { evenView, type RowMap } from '../../model/evenSteps';
import { frameClockOf, tickAt } from '../../model/frameClock';
import { frameRuns } from '../../model/frames';
import type { Placement } from '../../model/placement';
import { placeClip } from '../placement/placeClip';
import {
  type Assumption,
  type MeasureName,
  type MeasureOptions,
  type MotionMeasures,
  THRESHOLDS,
} from './definitions';
import { type MeasuredBody, measuredBody } from './measuredBody';

/** What each measure is the mean of: a value for each frame, NaN where there is none. */
type FrameMeasures = Readonly<Record<MeasureName, Float32Array>>;

/** A third difference spans this many earlier frames. */
const JERK_SPAN = 3;
/** The figure stands at the height that it is below in this share of the frames. */
const STANDING_SHARE = 0.25;
/** Metres. Toes that stay further above the lowest point are not what the figure stands on. */
const MAX_TOE_HEIGHT = 0.15;

/** In metres and seconds, for each frame, NaN in gaps. Heights are above the floor. */
interface Tracks extends FrameMeasures {
  readonly lowest: Float32Array;
  readonly lowestToe: Float32Array;
  /** Speeds are along the floor, from the frame before. */
  readonly toes: readonly { readonly heights: Float32Array; readonly speeds: Float32Array }[];
}

/** Views of one buffer: in a folder of short clips, allocating each would cost more than filling it. */
function blankTracks(toeCount: number, frameCount: number): Tracks {
  const all = new Float32Array((6 + 2 * toeCount) * frameCount).fill(NaN);
  let used = 0;
  const next = (): Float32Array => all.subarray(used, (used += frameCount));
  const toes = [];
  for (let toe = 0; toe < toeCount; toe++) toes.push({ heights: next(), speeds: next() });
  return {
    skatingRatio: next(),
    jerk: next(),
    penetration: next(),
    floating: next(),
    lowest: next(),
    lowestToe: next(),
    toes,
  };
}

function lowestOf(positions: Float32Array, start: number, points: readonly number[], sign: number): number {
  let lowest = Infinity;
  for (let i = 0; i < points.length; i++) {
    const height = positions[start + points[i] * 3] * sign;
    if (height < lowest) lowest = height;
  }
  return lowest === Infinity ? NaN : lowest;
}

/** Over the joints, of the four frames that end at `start`. */
function meanThirdDifference(
  p: Float32Array,
  start: number,
  joints: readonly number[],
  stride: number,
): number {
  let total = 0;
  let count = 0;
  for (let i = 0; i < joints.length; i++) {
    const d = start + joints[i] * 3;
    const c = d - stride;
    const b = c - stride;
    const a = b - stride;
    const x = p[d] - p[a] + 3 * (p[b] - p[c]);
    const y = p[d + 1] - p[a + 1] + 3 * (p[b + 1] - p[c + 1]);
    const z = p[d + 2] - p[a + 2] + 3 * (p[b + 2] - p[c + 2]);
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length < Infinity)) continue;
    total += length;
    count++;
  }
  return total / count;
}

/** All but `skatingRatio`, which needs to know where the figure stands. */
function readTracks(clip: Clip, body: MeasuredBody, floor: number): Tracks {
  const { axis, sign } = body.up.value;
  const { metres } = body.unit.value;
  const rate = body.frameRate.value;
  const jerkScale = metres * rate ** 3;
  const stride = body.pointCount * 3;
  const [across, along] = [(axis + 1) % 3, (axis + 2) % 3];
  const clock = frameClockOf(clip);
  const tracks = blankTracks(body.toes.length, clip.frameCount);
  const { lowest, lowestToe, jerk, penetration, floating, toes } = tracks;
  let unbroken = 0;
  for (const [first, count] of frameRuns(clip.frameCount, stride)) {
    const from = Math.max(0, first - JERK_SPAN);
    const positions = body.read(from, first + count - from);
    for (let frame = first; frame < first + count; frame++, unbroken++) {
      // No difference is taken across frame numbers that skip.
      if (clock && tickAt(clock, frame) - tickAt(clock, frame - 1) !== 1) unbroken = 0;
      const start = (frame - from) * stride;
      const height = lowestOf(positions, start + axis, body.points, sign) * metres - floor;
      lowest[frame] = height;
      penetration[frame] = Math.max(0, -height);
      floating[frame] = Math.max(0, height - THRESHOLDS.contactHeight);
      lowestToe[frame] = lowestOf(positions, start + axis, body.toes, sign) * metres - floor;
      if (unbroken >= JERK_SPAN)
        jerk[frame] = meanThirdDifference(positions, start, body.joints, stride) * jerkScale;
      for (let toe = 0; toe < toes.length; toe++) {
        const at = start + body.toes[toe] * 3;
        toes[toe].heights[frame] = positions[at + axis] * sign * metres - floor;
        if (unbroken === 0) continue;
        const x = positions[at + across] - positions[at + across - stride];
        const z = positions[at + along] - positions[at + along - stride];
        toes[toe].speeds[frame] = Math.sqrt(x * x + z * z) * metres * rate;
      }
    }
  }
  return tracks;
}

/** Of the values that are not NaN, between two indices that may lie outside; NaN if there are none. */
function seenMean(values: Float32Array, start = 0, end = values.length): number {
  let total = 0;
  let count = 0;
  for (let i = Math.max(0, start); i < end && i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    total += values[i];
    count++;
  }
  return total / count;
}

/** Writes 1 where a toe skates from the frame before, and 0 where one is seen and none does. */
function markSkating({ toes, skatingRatio: out }: Tracks, level: number): void {
  const { contactHeight, skatingSpeed, skatingFrames } = THRESHOLDS;
  const reach = skatingFrames >> 1;
  for (const { heights, speeds } of toes)
    for (let frame = 1; frame < out.length; frame++) {
      if (out[frame] === 1 || Number.isNaN(speeds[frame])) continue;
      const skates =
        speeds[frame] > skatingSpeed &&
        Math.max(heights[frame - 1], heights[frame]) - level < contactHeight &&
        seenMean(speeds, frame - reach, frame + reach + 1) > skatingSpeed;
      out[frame] = skates ? 1 : 0;
    }
}

/**
 * The height from which contact is judged: zero if the toes stand near the floor, and NaN without toes. A figure
 * that hovers or is sunk still skates, and a toe's joint or marker can be well above the sole.
 */
function standingLevel({ lowest, lowestToe }: Tracks): number {
  const isAway = (level: number): boolean => !(Math.abs(level) < THRESHOLDS.contactHeight);
  const toes = seenQuantile(lowestToe, STANDING_SHARE);
  if (!isAway(toes)) return 0;
  const body = seenQuantile(lowest, STANDING_SHARE);
  if (!(toes - body > MAX_TOE_HEIGHT)) return Math.max(body, toes - THRESHOLDS.contactHeight / 2);
  return isAway(body) ? body : 0;
}

/**
 * The measures, and the frames that they are means of, with `rows` if those were interpolated from uneven ones. Without
 * a `placement`, one is made if the clip needs it.
 */
export function measureMotion(
  given: Clip,
  placement?: Placement,
  { floorHeight }: MeasureOptions = {},
): { measures: MotionMeasures; frames: FrameMeasures; rows?: RowMap } {
  const even = rowTimesOf(given) && evenView({ clip: given, placement: placement ?? placeClip(given) });
  const clip = even?.clip ?? given;
  const body = measuredBody(clip, even?.placement ?? placement);
  const floor = floorHeight ?? body.floor;
  const tracks = readTracks(clip, body, floor);
  const level = standingLevel(tracks);
  const contactLevel = floorHeight === undefined ? level : 0;
  markSkating(tracks, contactLevel);

  const noFeet = Number.isNaN(level) ? t`Found no pair of feet, by name or by shape.` : undefined;
  const noFloor =
    Math.abs(contactLevel) > THRESHOLDS.floorDistance
      ? t`The floor is unknown: the figure stands at a height of ${(floor + level).toFixed(2)} m.`
      : undefined;
  const reasons: Partial<Record<MeasureName, string>> = {};
  const valueOf = (name: MeasureName, minFrames: number, lack?: string): number | null => {
    const value = seenMean(tracks[name]);
    const reason =
      body.fault ??
      (clip.frameCount < minFrames ? t`The clip has too few frames.` : lack) ??
      (Number.isFinite(value) ? undefined : t`Gaps leave too few frames in a row.`);
    if (reason) reasons[name] = reason;
    return reason ? null : value;
  };
  const assumed: Assumption[] = [];
  for (const fact of ['frameRate', 'unit', 'up'] as const)
    if (body[fact].source === 'assumed') assumed.push(fact);
  if (hasStandInBody(clip)) assumed.push('body');
  if (contactLevel) assumed.push('floor');
  const measures = {
    skatingRatio: valueOf('skatingRatio', THRESHOLDS.skatingFrames + 1, noFeet),
    jerk: valueOf('jerk', JERK_SPAN + 1),
    penetration: valueOf('penetration', 1, noFeet ?? noFloor),
    floating: valueOf(
      'floating',
      1,
      noFeet ?? noFloor ?? (body.endsAtAnkles ? t`The legs end at the ankles.` : undefined),
    ),
    reasons,
    assumed,
    contactFloor: reasons.skatingRatio ? null : floor + contactLevel,
    frameRate: body.frameRate,
    unit: body.unit,
    up: body.up,
  };
  return { measures, frames: tracks, rows: even?.rows };
}
