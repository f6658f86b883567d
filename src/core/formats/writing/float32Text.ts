/** The powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** A JSON number that reads back as the same 32-bit float, without noise digits; `null` if it is not finite. */
export function float32Text(number: number): string {
  const value = Math.fround(number);
  if (!Number.isFinite(value)) return 'null';
  if (value === 0) return '0';
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  // Any shorter form is the six-digit one less its trailing zeros. Nine digits always suffice.
  for (let digits = 6; digits < 9; digits++) {
    const scale = POWERS[digits - 1 - exponent];
    const rounded = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(Number(value.toPrecision(9)));
}
