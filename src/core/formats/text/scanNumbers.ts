import type { MotionValues } from '../../model/clip';

// The bundler inlines constants only above a file's first other statement. As variables, they slow the loop.
export const SPACE = 32;
export const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const NINE = 57;
const LOWER_E = 101;
const LOWER_CASE_BIT = 32;

/** Anything larger is infinite in single precision. */
export const LARGEST_VALUE = 3.4e38;
const LARGEST_POWER = 64;

const POWERS_OF_TEN = Float64Array.from({ length: LARGEST_POWER + 1 }, (_, exponent) =>
  Number(`1e${exponent}`),
);

/**
 * The fast path: reads exactly `count` plain numbers from the line at `codes[start]` into `out[at..]`, and gives
 * the index of its line end. They are apart by spaces, tabs or the character code `separator`. For any other
 * row it gives -1, leaving those slots undefined, and `splitCells` takes over.
 */
export function scanNumbers(
  codes: Uint8Array,
  start: number,
  out: MotionValues,
  at: number,
  count: number,
  separator: number,
): number {
  let i = start;
  let code = codes[i];
  for (const full = at + count; at < full; at++) {
    while (code === SPACE || code === separator || code === TAB) code = codes[++i];
    let sign = 1;
    if (code === MINUS) {
      sign = -1;
      code = codes[++i];
    }

    const firstDigit = i;
    let digits = 0;
    let decimals = 0;
    for (; code >= ZERO && code <= NINE; code = codes[++i]) digits = digits * 10 + (code - ZERO);
    const wholeDigits = i - firstDigit;
    if (code === DOT) {
      const dot = i;
      for (code = codes[++i]; code >= ZERO && code <= NINE; code = codes[++i])
        digits = digits * 10 + (code - ZERO);
      decimals = i - dot - 1;
    }
    if (wholeDigits + decimals === 0) return -1;

    if (code !== SPACE && code !== separator && code !== LINE_FEED) {
      if ((code | LOWER_CASE_BIT) === LOWER_E) {
        const exponentSign = codes[++i];
        if (exponentSign === MINUS || exponentSign === PLUS) i++;
        const firstExponentDigit = i;
        let exponent = 0;
        for (code = codes[i]; code >= ZERO && code <= NINE; code = codes[++i])
          exponent = exponent * 10 + (code - ZERO);
        if (i === firstExponentDigit || exponent > 999) return -1;
        decimals += exponentSign === MINUS ? exponent : -exponent;
      }
      if (
        code !== LINE_FEED &&
        code !== CARRIAGE_RETURN &&
        code !== SPACE &&
        code !== TAB &&
        code !== separator
      )
        return -1;
    }
    if (decimals > LARGEST_POWER || decimals < -LARGEST_POWER) return -1;

    const value = decimals >= 0 ? digits / POWERS_OF_TEN[decimals] : digits * POWERS_OF_TEN[-decimals];
    if (value > LARGEST_VALUE) return -1;
    out[at] = sign * value;
  }
  while (code === SPACE || code === separator || code === TAB) code = codes[++i];
  return code === LINE_FEED || code === CARRIAGE_RETURN ? i : -1;
}
