/** The natural cubic spline through two or more knots at rising times. It is meant for times between them. */
export function cubicSpline(times: ArrayLike<number>, values: ArrayLike<number>): (time: number) => number {
  const last = times.length - 1;
  // The second derivatives solve a tridiagonal system: eliminate downwards, substitute upwards.
  const bends = new Float64Array(last + 1);
  const upper = new Float64Array(last + 1);
  for (let i = 1; i < last; i++) {
    const before = times[i] - times[i - 1];
    const after = times[i + 1] - times[i];
    const turn = (values[i + 1] - values[i]) / after - (values[i] - values[i - 1]) / before;
    const pivot = 2 * (before + after) - before * upper[i - 1];
    upper[i] = after / pivot;
    bends[i] = (6 * turn - before * bends[i - 1]) / pivot;
  }
  for (let i = last - 1; i > 0; i--) bends[i] -= upper[i] * bends[i + 1];

  return (time) => {
    let low = 0;
    for (let high = last; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (times[middle] > time) high = middle;
      else low = middle;
    }
    const width = times[low + 1] - times[low];
    const b = (time - times[low]) / width;
    const a = 1 - b;
    const bow = (a * a * a - a) * bends[low] + (b * b * b - b) * bends[low + 1];
    return a * values[low] + b * values[low + 1] + (bow * width * width) / 6;
  };
}
