import { t } from '@vscode/l10n';
import type { StrideMark } from '../../model/clipBase';
import type { LimbSide } from '../../model/humanoid/roles';
import type { Vec3 } from '../../model/skeleton';

/** Joint or point indices. They may be equal: a joint then gives its origin and its tip, a marker just itself. */
export interface Foot {
  readonly heel: number;
  readonly toe: number;
}

/** The left foot and the right. */
export type Feet = readonly [Foot, Foot];

export interface GaitEvent {
  readonly side: LimbSide;
  readonly kind: 'strike' | 'toeOff';
  /** A frame index with a fraction. */
  readonly frame: number;
  /** The index of the force plate that timed it; absent where the motion did. */
  readonly plate?: number;
}

/** One stay of a foot on the floor. */
export interface Contact {
  /** Frame indices, end excluded. */
  readonly start: number;
  readonly end: number;
  /** Absent where the clip or a gap cuts the contact short. */
  readonly strike?: GaitEvent;
  readonly toeOff?: GaitEvent;
  /** Where the foot's points are when it is stillest, in file units and axes. */
  readonly heel: Vec3;
  readonly toe: Vec3;
}

export interface FootGait {
  readonly contacts: readonly Contact[];
  /** Per frame, 1 from a strike to its toe-off. */
  readonly down: Uint8Array;
  /** Per frame, the slower of heel and toe in metres a second; NaN in gaps. */
  readonly speeds: Float32Array;
}

/** Each is absent where the clip has too few steps to give it. Standing counts for the slide alone. */
export interface GaitMeasures {
  /** Steps a minute. */
  readonly cadence?: number;
  /** Metres a second. */
  readonly speed?: number;
  /** Metres from a foot's place on the floor to its next. */
  readonly strideLength?: number;
  readonly strideSeconds?: number;
  /** The part of a stride that a foot is down, from 0 to 1. */
  readonly stanceShare?: number;
  /** The mean speed of a foot while it is on the floor, in metres a second. */
  readonly footSlide?: number;
  /** Whole strides that the measures rest on. */
  readonly strideCount: number;
}

/** From a strike to the same foot's next, with no stand or long gap between. */
export interface WholeStride {
  readonly side: LimbSide;
  /** Frame indices with fractions. */
  readonly start: number;
  readonly end: number;
  readonly seconds: number;
  readonly metres: number;
  readonly stanceSeconds: number;
}

export interface SubjectGait {
  /** Empty unless the file names its subjects. */
  readonly subject: string;
  readonly feet: Feet;
  readonly feetFrom: 'names' | 'shape' | 'user';
  readonly left: FootGait;
  readonly right: FootGait;
  /** In order of time. */
  readonly events: readonly GaitEvent[];
  /** Those that the measures rest on. */
  readonly strides: readonly WholeStride[];
  /** Per frame, in radians from 0 up to 2π: 0 at a left strike and π at a right one. It rests while standing. */
  readonly phase: Float32Array;
  readonly measures: GaitMeasures & Readonly<Record<LimbSide, GaitMeasures>>;
  /** For a treadmill, or a walk with its travel removed: the floor's metres a second. Measures are relative to it. */
  readonly beltSpeed?: number;
}

export type Gait =
  | { readonly ok: true; /** At least one. */ readonly subjects: readonly SubjectGait[] }
  | { readonly ok: false; /** A sentence for the user. */ readonly reason: string };

export interface GaitOptions {
  /** The user's choice. It replaces the feet found for the subject that it belongs to. */
  readonly feet?: Feet;
  readonly ignorePlates?: boolean;
}

type StrideSpan = Pick<WholeStride, 'side' | 'start' | 'end'>;

export function markOf({ side, start, end }: StrideSpan, firstFrame: number): StrideMark {
  return { side, frame: firstFrame + Math.round((start + end) / 2) };
}

export function isMarked({ side, start, end }: StrideSpan, mark: StrideMark, firstFrame: number): boolean {
  return side === mark.side && mark.frame - firstFrame >= start && mark.frame - firstFrame < end;
}

/** Feet that land within this many seconds of each other land together, as after a jump. */
const TOGETHER_SECONDS = 0.08;
/** A walk may have a strike out of turn where it stops or turns about. */
const MAX_OUT_OF_TURN = 0.15;
/** Steps a minute. A sprinter stays below it. */
const MAX_CADENCE = 340;

/** Why the measures are missing or may mislead, as a sentence. `events` are in order of time. */
export function caveatOf(
  events: readonly GaitEvent[],
  { strideCount, cadence = 0 }: GaitMeasures,
  frameRate: number,
): string | undefined {
  if (events.length === 0)
    return t`No steps were found: neither foot lands or lifts. If one does, check the feet, the unit and the up axis.`;
  if (strideCount === 0) return t`The clip holds no whole stride.`;
  const strikes = events.filter(({ kind }) => kind === 'strike');
  const outOfTurn = strikes
    .slice(1)
    .filter(
      ({ side, frame }, i) =>
        side === strikes[i].side || frame - strikes[i].frame < TOGETHER_SECONDS * frameRate,
    ).length;
  if (outOfTurn > MAX_OUT_OF_TURN * strikes.length)
    return t`The feet do not take turns at ${outOfTurn} of ${strikes.length} strikes, so the measures may mean little: this is no steady walk or run, or contacts were missed.`;
  return cadence > MAX_CADENCE ? t`The steps are quicker than a sprint. Check the frame rate.` : undefined;
}
