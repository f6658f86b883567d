import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { median, toDigits, vectorAt } from '../../model/arithmetic';
import type { Fact, LengthUnit, UpAxis } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import { LENGTH_UNITS } from '../../model/units';
import { isSameUp, upAxisName } from '../../model/upAxis';
import { matrixOf, turnBetween } from '../../model/axisMap';
import type { PlacedClip } from './comparison';
import type { PairedFrame } from './pairedFrames';

/** Figures within this factor may be a child and an adult. Inches and centimetres are further apart. */
const LIKE_SIZE = 2.1;
/** How near in size a change of unit must bring the figures: a likely change, and any other. */
const LIKELY_UNIT_FIT = 1.3;
const OTHER_UNIT_FIT = 1.05;
/** A guessed turn must shrink the differences in height to this share. */
const TURN_GAIN = 0.5;

export interface Reconciled<T> {
  readonly value: T;
  readonly note?: string;
}

export const isGuess = ({ source }: Fact<unknown>): boolean => source === 'assumed';
export const markedIfGuess = (text: string, fact: Fact<unknown>): string =>
  isGuess(fact) ? t`${text}, assumed` : text;
export const toSixDigits = (value: number): number => toDigits(value, 6);
/** How far a ratio is from 1, either way. */
export const logDistance = (ratio: number): number => Math.abs(Math.log(ratio));

/** The root of the summed squared distances from the centre. */
function spreadOf(points: Float64Array): number {
  const centre = [0, 0, 0];
  points.forEach((value, i) => (centre[i % 3] += value));
  const count = points.length / 3;
  return Math.sqrt(points.reduce((sum, value, i) => sum + (value - centre[i % 3] / count) ** 2, 0));
}

/** A's lengths over B's, from some points to their nearest neighbours. Those are mostly bones, which no pose changes. */
function boneRatioOf({ a, b }: PairedFrame): number {
  const count = a.length / 3;
  const apart = (points: Float64Array, from: number, to: number): number =>
    vec3.distance(vectorAt(points, from), vectorAt(points, to));
  const ratios = spreadIndices(count).map((from) => {
    const lengths = Array.from({ length: count }, (_, to) => apart(a, from, to) || Infinity);
    const nearest = lengths.reduce((best, length, to) => (length < lengths[best] ? to : best), 0);
    return lengths[nearest] / apart(b, from, nearest);
  });
  return median(ratios.filter(Number.isFinite));
}

/** How many times larger A's figure is than B's. */
function sizeRatioOf(samples: readonly PairedFrame[]): number {
  const usual = (ratioOf: (frame: PairedFrame) => number): number =>
    median(samples.map(ratioOf).filter((ratio) => ratio > 0 && ratio < Infinity));
  const [bySpread, byBones] = [usual(({ a, b }) => spreadOf(a) / spreadOf(b)), usual(boneRatioOf)];
  // The spread is the steadier across skeletons, but it shrinks when a figure crouches.
  const isByPose = byBones > 0 && logDistance(bySpread / byBones) > Math.log(LIKELY_UNIT_FIT);
  return (isByPose ? byBones : bySpread) || 1;
}

/** Of the units that the clips could have, the ratio that best explains `sizeRatio`, if any does. */
function explainSize(a: Fact<LengthUnit>, b: Fact<LengthUnit>, sizeRatio: number): number | undefined {
  const choices = (unit: Fact<LengthUnit>): LengthUnit[] =>
    isGuess(unit) ? Object.values(LENGTH_UNITS) : [unit.value];
  const fits = choices(a).flatMap((unitA) =>
    choices(b).map((unitB) => {
      const scale = toDigits(unitB.metres / unitA.metres, 14);
      const asGuessed = unitA.metres === a.value.metres && unitB.metres === b.value.metres;
      const isLikely = asGuessed || Number.isInteger(toSixDigits(Math.log10(scale)));
      const allowed = Math.log(isLikely ? LIKELY_UNIT_FIT : OTHER_UNIT_FIT);
      return { scale, cost: logDistance(scale / sizeRatio) / allowed };
    }),
  );
  return fits.filter(({ cost }) => cost <= 1).sort((x, y) => x.cost - y.cost)[0]?.scale;
}

/** What B's lengths are multiplied by. The samples are in each clip's own numbers, without gaps. */
export function reconcileUnits(
  a: PlacedClip,
  b: PlacedClip,
  samples: readonly PairedFrame[],
): Reconciled<number> {
  const [unitA, unitB] = [a.placement.unit, b.placement.unit];
  if (!isGuess(unitA) && !isGuess(unitB)) {
    const value = unitB.value.metres / unitA.value.metres;
    return {
      value,
      note: value === 1 ? undefined : t`B is converted from ${unitB.value.name} to ${unitA.value.name}.`,
    };
  }
  const sizeRatio = sizeRatioOf(samples);
  const silent =
    isGuess(unitA) && isGuess(unitB)
      ? t`Neither file states a unit`
      : t`${isGuess(unitA) ? 'A' : 'B'} states no unit`;
  const sizes = t`${silent}, and A's figure is ${toDigits(sizeRatio, 3)} times the size of B's`;
  const scale =
    logDistance(sizeRatio) > Math.log(LIKE_SIZE) ? explainSize(unitA, unitB, sizeRatio) : undefined;
  if (scale)
    return {
      value: scale,
      note: t`${sizes}: B is multiplied by ${toSixDigits(scale)}, a guessed change of unit.`,
    };
  const isPlain =
    unitA.value.metres === unitB.value.metres && logDistance(sizeRatio) < Math.log(LIKELY_UNIT_FIT);
  return { value: 1, note: isPlain ? undefined : t`${sizes}: the numbers are compared as they are.` };
}

export function reconcileUp(
  a: PlacedClip,
  b: PlacedClip,
  samples: readonly PairedFrame[],
  scale: number,
): Reconciled<number[] | undefined> {
  const [upA, upB] = [a.placement.up.value, b.placement.up.value];
  if (isSameUp(upA, upB)) return { value: undefined };
  const heightError = ({ axis, sign }: UpAxis): number => {
    let sum = 0;
    for (const frame of samples) {
      for (let at = 0; at < frame.a.length; at += 3)
        sum += Math.abs(frame.a[at + upA.axis] * upA.sign - frame.b[at + axis] * sign * scale);
    }
    return sum;
  };
  const facts = [a.placement.up, b.placement.up];
  const [textA, textB] = facts.map((fact) => markedIfGuess(t`${upAxisName(fact.value)} up`, fact));
  if (facts.some(isGuess) && !(heightError(upB) < TURN_GAIN * heightError(upA))) {
    return {
      value: undefined,
      note: t`B is not turned: the axes of A (${textA}) and B (${textB}) differ only by a guess.`,
    };
  }
  return {
    value: matrixOf(turnBetween(upB, upA)),
    note: t`B (${textB}) is turned to the axes of A (${textA}).`,
  };
}
