// Splines through two or more knots whose x rises.
import { clamp } from '../model/arithmetic';
import { firstIndexWhere } from '../model/firstIndexWhere';

/** The knots' x, then their y, then their second derivatives: plain data, which can be posted to a worker. */
type Spline = Float64Array;

export function linearSpline(x: readonly number[], y: readonly number[]): Spline {
  const spline = new Float64Array(3 * x.length);
  spline.set(x);
  spline.set(y, x.length);
  return spline;
}

/**
 * `natural` ends have no second derivative. Those of Forsythe, Malcolm and Moler (`fmm`), which OpenSim uses, have
 * the third derivative of the cubic through the nearest four knots.
 */
export function cubicSpline(
  x: readonly number[],
  y: readonly number[],
  ends: 'natural' | 'fmm' = 'natural',
): Spline {
  const spline = linearSpline(x, y);
  const last = x.length - 1;
  if (last < 2) return spline;
  const step = (at: number): number => x[at + 1] - x[at];
  const divided = (from: number, to: number): number =>
    from === to ? y[from] : (divided(from + 1, to) - divided(from, to - 1)) / (x[to] - x[from]);

  // A symmetric tridiagonal system, with the steps beside its diagonal. An infinite entry makes its unknown zero.
  const diagonal = new Float64Array(x.length).fill(Infinity);
  const second = spline.subarray(2 * x.length);
  for (let i = 1; i < last; i++) {
    diagonal[i] = 2 * (x[i + 1] - x[i - 1]);
    second[i] = 6 * (divided(i, i + 1) - divided(i - 1, i));
  }
  if (ends === 'fmm') [diagonal[0], diagonal[last]] = [-step(0), -step(last - 1)];
  if (ends === 'fmm' && last > 2) {
    second[0] = 6 * step(0) ** 2 * divided(0, 3);
    second[last] = -6 * step(last - 1) ** 2 * divided(last - 3, last);
  }
  for (let i = 1; i <= last; i++) {
    const factor = step(i - 1) / diagonal[i - 1];
    diagonal[i] -= factor * step(i - 1);
    second[i] -= factor * second[i - 1];
  }
  second[last] /= diagonal[last];
  for (let i = last - 1; i >= 0; i--) second[i] = (second[i] - step(i) * second[i + 1]) / diagonal[i];
  return spline;
}

/** Beyond its ends a spline goes straight on. */
export function splineAt(spline: Spline, x: number): number {
  const count = spline.length / 3;
  const i = firstIndexWhere(count - 2, (knot) => spline[knot + 1] > x);
  const step = spline[i + 1] - spline[i];
  const y = spline[count + i];
  const second = spline[2 * count + i];
  const nextSecond = spline[2 * count + i + 1];
  const linear = (spline[count + i + 1] - y) / step - (step * (2 * second + nextSecond)) / 6;
  const cubic = (nextSecond - second) / (6 * step);
  const within = clamp(x, spline[0], spline[count - 1]);
  const d = within - spline[i];
  const slope = linear + d * (second + 3 * d * cubic);
  return y + d * (linear + d * (second / 2 + d * cubic)) + (x - within) * slope;
}
