import type { MotionValues } from '../../model/clip';

// The bundler inlines constants only above a file's first other statement. As variables, they slow the loop.
export const SPACE = 32;
export const COMMA = 44;
const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
export const ZERO = 48;
const NINE = 57;
const LOWER_E = 101;
const LOWER_CASE_BIT = 32;

/** In a word of four characters. Adding `PAST_NINE` to a byte sets its top bit if the byte is above 9. */
const FOUR_ZEROS = 0x30303030;
const PAST_NINE = 0x76767676;
const TOP_BITS = 0x80808080;
/** Digits that cannot pass `LARGEST_VALUE`. */
const MAX_PLAIN_DIGITS = 38;

/** Anything larger is infinite in single precision. */
export const LARGEST_VALUE = 3.4e38;
const LARGEST_POWER = 64;

const POWERS_OF_TEN = Float64Array.from({ length: LARGEST_POWER + 1 }, (_, exponent) =>
  Number(`1e${exponent}`),
);

/** The number that four digits spell, one in each byte from the lowest: first as two pairs, then as a whole. */
function valueOfFour(digits: number): number {
  return Math.imul((Math.imul(digits, (10 << 8) + 1) >>> 8) & 0xff00ff, (100 << 16) + 1) >>> 16;
}

/** Stores a number whose digits end at `start`, with its exponent if it has one. Gives its end, or -1. */
function finishNumber(
  codes: DataView,
  start: number,
  digits: number,
  decimals: number,
  out: MotionValues,
  at: number,
  separator: number,
): number {
  let i = start;
  let code = codes.getUint8(i);
  let power = -decimals | 0;
  if ((code | LOWER_CASE_BIT) === LOWER_E) {
    const sign = codes.getUint8(++i);
    if (sign === MINUS || sign === PLUS) i++;
    const firstDigit = i;
    let exponent = 0;
    for (code = codes.getUint8(i); code >= ZERO && code <= NINE; code = codes.getUint8(++i))
      exponent = exponent * 10 + (code - ZERO);
    if (i === firstDigit || exponent > 999) return -1;
    power = sign === MINUS ? power - exponent : power + exponent;
  }
  const isEnded =
    code === SPACE || code === separator || code === LINE_FEED || code === CARRIAGE_RETURN || code === TAB;
  if (!isEnded || Math.abs(power) > LARGEST_POWER) return -1;
  const value = power < 0 ? digits / POWERS_OF_TEN[-power] : digits * POWERS_OF_TEN[power];
  out[at] = value;
  return Math.abs(value) > LARGEST_VALUE ? -1 : i;
}

/**
 * The fast path: reads exactly `count` plain numbers from the line at `start` into `out[at..]`, and gives
 * the index of its line end. They are apart by spaces, tabs or the character code `separator`. For any other
 * row it gives -1, leaving those slots undefined, and `splitCells` takes over. Each `| 0` spares an overflow check.
 */
export function scanNumbers(
  codes: DataView,
  start: number,
  out: MotionValues,
  at: number,
  count: number,
  separator: number,
): number {
  let i = start;
  let code = codes.getUint8(i);
  for (const full = (at + count) | 0; ; at = (at + 1) | 0) {
    while (code === SPACE || code === separator || code === TAB) code = codes.getUint8((i = (i + 1) | 0));
    if (at === full) return code === LINE_FEED || code === CARRIAGE_RETURN ? i : -1;
    let sign = 1;
    if (code === MINUS) {
      sign = -1;
      code = codes.getUint8((i = (i + 1) | 0));
    }

    const firstDigit = i;
    let digits = 0;
    let decimals = 0;
    for (; code >= ZERO && code <= NINE; code = codes.getUint8((i = (i + 1) | 0)))
      digits = digits * 10 + (code - ZERO);
    let digitCount = (i - firstDigit) | 0;
    if (code === DOT) {
      const firstDecimal = (i = (i + 1) | 0);
      const four = codes.getInt32(i, true) ^ FOUR_ZEROS;
      if ((((four + PAST_NINE) | four) & TOP_BITS) === 0) {
        digits = digits * 10_000 + valueOfFour(four);
        i = (i + 4) | 0;
      }
      for (code = codes.getUint8(i); code >= ZERO && code <= NINE; code = codes.getUint8((i = (i + 1) | 0)))
        digits = digits * 10 + (code - ZERO);
      decimals = (i - firstDecimal) | 0;
      digitCount = (digitCount + decimals) | 0;
    }
    if (digitCount === 0) return -1;

    // Of the codes up to a space, those that end no number stop the next one, or the row.
    if ((code <= SPACE || code === separator) && digitCount <= MAX_PLAIN_DIGITS) {
      out[at] = (sign * digits) / POWERS_OF_TEN[decimals];
    } else {
      i = finishNumber(codes, i, sign * digits, decimals, out, at, separator);
      if (i < 0) return -1;
      code = codes.getUint8(i);
    }
  }
}
