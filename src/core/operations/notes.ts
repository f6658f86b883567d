import { t } from '@vscode/l10n';

const LISTED_NAMES = 4;
/** Single-precision angles differ by less than this, and no eye sees it. */
const NOTABLE_RADIANS = 1e-3;

/** "a, b, c, d and 3 more". */
export function nameList(names: readonly string[]): string {
  const listed = names.slice(0, LISTED_NAMES).join(', ');
  return names.length > LISTED_NAMES ? t`${listed} and ${names.length - LISTED_NAMES} more` : listed;
}

export function roughly(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** A note on the joints whose channels could not hold their rotations, if there are any. */
export function missedRotationNotes(misses: readonly { name: string; radians: number }[]): string[] {
  const notable = misses.filter(({ radians }) => radians > NOTABLE_RADIANS);
  if (notable.length === 0) return [];
  const degrees = (notable.reduce((most, { radians }) => Math.max(most, radians), 0) * 180) / Math.PI;
  const names = nameList(notable.map(({ name }) => name));
  return [t`Too few rotation channels in ${names}: the nearest rotation is up to ${roughly(degrees)}° off.`];
}
