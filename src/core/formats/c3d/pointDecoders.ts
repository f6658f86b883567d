// Each loop decodes the points from byte `from` to `end` of `stored`, which is in Intel's encoding; the first is the
// result's point `first`. Floats are tested and copied as bits, through `DataView`s, which is quicker than widening
// them. The loops take all that they use as arguments, and each `| 0` spares an overflow check.
// Some writers leave the fourth word valid and store NaN. One step past a full exponent carries into the sign, so
// `carries` is negative unless x, y and z are finite. It is written out in each loop, where a call is slower.

// In the bits of a float. The bundler inlines these, as the file has no import.
const EXPONENT = 0x7f800000;
const EXPONENT_STEP = 0x00800000;
const FRACTION = 0x007fffff;
const NOT_A_NUMBER = 0x7fc00000;
const ONE = 0x3f800000;
const MINUS_ONE = -0x40800000;
/** The float 256. */
const FIRST_WITH_CAMERA = 0x43800000;
/** The float 32,768. Read without a sign, the bits of each float from 0 up to it are less. */
const FIRST_NEGATIVE_WORD = 0x47000000;
/** With this exponent, the last bit of the fraction is worth 1. */
const WHOLE_EXPONENT = 150;

/**
 * The fourth word, or −1 for a gap. It is signed and 16 bits wide even when stored as a float, so 65535.0 is −1. The
 * loops read the usual ones from their bits, and leave the rest to this.
 */
function wordAt(stored: DataView, at: number): number {
  const word = stored.getFloat32(at, true);
  return word < 0 || (word & 0x8000) !== 0 ? -1 : word & 0x7fff;
}

export function floatPositions(
  stored: DataView,
  from: number,
  end: number,
  first: number,
  positions: DataView,
): void {
  for (let at = from | 0, to = (first * 12) | 0; at < end; at = (at + 16) | 0, to = (to + 12) | 0) {
    const bits = stored.getInt32((at + 12) | 0, true);
    let x = stored.getInt32(at, true);
    let y = stored.getInt32((at + 4) | 0, true);
    let z = stored.getInt32((at + 8) | 0, true);
    const carries =
      ((x & EXPONENT) + EXPONENT_STEP) | ((y & EXPONENT) + EXPONENT_STEP) | ((z & EXPONENT) + EXPONENT_STEP);
    if (
      (bits >>> 0 >= FIRST_NEGATIVE_WORD && (bits === MINUS_ONE || wordAt(stored, at + 12) < 0)) ||
      carries < 0
    )
      x = y = z = NOT_A_NUMBER;
    positions.setInt32(to, x, true);
    positions.setInt32((to + 4) | 0, y, true);
    positions.setInt32((to + 8) | 0, z, true);
  }
}

/** `stepBits` has the residual for each value of the word's low byte. */
export function floatResiduals(
  stored: DataView,
  from: number,
  end: number,
  first: number,
  residuals: DataView,
  stepBits: Int32Array,
): void {
  for (let at = from | 0, to = (first * 4) | 0; at < end; at = (at + 16) | 0, to = (to + 4) | 0) {
    const bits = stored.getInt32((at + 12) | 0, true);
    const x = stored.getInt32(at, true);
    const y = stored.getInt32((at + 4) | 0, true);
    const z = stored.getInt32((at + 8) | 0, true);
    const carries =
      ((x & EXPONENT) + EXPONENT_STEP) | ((y & EXPONENT) + EXPONENT_STEP) | ((z & EXPONENT) + EXPONENT_STEP);
    let residual = NOT_A_NUMBER;
    if (bits >>> 0 < FIRST_NEGATIVE_WORD && carries >= 0) {
      const word = bits < ONE ? 0 : ((bits & FRACTION) | EXPONENT_STEP) >>> (WHOLE_EXPONENT - (bits >>> 23));
      residual = stepBits[word & 0xff];
    } else if (bits !== MINUS_ONE && carries >= 0) {
      const word = wordAt(stored, at + 12);
      if (word >= 0) residual = stepBits[word & 0xff];
    }
    residuals.setInt32(to, residual, true);
  }
}

export function floatMasks(
  stored: DataView,
  from: number,
  end: number,
  first: number,
  masks: Uint8Array,
): void {
  for (let at = from | 0; at < end; at = (at + 16) | 0) {
    if (stored.getInt32((at + 12) | 0, true) < FIRST_WITH_CAMERA) continue;
    const mask = wordAt(stored, (at + 12) | 0) >> 8;
    const x = stored.getInt32(at, true);
    const y = stored.getInt32((at + 4) | 0, true);
    const z = stored.getInt32((at + 8) | 0, true);
    const carries =
      ((x & EXPONENT) + EXPONENT_STEP) | ((y & EXPONENT) + EXPONENT_STEP) | ((z & EXPONENT) + EXPONENT_STEP);
    if (mask > 0 && carries >= 0) masks[first + ((at - from) >> 4)] = mask;
  }
}

// For integer storage, `from` and `end` count words.

export function wordPositions(
  stored: Int16Array,
  from: number,
  end: number,
  first: number,
  positions: Float32Array,
  scale: number,
): void {
  for (let at = from, to = first * 3; at < end; at += 4, to += 3) {
    const factor = stored[at + 3] < 0 ? NaN : scale;
    positions[to] = stored[at] * factor;
    positions[to + 1] = stored[at + 1] * factor;
    positions[to + 2] = stored[at + 2] * factor;
  }
}

export function wordResiduals(
  stored: Int16Array,
  from: number,
  end: number,
  first: number,
  residuals: Float32Array,
  steps: Float32Array,
): void {
  for (let at = from + 3, to = first; at < end; at += 4, to++)
    residuals[to] = stored[at] < 0 ? NaN : steps[stored[at] & 0xff];
}

export function wordMasks(
  stored: Int16Array,
  from: number,
  end: number,
  first: number,
  masks: Uint8Array,
): void {
  for (let at = from + 3, to = first; at < end; at += 4, to++)
    if (stored[at] > 0) masks[to] = stored[at] >> 8;
}
