import { mean } from '../staging/cloud';
import { runsOf, type Track } from './contacts';
import { distanceOf, seenQuantile } from './footTracks';
import type { Contact, FootGait, GaitMeasures, SubjectGait } from './gait';

/** A gap this long could hide a contact. */
const LONGEST_GAP_SECONDS = 0.3;
const LONGEST_STRIDE_SECONDS = 4;

export interface MeasuredFoot extends FootGait {
  /** The heel's shadow on the floor, which on a treadmill is the belt. */
  readonly path: Track;
  /** Per frame, the speed along the floor of the slower end of the foot. */
  readonly slides: Float32Array;
}

interface Stride {
  readonly seconds: number;
  readonly metres: number;
  readonly stanceSeconds: number;
}

function metresBetween(path: Track, from: number, to: number): number {
  const points = [from, to].map((frame) => {
    const [before, after] = [Math.floor(frame), Math.min(Math.ceil(frame), path.length / 3 - 1)];
    return path
      .slice(before * 3, before * 3 + 3)
      .map((value, axis) => value + (path[after * 3 + axis] - value) * (frame - before));
  });
  return distanceOf(points[0], 0, points[1], 0);
}

/** `phase` is unwrapped, as `gaitPhase` gives it. */
export function measureGait(
  feet: readonly MeasuredFoot[],
  phase: Float64Array,
  frameRate: number,
): SubjectGait['measures'] {
  const stepping = new Uint8Array(phase.length).map((_, frame) => Number(phase[frame] !== phase[frame + 1]));
  const unbroken = feet.map(({ speeds }) => {
    const flags = stepping.slice();
    for (const [start, end] of runsOf(
      new Uint8Array(speeds.length).map((_, i) => Number(Number.isNaN(speeds[i]))),
      1,
    ))
      if (end - start > LONGEST_GAP_SECONDS * frameRate) flags.fill(0, start, end);
    return flags;
  });
  const isUnbroken = (side: number, from: Contact, to: Contact): boolean =>
    to.start - from.start < LONGEST_STRIDE_SECONDS * frameRate &&
    !unbroken[side].subarray(from.start, to.start).includes(0);

  const strides = feet.map(({ contacts, path }, side) =>
    contacts.slice(1).flatMap((next, i): Stride[] => {
      const { strike, toeOff, start } = contacts[i];
      if (!strike || !toeOff || !next.strike || !isUnbroken(side, contacts[i], next)) return [];
      // The other foot landed twice, so a contact of this one was missed.
      if (start > 0 && phase[next.start] - phase[start] > 3 * Math.PI) return [];
      const metres = metresBetween(path, strike.frame, next.strike.frame);
      const [seconds, stanceSeconds] = [next.strike, toeOff].map(
        ({ frame }) => (frame - strike.frame) / frameRate,
      );
      return Number.isNaN(metres) ? [] : [{ seconds, stanceSeconds, metres }];
    }),
  );
  const slides = feet.map(({ slides, down }) => slides.filter((_, frame) => down[frame] & stepping[frame]));

  function measuresOf(whole: readonly Stride[], slideSpeeds: ArrayLike<number>): GaitMeasures {
    const slide = seenQuantile(slideSpeeds, 0.5);
    const rest = { ...(slide >= 0 && { footSlide: slide }), strideCount: whole.length };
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

  return {
    ...measuresOf(strides.flat(), [...slides[0], ...slides[1]]),
    left: measuresOf(strides[0], slides[0]),
    right: measuresOf(strides[1], slides[1]),
  };
}
