// Poses a leg from its measurements, and finds the measurements that a subject lacks from the markers.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { DEGREE, nearestAngle } from '../../model/angles';
import { mean, seenMedian, sum } from '../../model/arithmetic';
import { cross, isSeen, midpoint, minus, plusScaled } from '../../model/geometry';
import { type Pose, SIDE_LETTERS, type SideLetter } from './markerSet';
import { gather, type LegMeasurement, type Measurements } from './measurements';
import {
  across,
  type Axes,
  footOffsets,
  footSegment,
  hipOffset,
  type Limb,
  limbSegment,
  pelvisOf,
  pointIn,
  type Segment,
  type SideSign,
  torsionBetween,
  unit,
  untorsioned,
  wandRotation,
} from './segments';

const USUAL_MARKER_DIAMETER = 14;
/** A wand that turns its segment further than this from the one above was not put on the outside of it. */
const MAX_TURN_DEGREES = 50;
/** On a flat foot the heel's marker is up to 10° above the toe's. */
const MAX_FLAT_DEGREES = 18;

export const signOf = (side: SideLetter): SideSign => (side === 'L' ? 1 : -1);

/** The median over the poses that have a value, or NaN. */
function usual(poses: readonly Pose[], measure: (pose: Pose) => number): number {
  return seenMedian(poses.map(measure));
}

/** The same of radians, in degrees. They can lie on both sides of half a turn. */
function usualDegrees(poses: readonly Pose[], measure: (pose: Pose) => number): number {
  let first = NaN;
  const angle = usual(poses, (pose) => {
    const value = measure(pose);
    if (Number.isNaN(first)) first = value;
    return nearestAngle(value, first);
  });
  return nearestAngle(angle / DEGREE, 0, 360);
}

export function posePelvis({ LASI, RASI, LPSI, RPSI, SACR }: Pose): Segment {
  const back = midpoint(LPSI, RPSI);
  return pelvisOf(LASI, RASI, isSeen(back) ? back : SACR);
}

export interface LegSegments {
  readonly hip: ReadonlyVec3;
  readonly thigh: Segment;
  readonly shank: Segment;
  readonly upperShank: Axes;
  readonly foot: Segment;
}

/** One leg of the model. It needs every length, and takes an offset that is absent as none. */
export class Leg {
  readonly sign: SideSign;
  private readonly hipOffset: ReadonlyVec3;
  private readonly markerRadius: number;
  private readonly values: Partial<Record<LegMeasurement, number>>;

  constructor(
    readonly side: SideLetter,
    measurements: Measurements,
  ) {
    const { LLegLength, RLegLength, InterAsisDistance = NaN } = measurements;
    this.sign = signOf(side);
    this.markerRadius = (measurements.MarkerDiameter ?? USUAL_MARKER_DIAMETER) / 2;
    const own = Object.entries(measurements).filter(([name]) => name.startsWith(side));
    this.values = Object.fromEntries(own.map(([name, value]) => [name.slice(1), value]));
    const { LegLength = NaN, AsisTrocanterDistance = 0.1288 * LegLength - 48.56 } = this.values;
    const meanLength = ((LLegLength ?? LegLength) + (RLegLength ?? LegLength)) / 2;
    this.hipOffset = hipOffset(
      this.sign,
      meanLength,
      InterAsisDistance,
      AsisTrocanterDistance + this.markerRadius,
    );
  }

  thighLimb(pose: Pose, pelvis = posePelvis(pose)): Limb {
    return this.limb(pointIn(pelvis, this.hipOffset), pose[`${this.side}KNE`], this.values.KneeWidth);
  }

  shankLimb(pose: Pose, knee: ReadonlyVec3): Limb {
    return this.limb(knee, pose[`${this.side}ANK`], this.values.AnkleWidth);
  }

  segments(pose: Pose, pelvis?: Segment): LegSegments {
    const { side, sign } = this;
    const radians = (name: LegMeasurement): number => (this.values[name] ?? 0) * DEGREE;
    const limb = this.thighLimb(pose, pelvis);
    const thigh = limbSegment(limb, pose[`${side}THI`], radians('ThighRotation'));
    const shank = limbSegment(
      this.shankLimb(pose, thigh.origin),
      pose[`${side}TIB`],
      radians('ShankRotation'),
    );
    const upperShank = untorsioned(shank, sign, radians('TibialTorsion'));
    const offsets = [radians('StaticPlantFlex'), radians('StaticRotOff')] as const;
    const foot = footSegment(shank.origin, pose[`${side}TOE`], upperShank.y, sign, offsets);
    return { hip: limb.upper, thigh, shank, upperShank, foot };
  }

