import type { TrialPoint } from '../../model/markerTrial';

/** A full turn, if the unit is one of angle. */
export function fullTurnIn(unit: string): number | undefined {
  if (/^(deg(ree)?s?|°)$/i.test(unit)) return 360;
  return /^rad(ian)?s?$/i.test(unit) ? 2 * Math.PI : undefined;
}

/** A full turn, if the point holds angles. They are degrees unless the file says otherwise. */
export function fullTurnOf({ kind, name, unit }: TrialPoint): number | undefined {
  return kind === 'angle' || /angles?$/i.test(name) ? (fullTurnIn(unit) ?? 360) : undefined;
}

/** What to add to each value, in whole turns, so that none is over half a turn from the last that is present. */
export function wholeTurns(values: ArrayLike<number>, fullTurn: number | undefined): Float64Array {
  const turns = new Float64Array(values.length);
  for (let i = 0, last = NaN, added = 0; fullTurn !== undefined && i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    if (!Number.isNaN(last)) added += Math.round((last - values[i]) / fullTurn) * fullTurn;
    turns[i] = added;
    last = values[i];
  }
  return turns;
}
