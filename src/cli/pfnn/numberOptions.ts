import type { Option } from 'commander';
import type { Term } from '../../core/language/repairTerms';
import { termOption } from '../options';

export function numberWithin(least: number, greatest: number): Term<number> {
  return {
    expected: `a number from ${least} to ${greatest}`,
    parse: (text) =>
      [Number(text)].find((value) => text.trim() !== '' && value >= least && value <= greatest),
  };
}

export function wholeWithin(least: number, greatest: number): Term<number> {
  return {
    expected: `a whole number from ${least} to ${greatest}`,
    parse: (text) => [numberWithin(least, greatest).parse(text)].find(Number.isInteger),
  };
}

/** The generator takes 32 bits of its seed. */
export function seedOption(description: string, byDefault: number): Option {
  return termOption('--seed <n>', description, wholeWithin(0, 2 ** 32 - 1)).default(byDefault);
}