  private limb(upper: ReadonlyVec3, marker: ReadonlyVec3, width = NaN): Limb {
    return { sign: this.sign, upper, marker, depth: width / 2 + this.markerRadius };
  }
}

/** What the markers suggest for the lengths. The widths are shares of the leg's length that fit children and adults. */
export function estimatedLengths(poses: readonly Pose[], known: Measurements): Measurements {
  const distances = poses.map(({ LASI, RASI }) => vec3.distance(LASI, RASI)).filter(Number.isFinite);
  const values: Record<string, number> = {
    InterAsisDistance: sum(distances) / distances.length,
  };
  for (const side of SIDE_LETTERS) {
    const thigh = usual(poses, (pose) => vec3.distance(pose[`${side}ASI`], pose[`${side}KNE`]));
    const shank = usual(poses, (pose) => vec3.distance(pose[`${side}KNE`], pose[`${side}ANK`]));
    // Without an ankle, the shank is taken to be of the usual proportion.
    values[`${side}LegLength`] = 1.02 * (thigh + (shank || 0.83 * thigh));
    const length = known[`${side}LegLength`] ?? values[`${side}LegLength`];
    values[`${side}KneeWidth`] = 0.12 * length;
    values[`${side}AnkleWidth`] = 0.08 * length;
  }
  return gather((name) => values[name]);
}

/** From the markers on the inside of the knees and ankles, where there are any. */
export function jointWidths(poses: readonly Pose[], { MarkerDiameter }: Measurements): Measurements {
  const joints = { KneeWidth: ['KNE', 'KNM'], AnkleWidth: ['ANK', 'MED'] } as const;
  return gather((name) => {
    const side = name[0] as SideLetter;
    const markers = Object.entries(joints).find(([joint]) => name === side + joint)?.[1];
    const span =
      markers &&
      usual(poses, (pose) => vec3.distance(pose[`${side}${markers[0]}`], pose[`${side}${markers[1]}`]));
    return span && span - (MarkerDiameter ?? USUAL_MARKER_DIAMETER);
  });
}

/**
 * A knee alignment device holds three markers on rods at right angles, KAX along the knee's axis. It takes the place of
 * the knee's marker, which is where the rods meet.
 */
export function withVirtualKnees(pose: Pose): Pose {
  const result = { ...pose };
  for (const side of SIDE_LETTERS) {
    const [axis, first, second] = [pose[`${side}KAX`], pose[`${side}KD1`], pose[`${side}KD2`]];
    const normal = unit(cross(minus(first, axis), minus(second, axis)));
    if (!isSeen(normal)) continue;
    const centre = plusScaled(axis, minus(midpoint(first, second), axis), 2 / 3);
    const edge =
      (vec3.distance(axis, first) + vec3.distance(axis, second) + vec3.distance(first, second)) / 3;
    // Of the two corners that fit, the knee is the one nearer the body's middle.
    const inward = -signOf(side) * Math.sign(vec3.dot(normal, minus(pose.LASI, pose.RASI)));
    result[`${side}KNE`] = plusScaled(centre, normal, (inward * edge) / Math.sqrt(6));
  }
  return result;
}

/** The rotation offsets, if a knee alignment device or a marker inside the knee shows its axis. */
export function axisOffsets(poses: readonly Pose[], side: SideLetter, known: Measurements): Measurements {
  const leg = new Leg(side, known);
  const { sign } = leg;
  // Some models leave a virtual KAX of their own.
  const hasDevice = (pose: Pose): boolean =>
    (['KAX', 'KD1', 'KD2'] as const).every((rod) => isSeen(pose[`${side}${rod}`]));
  const thighOf = (pose: Pose): Segment =>
    hasDevice(pose)
      ? limbSegment(leg.thighLimb(pose), pose[`${side}KAX`], 0)
      : limbSegment(leg.thighLimb(pose), pose[`${side}KNM`], Math.PI);
  const hasInnerAnkle = poses.some((pose) => isSeen(pose[`${side}MED`]));
  const shankOf = (pose: Pose): Segment => {
    const thigh = thighOf(pose);
    const limb = leg.shankLimb(pose, thigh.origin);
    if (hasInnerAnkle) return limbSegment(limb, pose[`${side}MED`], Math.PI);
    return parallelTo(thigh, limb, (known[`${side}TibialTorsion`] ?? 0) * DEGREE);
  };
  const values: Record<string, number> = {
    [`${side}ThighRotation`]: usualDegrees(poses, (pose) =>
      wandRotation(thighOf(pose), sign, pose[`${side}THI`]),
    ),
    [`${side}ShankRotation`]: usualDegrees(poses, (pose) =>
      wandRotation(shankOf(pose), sign, pose[`${side}TIB`]),
    ),
    [`${side}TibialTorsion`]: hasInnerAnkle
      ? usualDegrees(poses, (pose) => torsionBetween(thighOf(pose), shankOf(pose), sign))
      : NaN,
  };
  return gather((name) => values[name]);
}

