import { vec3 } from 'gl-matrix';
import { quantile } from '../../model/arithmetic';
import type { Clip, Fact, LengthUnit } from '../../model/clip';
import { LENGTH_UNITS } from '../../model/units';
import type { Figure } from './figure';

const PERSON_METRES = 1.7;
/** The unit that a format suggests is kept while it makes the figure within this factor of a person. */
const PLAUSIBLE_FACTOR = 3;

/** A rare unit must fit better than a common one by its handicap, a difference of natural logarithms. */
const HANDICAPS: Record<Clip['kind'], readonly (readonly [LengthUnit, number])[]> = {
  skeleton: [
    [LENGTH_UNITS.cm, 0],
    [LENGTH_UNITS.m, 0],
    [LENGTH_UNITS.mm, 0],
    [LENGTH_UNITS.in, 0.2],
    [LENGTH_UNITS.cmu, 0.2],
    [LENGTH_UNITS.dm, 0.3],
    [LENGTH_UNITS.ft, 0.6],
  ],
  markers: [
    [LENGTH_UNITS.mm, 0],
    [LENGTH_UNITS.m, 0.5],
    [LENGTH_UNITS.cm, 1],
  ],
};

/** The stated unit, or else the one that makes the figure about as tall as a person. */
export function guessUnit(clip: Clip, { bodyAxes, size }: Figure): Fact<LengthUnit> {
  if (clip.unit && clip.unit.source !== 'assumed') return clip.unit;
  const choices = HANDICAPS[clip.kind];
  // The straightest frames show the height of someone who mostly crouches.
  const stature = quantile(bodyAxes.map(vec3.length), 0.9) || size;
  if (stature === 0) return clip.unit ?? { value: choices[0][0], source: 'assumed' };
  const misfit = ({ metres }: LengthUnit): number => Math.abs(Math.log((stature * metres) / PERSON_METRES));
  if (clip.unit && misfit(clip.unit.value) < Math.log(PLAUSIBLE_FACTOR)) return clip.unit;
  const costs = choices.map(([unit, handicap]) => misfit(unit) + handicap);
  return { value: choices[costs.indexOf(Math.min(...costs))][0], source: 'assumed' };
}
