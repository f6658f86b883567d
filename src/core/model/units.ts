import type { LengthUnit } from './clip';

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
