import { t } from '@vscode/l10n';
import { toDigits } from './arithmetic';
import type { Clip } from './clip';
import { type Fact, recordedSecondsAt } from './clipBase';
import { frameClockOf, tickAt } from './frameClock';
import type { Placement } from './placement';

/** The rate and unit in force for a document: stated, guessed or set by the user. */
export type ClipFacts = Pick<Placement, 'frameRate' | 'unit'>;

const MAX_NAME_LENGTH = 80;

/** Never blank, which VS Code refuses in a symbol. */
export function shownName({ name }: { readonly name: string }): string {
  const trimmed = name.trim();
  if (trimmed.length <= MAX_NAME_LENGTH) return trimmed || t`(unnamed)`;
  return `${[...trimmed.slice(0, MAX_NAME_LENGTH + 1)].slice(0, -2).join('')}…`;
}

/** For comparing names, as some file systems tell neither case nor Unicode forms apart. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** Empty for an index that the clip lacks. */
export function channelNamesOf(clip: Clip, jointIndex: number): string[] {
  if (clip.kind === 'markers') return jointIndex in clip.points ? ['X', 'Y', 'Z'] : [];
  return clip.skeleton.joints[jointIndex]?.channels.map(({ name }) => name) ?? [];
}

/** Where a fact comes from, unless the file states it. */
export function sourceText({ source }: Fact<unknown>): string {
  return { stated: '', assumed: t`assumed`, user: t`set by you` }[source];
}

/** Marks a guess or the user's choice, and leaves what the file states as it is. */
export function withSource(text: string, { source }: Fact<unknown>): string {
  if (source === 'stated') return text;
  return source === 'user' ? t`${text}, set by you` : t`${text}, assumed`;
}

export function rateText(rate: Fact<number>): string {
  return withSource(`${toDigits(rate.value, 5)} fps`, rate);
}

/** A frame's time on the file's clock. */
export function secondsText(clip: Clip, frameIndex: number, rate: Fact<number>): string {
  return recordedSecondsAt(clip, rate.value, tickAt(frameClockOf(clip), frameIndex)).toFixed(3);
}

/** Two to four decimals, without the noise of single precision. */
export function lengthText(length: number): string {
  const decimals = Math.abs(length) < 100 ? 4 : 2;
  const text = length.toFixed(decimals).replace(/(\.\d\d\d*?)0+$/, '$1');
  return text === '-0.00' ? '0.00' : text;
}

export function vectorText(vector: ArrayLike<number>): string {
  return `(${Array.from(vector, lengthText).join(', ')})`;
}

/** The seven digits that single precision holds. */
export function valueText(value: number): string {
  if (Number.isFinite(value)) return String(toDigits(value, 7));
  return value < 0 ? '-∞' : '∞';
}
