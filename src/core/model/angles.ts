/** In radians. */
export const DEGREE = Math.PI / 180;

/** A whole turn in the unit of a point or a channel, or undefined if it holds no angle. Angle points default to degrees. */
export function fullTurnOf({
  kind,
  unit,
}: {
  readonly kind?: string;
  readonly unit: string;
}): number | undefined {
  if (/^rad(ian)?s?\.?$/i.test(unit)) return 2 * Math.PI;
  return kind === 'angle' || /^(deg(ree)?s?\.?|°)$/i.test(unit) ? 360 : undefined;
}

/** The angle that differs from `angle` by whole turns and lies nearest to `reference`. By default, in radians. */
export function nearestAngle(angle: number, reference: number, fullTurn = 2 * Math.PI): number {
  return angle + fullTurn * Math.round((reference - angle) / fullTurn);
}

/** Interpolates the short way round. Across a wrap the result stays in the samples' range: ±180° or 0° to 360°. */
export function interpolateAngle(from: number, to: number, fraction: number, fullTurn: number): number {
  const isWrapped = Math.abs(to - from) > fullTurn / 2;
  const angle = from + ((isWrapped ? nearestAngle(to, from, fullTurn) : to) - from) * fraction;
  const middle = (fullTurn / 2) * Math.round((from + to) / fullTurn);
  return isWrapped && Math.abs(angle - middle) > fullTurn / 2 ? nearestAngle(angle, middle, fullTurn) : angle;
}
