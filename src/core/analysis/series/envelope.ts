/** The values that `envelope` gives for each bucket. */
export const VALUES_PER_BUCKET = 3;

/**
 * Thins samples so that no peak and no gap is lost. Each bucket gives its minimum and maximum in the order
 * that they occur, then NaN if it holds a gap and otherwise its last sample.
 */
export function envelope(samples: Float32Array, bucketSamples: number): Float32Array {
  const bucketCount = Math.ceil(samples.length / bucketSamples);
  const thinned = new Float32Array(bucketCount * VALUES_PER_BUCKET).fill(NaN);
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    const end = Math.min((bucket + 1) * bucketSamples, samples.length);
    let lowAt = -1;
    let highAt = -1;
    let hasGap = false;
    for (let at = bucket * bucketSamples; at < end; at++) {
      if (!Number.isFinite(samples[at])) hasGap = true;
      else if (lowAt < 0) lowAt = highAt = at;
      else if (samples[at] < samples[lowAt]) lowAt = at;
      else if (samples[at] > samples[highAt]) highAt = at;
    }
    if (lowAt < 0) continue;
    const to = bucket * VALUES_PER_BUCKET;
    thinned[to] = samples[Math.min(lowAt, highAt)];
    thinned[to + 1] = samples[Math.max(lowAt, highAt)];
    if (!hasGap) thinned[to + 2] = samples[end - 1];
  }
  return thinned;
}
