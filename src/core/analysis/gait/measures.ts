import { mean, valueAt } from '../../model/arithmetic';
import type { StrideMark } from '../../model/clipBase';
import { type FrameClock, tickAt } from '../../model/frameClock';
import { runsOf } from '../../model/frames';
import type { LimbSide } from '../../model/humanoid/roles';
import { AXES } from '../../model/skeleton';
import type { Track } from './contacts';
import type { FootSlide } from './footSlide';
import {
  type Contact,
  type FootGait,
  type GaitMeasures,
  isMarked,
  type SubjectGait,
  type WholeStride,
} from './gait';

/** A gap this long could hide a contact. */
const LONGEST_GAP_SECONDS = 0.3;
const LONGEST_STRIDE_SECONDS = 4;

export interface MeasuredFoot extends FootGait {
  /** The heel's shadow on the floor, which on a treadmill is the belt. */
  readonly path: Track;
}

function metresBetween(path: Track, from: number, to: number): number {
  return Math.hypot(...AXES.map((axis) => valueAt(path, to, 3, axis) - valueAt(path, from, 3, axis)));
}

function measuresOf(whole: readonly WholeStride[], footSlide?: number): GaitMeasures {
  const rest = { ...(footSlide !== undefined && { footSlide }), strideCount: whole.length };
  if (whole.length === 0) return rest;
  const strideSeconds = mean(whole.map(({ seconds }) => seconds));
  const strideLength = mean(whole.map(({ metres }) => metres));
  const stanceShare = mean(whole.map(({ stanceSeconds }) => stanceSeconds)) / strideSeconds;
  return {
    cadence: 120 / strideSeconds,
    speed: strideLength / strideSeconds,
    strideLength,
    strideSeconds,
    stanceShare,
    ...rest,
  };
}

function bySide(strides: readonly WholeStride[], slide: FootSlide): SubjectGait['measures'] {
  const of = (side: LimbSide): GaitMeasures =>
    measuresOf(
      strides.filter((each) => each.side === side),
      slide[side],
    );
  return { ...measuresOf(strides, slide.both), left: of('left'), right: of('right') };
}

/** The measures without the strides that the user has left out. */
export function measuresWithout(
  { strides, measures }: SubjectGait,
  marks: readonly StrideMark[],
  firstFrame: number,
): SubjectGait['measures'] {
  const kept = strides.filter((stride) => !marks.some((mark) => isMarked(stride, mark, firstFrame)));
  return bySide(kept, {
    both: measures.footSlide,
    left: measures.left.footSlide,
    right: measures.right.footSlide,
  });
}

/** `phase` is unwrapped, as `gaitPhase` gives it. `clock` shows where the frame numbers skip. */
export function measureGait(
  feet: readonly MeasuredFoot[],
  phase: Float64Array,
  slide: FootSlide,
  frameRate: number,
  clock?: FrameClock,
): Pick<SubjectGait, 'measures' | 'strides'> {
  const stepping = new Uint8Array(phase.length).map((_, frame) =>
    Number(phase[frame] !== (phase[frame + 1] ?? phase[frame - 1])),
  );
  const unbroken = feet.map(() => stepping.slice());
  for (const [side, { speeds }] of feet.entries()) {
    const unseen = new Uint8Array(speeds.length).map((_, i) => Number(Number.isNaN(speeds[i])));
    for (const [start, end] of runsOf(unseen, 1))
      if (end - start > LONGEST_GAP_SECONDS * frameRate) unbroken[side].fill(0, start, end);
  }
  const isUnbroken = (side: number, from: Contact, to: Contact): boolean =>
    to.start - from.start < LONGEST_STRIDE_SECONDS * frameRate &&
    tickAt(clock, to.start) - tickAt(clock, from.start) === to.start - from.start &&
    !unbroken[side].subarray(from.start, to.start).includes(0);

  const strides: WholeStride[][] = [];
  for (const [side, { contacts, path }] of feet.entries()) {
    const found = contacts.slice(1).map((next, i): WholeStride[] => {
      const { strike, toeOff, start } = contacts[i];
      if (!strike || !toeOff || !next.strike || !isUnbroken(side, contacts[i], next)) return [];
      // The other foot landed twice, so a contact of this one was missed.
      if (start > 0 && phase[next.start] - phase[start] > 3 * Math.PI) return [];
      const metres = metresBetween(path, strike.frame, next.strike.frame);
      const [seconds, stanceSeconds] = [next.strike, toeOff].map(
        ({ frame }) => (frame - strike.frame) / frameRate,
      );
      const span = { side: strike.side, start: strike.frame, end: next.strike.frame };
      return Number.isNaN(metres) ? [] : [{ ...span, seconds, stanceSeconds, metres }];
    });
    strides.push(found.flat());
  }

  return { strides: strides.flat(), measures: bySide(strides.flat(), slide) };
}
