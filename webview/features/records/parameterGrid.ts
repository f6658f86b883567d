import { t } from '@vscode/l10n';
import type { ParameterNode } from '../../../src/core/queries/parameterTree';
import { parseTypedNumber } from './cellInput';

type Shape = Pick<ParameterNode, 'type' | 'dimensions'>;

/** Such as `float 3 × 4 × 2`. */
export function describeShape({ type, dimensions }: Shape): string {
  return `${type} ${dimensions.join(' × ')}`.trim();
}

/** The first dimension runs across: as a text's characters, or as a matrix's columns. A list runs down. */
function runsAcross({ type, dimensions }: Shape): boolean {
  return type === 'char' || dimensions.length > 1;
}

export function gridRows(shape: Shape, values: readonly string[]): string[][] {
  const width = shape.type !== 'char' && runsAcross(shape) ? Math.max(1, shape.dimensions[0]) : 1;
  return Array.from({ length: values.length / width }, (_, row) =>
    values.slice(row * width, (row + 1) * width),
  );
}

/** A row's place in each dimension that runs down, from 1: `4, 2`. */
export function rowLabel(shape: Shape, row: number): string {
  let rest = row;
  const places = shape.dimensions.slice(runsAcross(shape) ? 1 : 0).map((length) => {
    const place = (rest % length) + 1;
    rest = Math.floor(rest / length);
    return place;
  });
  return places.join(', ');
}

/** What `setParameter` takes once a value is typed over, or why the text will not do. */
export function withTypedValue(
  { type }: Shape,
  values: readonly string[],
  index: number,
  typed: string,
): { readonly values: number[] | string[] } | { readonly complaint: string } {
  if (type === 'char') return { values: values.map((text, at) => (at === index ? typed : text)) };
  const number = parseTypedNumber(typed);
  if (number === undefined) return { complaint: t`"${typed}" is not a number.` };
  if (type !== 'float' && !Number.isInteger(number)) {
    return { complaint: t`"${typed}" is not a whole number, which this parameter needs.` };
  }
  const numbers = values.map((text, at) => (at === index ? number : Number(text)));
  // An untouched NaN or infinity reaches the host only within a typed array, which it reads as any list.
  return {
    values: numbers.every(Number.isFinite) ? numbers : (Float64Array.from(numbers) as unknown as number[]),
  };
}
