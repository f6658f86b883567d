import { t } from '@vscode/l10n';
import type { Block } from '../blocks';
import { readChannelList } from '../channelList';
import { indentOf, insertAt } from '../../text/spanEdits';
import { textIn } from '../../text/textModel';
import { rangeOfSpan } from '../../text/words';
import { isSameChannel, sameChannels } from '../../../model/channels';
import type { Channel } from '../../../model/skeleton';
import type { TextEdit } from '../../../model/textEdit';
import { fieldOf } from './bvhHeader';
import { refuseAt, refuseFindings, type RewriteJob } from '../../text/patch/rewriteJob';

/** Edits that give the model's joint `jointIndex`, written as `block`, other channels. */
export function channelEdits(
  { model, lines }: RewriteJob,
  jointIndex: number,
  block: Block,
  channels: readonly Channel[],
): TextEdit[] {
  const before = model.clip.skeleton.joints[jointIndex].channels;
  if (sameChannels(before, channels)) return [];
  refuseFindings(model, ['channel-count-mismatch', 'bad-channel']);
  const ranges = model.sourceMap.joints[jointIndex].channelRanges;
  const words = ranges.map((range) => textIn(lines, range));
  const inFileCase = (name: string): string => {
    if (/^[A-Z]+$/.test(words[0] ?? '')) return name.toUpperCase();
    return /^[a-z]+$/.test(words[0] ?? '') ? name.toLowerCase() : name;
  };
  const names = channels.map(
    (channel) =>
      words[before.findIndex((other) => isSameChannel(other, channel))] ?? inFileCase(channel.name),
  );

  const statement = fieldOf(block, 'CHANNELS');
  const count = statement && readChannelList(statement).count;
  if (!statement || !count) {
    const offset = fieldOf(block, 'OFFSET') ?? refuseAt(block.declaration.line, t`it has no OFFSET.`);
    const lead = offset.startsLine ? `\n${indentOf(lines, offset.line)}` : ' ';
    const { end } = offset.rest;
    return [insertAt(offset.line, end, `${lead}CHANNELS ${names.length} ${names.join(' ')}`)];
  }

  // The count and the names are one list of words, which may run over several lines.
  const places = [rangeOfSpan(statement.line, count), ...ranges];
  const [oldWords, newWords] = [
    [count.text, ...words],
    [`${names.length}`, ...names],
  ];
  const gapBefore = (i: number): string | undefined => {
    const [{ end }, { start }] = [places[i - 1], places[i]];
    return end.line === start.line ? lines.lineAt(end.line).slice(end.character, start.character) : undefined;
  };
  const edits = places.flatMap((range, i): TextEdit[] => {
    if (i < newWords.length) return newWords[i] === oldWords[i] ? [] : [{ range, text: newWords[i] }];
    const start = gapBefore(i) === undefined ? range.start : places[i - 1].end;
    return [{ range: { start, end: range.end }, text: '' }];
  });
  if (newWords.length <= places.length) return edits;
  const { end } = places[places.length - 1];
  const gap = (places.length > 1 && gapBefore(places.length - 1)) || ' ';
  return [...edits, { range: { start: end, end }, text: gap + newWords.slice(places.length).join(gap) }];
}
