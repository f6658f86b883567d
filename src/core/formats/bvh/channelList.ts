import { t } from '@vscode/l10n';
import { type Channel, namedChannels } from '../../model/skeleton';
import type { Findings } from '../text/findings';
import { nearestName } from '../text/nearestName';
import { counted, quoted } from '../text/phrases';
import { matchWords, type Word } from '../text/words';
import type { Statement } from './statements';

export const BVH_CHANNELS: readonly Channel[] = [
  ...namedChannels('translation'),
  ...namedChannels('rotation'),
];

const BY_LOWER_NAME = new Map(BVH_CHANNELS.map((channel) => [channel.name.toLowerCase(), channel]));

export function channelNamed(name: string): Channel | undefined {
  return BY_LOWER_NAME.get(name.toLowerCase());
}

/** A CHANNELS statement: the count that it declares and the names that it lists. */
export interface ChannelList {
  readonly line: number;
  readonly head: Word;
  readonly count: Word | undefined;
  readonly declared: number | undefined;
  readonly names: { readonly word: Word; readonly line: number }[];
}

// `Array.from`, as an optimised `map` gives another kind of array, for which V8 recompiles the header's readers.
export function namesIn(text: Word, line: number): ChannelList['names'] {
  return Array.from(matchWords(text.text, /[^\s,]+/g, text.start), (word) => ({ word, line }));
}

export function readChannelList({ line, head, rest }: Statement): ChannelList {
  const names = namesIn(rest, line);
  const count = /^[-+\d]/.test(rest.text) ? names.shift()?.word : undefined;
  return {
    line,
    head,
    count,
    declared: count && /^\d{1,5}$/.test(count.text) ? Number(count.text) : undefined,
    names,
  };
}

/**
 * The channels of a list. Where its count and its names disagree, `trustsCount` says which of the two the
 * rows bear out.
 */
export function resolveChannels(list: ChannelList, trustsCount: boolean, findings: Findings): Channel[] {
  const { line, head, count, declared, names } = list;
  if (declared !== names.length) {
    const listed = counted(names.length, 'channel name');
    const message = trustsCount
      ? t`Found ${listed}; expected ${String(declared)}, as CHANNELS says and the rows have.`
      : t`CHANNELS says ${count ? quoted(count.text) : t`no count`}, but is followed by ${listed}; expected ${names.length}.`;
    findings.add('channel-count-mismatch', line, count ?? head, message, `${line}`);
  }
  const known = Array.from(names, ({ word }) => channelNamed(word.text));
  const unused = BVH_CHANNELS.filter((channel) => !known.includes(channel));
  const channels = Array.from(names, ({ word, line }, index): Channel => {
    if (known[index]) return known[index];
    const nearest = nearestName(
      word.text,
      unused.map(({ name }) => name),
    );
    const meant = nearest?.isClose ? unused.splice(nearest.index, 1)[0] : undefined;
    const expected = meant?.name ?? t`Xposition, Yposition, Zposition, Xrotation, Yrotation or Zrotation`;
    findings.add('bad-channel', line, word, t`Found the channel ${quoted(word.text)}; expected ${expected}.`);
    return meant ?? { name: word.text, kind: 'unknown', axis: 0 };
  });
  if (!trustsCount || declared === undefined) return channels;
  return Array.from(
    { length: declared },
    (_, index) => channels[index] ?? { name: '?', kind: 'unknown', axis: 0 },
  );
}
