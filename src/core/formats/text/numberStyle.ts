const MAX_DECIMALS = 15;
/** Where a file writes `0` and `12`, rounding a computed value to match would lose the motion. */
const MIN_DECIMALS = 2;
const DECIMALS_WITHOUT_EXAMPLE = 6;
const MIN_DIGITS = 6;

/** How a file writes its numbers, so that changed ones look like their neighbours. */
export interface NumberStyle {
  readonly decimals: number;
  /** `1.50` rather than `1.5`. */
  readonly padsZeros: boolean;
  readonly decimalMark: '.' | ',';
  /** Where the writer counts significant digits, as `%g` does: large values get fewer decimals. */
  readonly maxDigits?: number;
  /** Where every number has an exponent, as with `%e`. `decimals` then counts those before it. */
  readonly exponent?: { readonly letter: string; readonly digits: number };
}

function exponentStyleOf(examples: readonly string[]): NumberStyle | undefined {
  const found = examples.map((text) => /^[-+]?\d([.,])(\d{4,})(e)[-+](\d+)$/i.exec(text));
  const first = found.at(0);
  if (!first || found.length < 3 || found.includes(null)) return undefined;
  const [, mark, fraction, letter, power] = first;
  return {
    decimals: fraction.length,
    padsZeros: true,
    decimalMark: mark === ',' ? ',' : '.',
    exponent: { letter, digits: power.length },
  };
}

/** The digit count that most long numbers have and none exceeds, if there is one. */
function maxDigitsOf(examples: readonly string[]): number | undefined {
  const counts = examples
    .filter((text) => /^[-+]?\d*[.,]\d+$/.test(text))
    .map((text) => text.replace(/\D/g, '').replace(/^0+/, '').length);
  const longest = counts.reduce((a, b) => Math.max(a, b), 0);
  const isUsual = counts.filter((count) => count === longest).length > counts.length * 0.7;
  return longest >= MIN_DIGITS && isUsual ? longest : undefined;
}

/** The style of some numbers as written, such as those of a few rows. */
export function numberStyleOf(examples: readonly string[]): NumberStyle {
  const withExponents = exponentStyleOf(examples);
  if (withExponents) return withExponents;
  const fractions = examples.flatMap((text) => /^[-+]?\d*[.,](\d+)$/.exec(text)?.[1] ?? []);
  // Some writers shorten zero alone, to `0.0` or `0.00`.
  const significant = fractions.some((digits) => /[1-9]/.test(digits))
    ? fractions.filter((digits) => /[1-9]/.test(digits))
    : fractions;
  const lengths = significant.map(({ length }) => length).sort((a, b) => a - b);
  const isEven = lengths.length > 0 && fractions.every(({ length }) => length === lengths[0]);
  const padsZeros =
    (isEven && (lengths[0] >= 4 || (lengths[0] > 1 && fractions.some((digits) => digits.endsWith('0'))))) ||
    significant.some((digits) => digits.length > 1 && digits.endsWith('0'));
  // Without padding, lengths vary with the value; a long one shows what the writer keeps.
  const usual = lengths[Math.floor(lengths.length * (padsZeros ? 0.5 : 0.9))] ?? DECIMALS_WITHOUT_EXAMPLE;
  const isCoarse = !padsZeros && usual < 4;
  return {
    decimals: Math.min(MAX_DECIMALS, Math.max(isCoarse ? 4 : MIN_DECIMALS, usual)),
    padsZeros,
    decimalMark: examples.some((text) => text.includes(',')) ? ',' : '.',
    maxDigits: padsZeros ? undefined : maxDigitsOf(examples),
  };
}

export function formatNumber(value: number, style: NumberStyle): string {
  const text = style.exponent ? withExponent(value, style.decimals, style.exponent) : plain(value, style);
  return style.decimalMark === '.' ? text : text.replace('.', ',');
}

function plain(value: number, { decimals, padsZeros, maxDigits }: NumberStyle): string {
  const room = maxDigits === undefined ? decimals : maxDigits - 1 - Math.floor(Math.log10(Math.abs(value)));
  const fixed = value.toFixed(Math.min(decimals, Math.max(MIN_DECIMALS, room)));
  const signed = value < 0 && value > -1 && Number(fixed) === 0 ? fixed.slice(1) : fixed;
  return padsZeros || !signed.includes('.') || signed.includes('e') ? signed : signed.replace(/\.?0+$/, '');
}

function withExponent(
  value: number,
  decimals: number,
  { letter, digits }: NonNullable<NumberStyle['exponent']>,
): string {
  const [mantissa, power] = value.toExponential(decimals).split('e');
  return mantissa + letter + power[0] + power.slice(1).padStart(digits, '0');
}
