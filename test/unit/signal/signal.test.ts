import { describe, expect, it } from 'vitest';
import { butterworthLowPass, filterZeroLag } from '../../../src/core/signal/butterworth';
import { cubicSpline, splineAt } from '../../../src/core/signal/cubicSpline';
import { applyFit, fitRigid } from '../../../src/core/signal/rigidFit';

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

describe('the zero-lag filter', () => {
  const noisy = Array.from({ length: 400 }, (_, i) => 100 + 3 * i + ((i * i * 7) % 23));

  // SciPy 1.18.1: filtfilt(*butter(order, cutoff, fs=rate), x) for the middle, and with padlen=399 for the edges.
  // prettier-ignore
  it.each([
    [1, 10, 100, [655.405085, 716.8552946, 774.7372839], [100, 107.258296, 131.328165, 1294.9791885, 1308.550249, 1308]],
    [2, 6, 100, [653.3991468, 715.5619896, 775.8779845], [100, 106.7768, 129.8565954, 1293.8017504, 1305.8550014, 1308]],
    [3, 20, 120, [657.7672474, 717.392059, 774.2599382], [100, 107.7803376, 134.4368931, 1295.6137718, 1310.7386019, 1308]],
    [4, 50, 1000, [652.83161, 714.9165225, 776.357404], [100, 106.2102443, 128.8684091, 1292.9982741, 1304.9825904, 1308]],
    [8, 40, 100, [660.517905, 720.2460371, 770.8243862], [100, 110.3968823, 128.5483339, 1298.2006896, 1315.6844113, 1308]],
  ])('agrees with filtfilt: order %i, %i Hz of %i', (order, cutoff, rate, middle, edges) => {
    const result = filterZeroLag(noisy, butterworthLowPass(cutoff, rate, order));
    expect([180, 200, 220].map((i) => result[i])).toEqual(near(middle));
    expect([0, 1, 5, 394, 398, 399].map((i) => result[i])).toEqual(near(edges, 4));
  });

  it('keeps straight runs of any length, and does not cross gaps', () => {
    const runs = [NaN, 7, NaN, 1, 90, NaN, NaN, 500, 400, 300, 200, NaN, 0, 0, 0];
    expect([...filterZeroLag(runs, butterworthLowPass(6, 200))]).toEqual(runs);
  });

  it('refuses a cutoff at half the rate, and a broken order', () => {
    expect(() => butterworthLowPass(50, 100)).toThrow(/below 50 Hz/);
    expect(() => butterworthLowPass(NaN, 100)).toThrow(RangeError);
    expect(() => butterworthLowPass(6, 100, 2.5)).toThrow(/whole number/);
  });
});

it("the spline agrees with SciPy's natural CubicSpline", () => {
  const spline = cubicSpline([0, 1, 2, 6, 7, 9], [1, 4, 2, 8, 5, 7]);
  expect([3, 4, 5, 9].map((x) => splineAt(spline, x))).toEqual(near([2.3286385, 5.1502347, 7.8967136, 7]));
});

it("the spline with OpenSim's ends gives a cubic back, and goes straight on beyond them", () => {
  const spline = cubicSpline([0, 1, 3, 4, 6], [0, 1, 27, 64, 216], 'fmm');
  // At 6 the slope of x³ is 108.
  expect([0.5, 2, 5, 7].map((x) => splineAt(spline, x))).toEqual(near([0.125, 8, 125, 216 + 108]));
});

describe('the rigid fit', () => {
  const corners = [
    [0, 0, 0],
    [2, 0, 0],
    [0, 3, 0],
    [1, 1, 4],
  ];
  const moved = (move) => corners.flatMap(move);

  it.each([
    ['a quarter turn', ([x, y, z]) => [5 - y, x, z + 1]],
    ['a half turn', ([x, y, z]) => [x, -y, -z]],
    ['a turn about the diagonal', ([x, y, z]) => [z, x, y - 9]],
  ])('finds %s from three points', (_, move) => {
    const fit = fitRigid(corners.slice(0, 3).flat(), moved(move).slice(0, 9));
    expect([...applyFit(fit, corners[3]), fit.rmsError]).toEqual(near([...move(corners[3]), 0]));
  });

  it('scales only when asked', () => {
    const target = moved(([x, y, z]) => [-2 * y, 2 * x + 1, 2 * z]);
    const fit = fitRigid(corners.flat(), target, { withScale: true });
    expect([fit.scale, fit.rmsError, ...fit.translation]).toEqual(near([2, 0, 0, 1, 0]));
    // What remains is the corners' own spread about their centre.
    const rigid = fitRigid(corners.flat(), target);
    expect([rigid.scale, rigid.rmsError]).toEqual(near([1, Math.sqrt(20.75 / 4)]));
  });

  it('never reflects', () => {
    const mirrored = moved(([x, y, z]) => [-x, y, z]);
    expect(fitRigid(corners.flat(), mirrored).rmsError).toBeGreaterThan(0.5);
  });
});
