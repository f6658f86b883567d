import { fullTurnOf, nearestAngle } from '../../../../model/angles';
import type { TrialPoint } from '../../../../model/markerTrial';

/** A full turn, if the point holds angles, whether or not the file lists it among them. */
export function pointTurn(point: TrialPoint): number | undefined {
  return fullTurnOf(/angles?$/i.test(point.name) ? { ...point, kind: 'angle' } : point);
}

/** What to add to each value, in whole turns, so that none is over half a turn from the last that is present. */
export function wholeTurns(values: ArrayLike<number>, fullTurn: number | undefined): Float64Array {
  const turns = new Float64Array(values.length);
  for (let i = 0, last = NaN; fullTurn !== undefined && i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    last = Number.isNaN(last) ? values[i] : nearestAngle(values[i], last, fullTurn);
    turns[i] = last - values[i];
  }
  return turns;
}
