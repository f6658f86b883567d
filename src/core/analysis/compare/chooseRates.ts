import { t } from '@vscode/l10n';
import { mean } from '../../model/arithmetic';
import { frameClockOf, tickAt } from '../../model/frameClock';
import { spreadIndices } from '../../model/frames';
import { fitRigid } from '../../signal/rigidFit';
import type { JointMatch, PlacedClip } from './comparison';
import { isArray } from './matchNames';
import { createPairReader, overlapOf, type PairedFrame, type Timing, withoutGaps } from './pairedFrames';
import { isGuess, logDistance, type Reconciled, toSixDigits, markedIfGuess } from './reconcile';

/** Stated rates this close, as a share, are one rate with its frame time rounded. 29.97 and 30 are not. */
const RATE_ROUNDING = 5e-4;
/** Durations this close, as a share, confirm an assumed rate. */
const LIKE_DURATION = 0.02;
/** What a guessed rate may really be. */
const USUAL_RATES = [10, 12.5, 15, 20, 24, 25, 30, 50, 60, 100, 120, 200, 240];
/** To replace the likeliest timing, the next likeliest or any other must shrink the mismatch to this share. */
const GAIN_OF_NEXT = 0.7;
const GAIN_OF_OTHER = 0.25;
const SAMPLED_FRAMES = 8;

type Rates = readonly [a: number, b: number];

/** How far apart two poses are, whatever their units, axes and places. */
function poseDistance(frame: PairedFrame): number {
  const { a, b } = withoutGaps(frame);
  return a.length >= 9 ? fitRigid(b, a, { withScale: true }).rmsError : NaN;
}

/**
 * The distance between poses at the same time, over that between poses at other times: 0 if the clips move as
 * one, about 1 if they are unrelated. A bare distance would favour whatever timing compares the least motion.
 */
function mismatchOf(a: PlacedClip, b: PlacedClip, matches: readonly JointMatch[], timing: Timing): number {
  const { firstIndex, frameCount } = overlapOf(a.clip, b.clip, timing);
  if (!(frameCount >= SAMPLED_FRAMES)) return NaN;
  const read = createPairReader(a.clip, b.clip, matches, { ...timing, scale: 1 });
  const frames = spreadIndices(frameCount, SAMPLED_FRAMES).map((index) => {
    const frame = read(firstIndex + index);
    return { a: frame.a.slice(), b: frame.b.slice() };
  });
  const distances = (...lags: number[]): number[] =>
    lags
      .flatMap((lag) =>
        frames.map((frame, at) => poseDistance({ a: frame.a, b: frames[(at + lag) % frames.length].b })),
      )
      .filter(Number.isFinite);
  const apart = mean(distances(1, 3));
  // Poses that differ by rounding alone say nothing of time.
  return apart > 1e-4 * a.placement.size ? mean(distances(0)) / apart : NaN;
}

/** The rates at which to play both clips. Where one is a guess, the poses decide. */
export function chooseRates(
  a: PlacedClip,
  b: PlacedClip,
  matches: readonly JointMatch[],
  timingAt: (rates: Rates) => Timing,
): Reconciled<Rates> {
  const facts = [a.placement.frameRate, b.placement.frameRate];
  const [rateA, rateB] = facts.map(({ value }) => value);
  const rounding = facts.some(({ source }) => source === 'user') ? 0 : RATE_ROUNDING;
  const [textA, textB] = facts.map((fact) => markedIfGuess(`${toSixDigits(fact.value)} fps`, fact));
  const asGiven: Reconciled<Rates> =
    logDistance(rateA / rateB) <= rounding
      ? { value: [rateA, rateA] }
      : { value: [rateA, rateB], note: t`B (${textB}) is sampled at the frame times of A (${textA}).` };
  if (!facts.some(isGuess)) return asGiven;

  const isAGuessed = isGuess(facts[0]) && !isGuess(facts[1]);
  const shared = isAGuessed ? rateB : rateA;
  const oneToOne: Reconciled<Rates> = asGiven.note
    ? {
        value: [shared, shared],
        note: t`Frames are paired one to one: the rates of A (${textA}) and B (${textB}) differ only by a guess.`,
      }
    : asGiven;
  const [ticksA, ticksB] = [a, b].map(({ clip }) => tickAt(frameClockOf(clip), clip.frameCount));
  const [secondsA, secondsB] = [ticksA / rateA, ticksB / rateB];
  const lastAlike =
    Math.abs(secondsA - secondsB) <= Math.max(LIKE_DURATION * secondsA, 1 / Math.min(rateA, rateB));
  // Two arrays mostly come from one program, whichever layouts they seem to have.
  const areGuessedArrays = facts.every(isGuess) && isArray(a.clip) && isArray(b.clip);
  const isLikelyOneToOne = ticksA === ticksB || (areGuessedArrays && !lastAlike);
  const [likeliest, next] = isLikelyOneToOne ? [oneToOne, asGiven] : [asGiven, oneToOne];
  const others = USUAL_RATES.map((rate): Reconciled<Rates> => ({
    value: isAGuessed ? [rate, rateB] : [rateA, rate],
    note: t`${isAGuessed ? 'A' : 'B'} states no rate, and is taken at ${rate} fps, at which its poses follow the other clip's.`,
  }));

  let best = { rates: likeliest, mismatch: mismatchOf(a, b, matches, timingAt(likeliest.value)) };
  for (const rates of [next, ...others]) {
    // Nothing beats a match that is exact but for rounding and interpolation.
    if (!(best.mismatch > 0.01)) break;
    const mismatch = mismatchOf(a, b, matches, timingAt(rates.value));
    if (mismatch < best.mismatch * (rates === next ? GAIN_OF_NEXT : GAIN_OF_OTHER))
      best = { rates, mismatch };
  }
  return best.rates;
}
