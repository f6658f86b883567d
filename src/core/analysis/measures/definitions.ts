// The measures that papers on motion generation print: their names, thresholds and what each rests on.
import type { Fact, LengthUnit, UpAxis } from '../../model/clipBase';

/** In metres and seconds. */
export const THRESHOLDS = {
  /** A toe this near to the floor touches it. */
  contactHeight: 0.05,
  skatingSpeed: 0.5,
  /** The speed must also be reached in a mean over this many frames, which a single jolt does not do. */
  skatingFrames: 5,
  /** Zero is not the floor of a figure that stands further from it. */
  floorDistance: 0.5,
} as const;

export const MEASURE_NAMES = ['skatingRatio', 'jerk', 'penetration', 'floating'] as const;

export type MeasureName = (typeof MEASURE_NAMES)[number];

/** `body` is a stand-in for the user's body model, and `floor` one that was taken from where the feet stand. */
export type Assumption = 'frameRate' | 'unit' | 'up' | 'body' | 'floor';

const RESTS_ON: Readonly<Record<MeasureName, readonly Assumption[]>> = {
  skatingRatio: ['frameRate', 'unit', 'up', 'body', 'floor'],
  jerk: ['frameRate', 'unit', 'body'],
  penetration: ['unit', 'up', 'body'],
  floating: ['unit', 'up', 'body'],
};

/** A measure that would rest on too little is `null`. */
export interface MeasureValues {
  /** The share of the frames in which a toe is on the floor and fast, from 0 to 1. */
  readonly skatingRatio: number | null;
  /** The mean over joints and frames, in m/s³. */
  readonly jerk: number | null;
  /** The lowest point's mean depth below the floor, in metres. */
  readonly penetration: number | null;
  /** The lowest point's mean height beyond `contactHeight`, in metres. */
  readonly floating: number | null;
  /** A sentence for each measure that is `null`. */
  readonly reasons: Readonly<Partial<Record<MeasureName, string>>>;
  readonly assumed: readonly Assumption[];
}

export interface MotionMeasures extends MeasureValues {
  /** The height in metres from which a toe's contact is judged. */
  readonly contactFloor: number | null;
  readonly frameRate: Fact<number>;
  readonly unit: Fact<LengthUnit>;
  readonly up: Fact<UpAxis>;
}

export interface MeasureOptions {
  /** In metres. By default it is zero, or the surface of the force plates. */
  readonly floorHeight?: number;
}

export function assumptionsOf({ assumed }: MeasureValues, name: MeasureName): Assumption[] {
  return assumed.filter((each) => RESTS_ON[name].includes(each));
}

/** Why measures are unknown, with each reason once. */
export function reasonsText({ reasons }: MeasureValues): string {
  return [...new Set(Object.values(reasons))].join(' ');
}
