/** A point on a curve. Without a slope it takes its neighbours', or lies flat at either end. */
export type Key = readonly [at: number, value: number, slope?: number];

/** A cubic Hermite spline through keys in rising order. */
export function spline(keys: readonly Key[], at: number): number {
  const slopeAt = (i: number): number => {
    const [before, after] = [keys[i - 1], keys[i + 1]];
    return keys[i][2] ?? (before && after ? (after[1] - before[1]) / (after[0] - before[0]) : 0);
  };
  let i = 0;
  while (i < keys.length - 2 && at > keys[i + 1][0]) i++;
  const [[from, a], [to, b]] = [keys[i], keys[i + 1]];
  const s = progress(from, to, at);
  const bend = (to - from) * s * (1 - s) * ((1 - s) * slopeAt(i) - s * slopeAt(i + 1));
  return a + (b - a) * s * s * (3 - 2 * s) + bend;
}

/** 0 up to `from`, 1 from `to` on, and straight between. */
export function progress(from: number, to: number, at: number): number {
  return Math.min(1, Math.max(0, (at - from) / (to - from)));
}

/** A cosine that repeats `times` in a cycle, with a crest at `peak`. */
export function wave(cycles: number, peak: number, times = 1): number {
  return Math.cos(2 * Math.PI * times * (cycles - peak));
}

/** The larger value, with the corner rounded off where the two are within `softness`. */
export function softMax(a: number, b: number, softness: number): number {
  const overlap = softness - Math.abs(a - b);
  return Math.max(a, b) + (overlap > 0 ? (overlap * overlap) / (4 * softness) : 0);
}

/** A number between -1 and 1 that depends on its whole-number arguments alone, on every platform. */
export function noise(...keys: number[]): number {
  let hash = 1;
  for (const key of keys) {
    hash += key;
    for (let round = 0; round < 3; round++) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + 0x3779b9;
  }
  return (hash | 0) / 2 ** 31;
}
