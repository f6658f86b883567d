import type { LengthUnit } from './clipBase';

export const LENGTH_UNITS = {
  mm: { name: 'mm', metres: 0.001 },
  cm: { name: 'cm', metres: 0.01 },
  dm: { name: 'dm', metres: 0.1 },
  m: { name: 'm', metres: 1 },
  in: { name: 'in', metres: 0.0254 },
  ft: { name: 'ft', metres: 0.3048 },
  /** The CMU and HDM05 databases store inches multiplied by 0.45. */
  cmu: { name: 'CMU units', metres: 0.0254 / 0.45 },
} as const satisfies Record<string, LengthUnit>;

const UNIT_SPELLINGS: readonly (readonly [RegExp, LengthUnit])[] = [
  [/^(mm|millimet(er|re)s?)$/i, LENGTH_UNITS.mm],
  [/^(cm|centimet(er|re)s?)$/i, LENGTH_UNITS.cm],
  [/^(dm|decimet(er|re)s?)$/i, LENGTH_UNITS.dm],
  [/^(m|met(er|re)s?)$/i, LENGTH_UNITS.m],
  [/^(in|inch|inches)$/i, LENGTH_UNITS.in],
  [/^(ft|foot|feet)$/i, LENGTH_UNITS.ft],
];

/** The unit that a file names, in short or in full. */
export function unitSpelt(text: string): LengthUnit | undefined {
  return UNIT_SPELLINGS.find(([spelling]) => spelling.test(text))?.[1];
}
