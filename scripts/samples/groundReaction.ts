import type { Vec3 } from '../../src/core/model/skeleton';
import { GRAVITY, MASS_KG } from './body';
import { spline } from './curves';
import { pathAt, sideOfStep } from './gait';
import { rotate, scale, toWorld } from './geometry';
import { footprint } from './legs';
import type { Walk } from './walk';

/** What the floor does to one foot, in the walk's axes: newtons, metres and newton metres about the vertical. */
export interface GroundReaction {
  readonly force: Vec3;
  readonly centreOfPressure: Vec3;
  readonly freeMoment: number;
}

/** The depth of the trough between the two humps of the vertical force. */
const TROUGH = 0.35;

/**
 * The usual shapes of level walking, timed to one step and scaled to carry the body's weight. They are drawn,
 * not derived from the motion. Nothing while the foot is off the floor.
 */
export function groundReaction(walk: Walk, step: number, seconds: number): GroundReaction | undefined {
  const { gait } = walk;
  const s = (seconds - walk.strikeTime(step)) / (gait.stance * gait.strideSeconds);
  if (s <= 0 || s >= 1) return undefined;
  const { sign } = sideOfStep(step);
  const harmonic = (n: number): number => Math.sin(n * Math.PI * s);

  // Over a stride, each foot bears half the weight.
  const meanOfShape = (2 / Math.PI) * (1 + TROUGH / 3);
  const vertical = (harmonic(1) + TROUGH * harmonic(3)) / (2 * gait.stance * meanOfShape);
  const ahead = -0.16 * harmonic(2) - 0.05 * harmonic(4);
  const inward = 0.05 * harmonic(1) + 0.015 * harmonic(3);

  // From the heel, along the outer edge to the ball of the foot, and off by the big toe.
  // prettier-ignore
  const along = spline([[0, 0], [0.18, 0.035], [0.45, 0.135], [0.7, 0.185], [0.87, 0.205], [1, 0.255]], s);
  const outward = 0.014 * harmonic(1) - 0.018 * s * s;
  const print = footprint(gait, step);
  const weight = MASS_KG * GRAVITY;
  const heading = pathAt(gait, step / 2 + s * gait.stance).rotation;
  return {
    force: rotate(heading, scale([-sign * inward, vertical, ahead], weight)),
    centreOfPressure: toWorld(print, [sign * outward, 0, along]),
    freeMoment: -sign * 0.004 * weight * harmonic(2),
  };
}
