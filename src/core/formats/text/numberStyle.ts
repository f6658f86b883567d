const MOST_DECIMALS = 15;
/** Where a file writes `0` and `12`, rounding a computed value to match would lose the motion. */
const FEWEST_DECIMALS = 2;
const DECIMALS_WITHOUT_EXAMPLE = 6;

/** How a file writes its numbers, so that changed ones look like their neighbours. */
export interface NumberStyle {
  readonly decimals: number;
  /** `1.50` rather than `1.5`. */
  readonly padsZeros: boolean;
  readonly decimalMark: '.' | ',';
}

/** The style of some numbers as written, such as those of a few rows. */
export function numberStyleOf(examples: readonly string[]): NumberStyle {
  const fractions = examples.flatMap((text) => /^[-+]?\d*[.,](\d+)$/.exec(text)?.[1] ?? []);
  const lengths = fractions.map(({ length }) => length).sort((a, b) => a - b);
  const padsZeros = fractions.some((digits) => digits.length > 1 && digits.endsWith('0'));
  // Without padding, lengths vary with the value; a long one shows what the writer keeps.
  const usual = lengths[Math.floor(lengths.length * (padsZeros ? 0.5 : 0.9))] ?? DECIMALS_WITHOUT_EXAMPLE;
  const isCoarse = !padsZeros && usual < 4;
  return {
    decimals: Math.min(MOST_DECIMALS, Math.max(isCoarse ? 4 : FEWEST_DECIMALS, usual)),
    padsZeros,
    decimalMark: examples.some((text) => text.includes(',')) ? ',' : '.',
  };
}

export function formatNumber(value: number, { decimals, padsZeros, decimalMark }: NumberStyle): string {
  const fixed = value.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
  const text = padsZeros || fixed.includes('e') ? fixed : fixed.replace(/\.?0+$/, '');
  return decimalMark === '.' ? text : text.replace('.', ',');
}
