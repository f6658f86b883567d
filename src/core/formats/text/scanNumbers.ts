import type { MotionValues } from '../../model/clip';

export const SPACE = 32;
export const TAB = 9;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const LOWER_E = 101;
const LOWER_CASE_BIT = 32;

const POWERS_OF_TEN = Float64Array.from({ length: 65 }, (_, exponent) => Number(`1e${exponent}`));

/** Anything larger is infinite in single precision. */
export const LARGEST_VALUE = 3.4e38;

/**
 * The fast path: reads exactly `count` plain numbers from `text[start..end)` into `out[at..]`. They are apart
 * by spaces, tabs or the character code `separator`. For any other row it returns false, leaving those slots
 * undefined, and `splitCells` takes over.
 */
export function scanNumbers(
  text: string,
  start: number,
  end: number,
  out: MotionValues,
  at: number,
  count: number,
  separator: number,
): boolean {
  const full = at + count;
  let i = start;
  while (i < end) {
    let code = text.charCodeAt(i);
    if (code === SPACE || code === TAB || code === separator) {
      i++;
      continue;
    }
    if (at === full) return false;
    const negative = code === MINUS;
    if (negative) i++;

    const firstDigit = i;
    let value = 0;
    let dot = -1;
    for (; i < end; i++) {
      code = text.charCodeAt(i);
      const digit = code - ZERO;
      if (digit >>> 0 <= 9) value = value * 10 + digit;
      else if (code === DOT && dot < 0) dot = i;
      else break;
    }
    if (i - firstDigit === (dot < 0 ? 0 : 1)) return false;
    let decimals = dot < 0 ? 0 : i - dot - 1;

    if (i < end && (code | LOWER_CASE_BIT) === LOWER_E) {
      const sign = ++i < end ? text.charCodeAt(i) : 0;
      if (sign === MINUS || sign === PLUS) i++;
      const firstExponentDigit = i;
      let exponent = 0;
      for (; i < end && ((code = text.charCodeAt(i)) - ZERO) >>> 0 <= 9; i++) {
        exponent = exponent * 10 + code - ZERO;
      }
      if (i === firstExponentDigit || exponent > 999) return false;
      decimals += sign === MINUS ? exponent : -exponent;
    }
    if (i < end && code !== SPACE && code !== TAB && code !== separator) return false;
    if (decimals >= POWERS_OF_TEN.length || -decimals >= POWERS_OF_TEN.length) return false;

    value = decimals >= 0 ? value / POWERS_OF_TEN[decimals] : value * POWERS_OF_TEN[-decimals];
    if (value > LARGEST_VALUE) return false;
    out[at++] = negative ? -value : value;
  }
  return at === full;
}