/** The segment whose y is that of the one above it, but for a torsion. */
function parallelTo(above: Axes, limb: Limb, torsion = 0): Segment {
  const farAway = 1e6;
  return limbSegment(limb, plusScaled(limb.marker, above.y, limb.sign * farAway), torsion);
}

/**
 * The offset for a wand whose own is unknown. The model takes a wand to be in line with its joint's axis. A marker that
 * plainly is not would turn flexion into adduction, so it is taken to be where the joint above has no rotation.
 */
export function assumedRotation(
  poses: readonly Pose[],
  leg: Leg,
  wand: 'THI' | 'TIB',
  isStandIn: boolean,
): number {
  const usualOf = (measure: (above: Segment, limb: Limb, marker: ReadonlyVec3) => number): number =>
    usualDegrees(poses, (pose) => {
      const above = wand === 'THI' ? posePelvis(pose) : leg.segments(pose).thigh;
      const limb = wand === 'THI' ? leg.thighLimb(pose) : leg.shankLimb(pose, above.origin);
      return measure(above, limb, pose[`${leg.side}${wand}`]);
    });
  const turn = usualOf((above, limb, marker) =>
    torsionBetween(above, limbSegment(limb, marker, 0), leg.sign),
  );
  if (!isStandIn && Math.abs(turn) <= MAX_TURN_DEGREES) return 0;
  return usualOf((above, limb, marker) => wandRotation(parallelTo(above, limb), leg.sign, marker));
}

/**
 * The offsets of a foot that stands. With `up` it is flat on the floor, unless it is plainly on its toes: levelling
 * that would hide it. Otherwise it runs along its two markers.
 */
export function staticFootOffsets(
  poses: readonly Pose[],
  side: SideLetter,
  known: Measurements,
  up: ReadonlyVec3 | undefined,
): Measurements {
  const names = [`${side}StaticPlantFlex`, `${side}StaticRotOff`];
  const leg = new Leg(
    side,
    gather((name) => (names.includes(name) ? undefined : known[name])),
  );
  const hasHeel = poses.some((pose) => isSeen(pose[`${side}HEE`]));
  const slope = usualDegrees(poses, (pose) =>
    up ? Math.asin(vec3.dot(unit(minus(pose[`${side}HEE`], pose[`${side}TOE`])), up)) : NaN,
  );
  const normal = Math.abs(slope) > MAX_FLAT_DEGREES ? undefined : up;
  const offsetsOf = (pose: Pose): readonly number[] => {
    const { foot, shank } = leg.segments(pose);
    // Without a heel marker, a flat foot runs from its toe to below its ankle.
    const toHeel = minus(hasHeel || !up ? pose[`${side}HEE`] : shank.origin, foot.origin);
    return footOffsets(foot, leg.sign, normal ? across(toHeel, normal) : unit(toHeel));
  };
  return gather((name) =>
    names.includes(name) ? usualDegrees(poses, (pose) => offsetsOf(pose)[names.indexOf(name)]) : undefined,
  );
}

const STANCE_SHARE = 0.15;
/** Of its mean speed: a foot that is never slower than this stands on a belt, or stands all the time. */
const PLANTED_SPEED_SHARE = 0.1;

/** The poses with the foot flat: those in which it moves least on the way to the next, or on a treadmill the lowest. */
export function flatFootPoses(
  steps: readonly (readonly Pose[])[],
  side: SideLetter,
  up: ReadonlyVec3,
): Pose[] {
  const back = steps.some(([pose]) => isSeen(pose[`${side}HEE`])) ? 'HEE' : 'ANK';
  const ends = [`${side}${back}`, `${side}TOE`] as const;
  const seen = steps
    .map(([pose, next = pose]) => ({
      pose,
      travel: sum(ends.map((end) => vec3.distance(pose[end], next[end]))),
      height: sum(ends.map((end) => vec3.dot(pose[end], up))),
    }))
    .filter(({ travel }) => Number.isFinite(travel));
  const least = (key: 'travel' | 'height'): typeof seen =>
    seen.toSorted((a, b) => a[key] - b[key]).slice(0, Math.ceil(seen.length * STANCE_SHARE));
  const meanTravel = (list: typeof seen): number => mean(list.map(({ travel }) => travel));
  const isPlanted = meanTravel(least('travel')) < PLANTED_SPEED_SHARE * meanTravel(seen);
  return least(isPlanted ? 'travel' : 'height').map(({ pose }) => pose);
}
