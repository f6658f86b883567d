/** A finite decimal number with a point or a comma; nothing for any other text. */
export function parseTypedNumber(text: string): number | undefined {
  const plain = text.trim().replace(',', '.').replaceAll('−', '-');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : undefined;
}
