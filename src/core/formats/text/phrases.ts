import { t } from '@vscode/l10n';

const LONGEST_QUOTE = 40;
/** Paths, takes and meshes often differ just at their ends. */
const LONGEST_QUOTED_NAME = 80;
const LONGEST_LIST = 6;

function inQuotes(text: string, maxLength: number): string {
  const shown = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return `"${shown.replace(/\p{Cc}/gu, ' ')}"`;
}

/** Text from a file, cut to a length that suits a message. */
export function quoted(text: string): string {
  return inQuotes(text, LONGEST_QUOTE);
}

export function renaming(from: string, to: string): string {
  const [before, after] = [from, to].map((name) => quoted(name).slice(1, -1));
  return t`"${before}" to "${after}"`;
}

const COUNTS = {
  'AMC file': (n: number) => (n === 1 ? t`1 AMC file` : t`${n} AMC files`),
  'analog channel': (n: number) => (n === 1 ? t`1 analog channel` : t`${n} analog channels`),
  bone: (n: number) => (n === 1 ? t`1 bone` : t`${n} bones`),
  channel: (n: number) => (n === 1 ? t`1 channel` : t`${n} channels`),
  'channel name': (n: number) => (n === 1 ? t`1 channel name` : t`${n} channel names`),
  clip: (n: number) => (n === 1 ? t`1 clip` : t`${n} clips`),
  'end site': (n: number) => (n === 1 ? t`1 end site` : t`${n} end sites`),
  error: (n: number) => (n === 1 ? t`1 error` : t`${n} errors`),
  event: (n: number) => (n === 1 ? t`1 event` : t`${n} events`),
  'extra value': (n: number) => (n === 1 ? t`1 extra value` : t`${n} extra values`),
  file: (n: number) => (n === 1 ? t`1 file` : t`${n} files`),
  'force plate': (n: number) => (n === 1 ? t`1 force plate` : t`${n} force plates`),
  frame: (n: number) => (n === 1 ? t`1 frame` : t`${n} frames`),
  gap: (n: number) => (n === 1 ? t`1 gap` : t`${n} gaps`),
  joint: (n: number) => (n === 1 ? t`1 joint` : t`${n} joints`),
  'loaded sample': (n: number) => (n === 1 ? t`1 loaded sample` : t`${n} loaded samples`),
  marker: (n: number) => (n === 1 ? t`1 marker` : t`${n} markers`),
  'missing frame': (n: number) => (n === 1 ? t`1 missing frame` : t`${n} missing frames`),
  'missing or unreadable value': (n: number) =>
    n === 1 ? t`1 missing or unreadable value` : t`${n} missing or unreadable values`,
  'model output': (n: number) => (n === 1 ? t`1 model output` : t`${n} model outputs`),
  'more place': (n: number) => (n === 1 ? t`1 more place` : t`${n} more places`),
  'more problem': (n: number) => (n === 1 ? t`1 more problem` : t`${n} more problems`),
  motion: (n: number) => (n === 1 ? t`1 motion` : t`${n} motions`),
  name: (n: number) => (n === 1 ? t`1 name` : t`${n} names`),
  note: (n: number) => (n === 1 ? t`1 note` : t`${n} notes`),
  number: (n: number) => (n === 1 ? t`1 number` : t`${n} numbers`),
  place: (n: number) => (n === 1 ? t`1 place` : t`${n} places`),
  point: (n: number) => (n === 1 ? t`1 point` : t`${n} points`),
  row: (n: number) => (n === 1 ? t`1 row` : t`${n} rows`),
  sample: (n: number) => (n === 1 ? t`1 sample` : t`${n} samples`),
  'segment rotation': (n: number) => (n === 1 ? t`1 segment rotation` : t`${n} segment rotations`),
  set: (n: number) => (n === 1 ? t`1 set` : t`${n} sets`),
  'skeleton group': (n: number) => (n === 1 ? t`1 skeleton group` : t`${n} skeleton groups`),
  step: (n: number) => (n === 1 ? t`1 step` : t`${n} steps`),
  value: (n: number) => (n === 1 ? t`1 value` : t`${n} values`),
  warning: (n: number) => (n === 1 ? t`1 warning` : t`${n} warnings`),
  window: (n: number) => (n === 1 ? t`1 window` : t`${n} windows`),
};

export type Noun = keyof typeof COUNTS;

export function counted(count: number, noun: Noun): string {
  return COUNTS[noun](count);
}

/** Every item, with the commas of the language in use. */
export function listedInFull(items: readonly string[]): string {
  return items.join(t`, `);
}

/** "a, b, c and 3 more". */
export function listed(items: readonly string[], maxCount = LONGEST_LIST): string {
  const shown = listedInFull(items.slice(0, maxCount));
  return items.length > maxCount ? t`${shown} and ${items.length - maxCount} more` : shown;
}

/** A shorter list, for a note. */
export function nameList(names: readonly string[]): string {
  return listed(names, 4);
}

/** `nameList`, with each in quotes. */
export function quotedNames(names: readonly string[]): string {
  return nameList(names.map((name) => inQuotes(name, LONGEST_QUOTED_NAME)));
}

/** A point, joint or channel, for a message. */
export function nameIn(list: readonly { readonly name: string }[], index: number): string {
  return list[index].name ? quoted(list[index].name) : t`number ${index + 1}`;
}
