import { t } from '@vscode/l10n';
import { isSameChannel, sameChannels } from '../../../model/channels';
import { Refusal } from '../../../model/refusal';
import type { Channel, Vec3 } from '../../../model/skeleton';
import type { TextEdit } from '../../../model/textEdit';
import { type Cell, splitCells } from '../../text/cells';
import { formatNumber, type NumberStyle, numberStyleOf } from '../../text/numberStyle';
import { type Alignment, alignmentOf, withCells } from '../../text/patch/cellLayout';
import { createLengthStyler } from '../../text/patch/framePlan';
import { refuseAt, refuseFindings, type RewriteJob } from '../../text/patch/rewriteJob';
import { indentOf, insertAt, lineChange } from '../../text/spanEdits';
import { type Lines, textIn } from '../../text/textModel';
import { rangeOfSpan } from '../../text/words';
import type { Block } from '../blocks';
import { readChannelList } from '../channelList';
import { type BvhHeader, fieldOf } from './bvhHeader';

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

/** Writes OFFSETs in the manner of a file's own. */
export class OffsetWriter {
  private readonly lines: Lines;
  private readonly style: NumberStyle;
  private readonly alignment: Alignment;
  /** The file's text for each size, so that a number that moves or changes sign keeps its digits. */
  private readonly spellings = new Map<number, string>();

  constructor(job: RewriteJob, { blocks }: BvhHeader) {
    this.lines = job.lines;
    const offsets = blocks.flatMap((block) => this.offsetOf(block) ?? []);
    const cells = offsets.flatMap((offset) => offset.cells);
    this.style = createLengthStyler(job)(numberStyleOf(cells.map(({ text }) => text)));
    this.alignment = alignmentOf(offsets.map((offset) => [offset]));
    for (const { value, text } of cells) this.spellings.set(Math.abs(value), text.replace(/^[-+\u2212]/, ''));
  }

  edits(block: Block, before: Vec3, after: Vec3): TextEdit[] {
    if (before.every((value, axis) => value === after[axis])) return [];
    const offset = this.offsetOf(block);
    if (!offset || offset.cells.length < 3 || offset.cells.some(({ value }) => Number.isNaN(value)))
      refuseAt(offset?.line ?? block.declaration.line, t`it has no OFFSET of three numbers.`);
    const numbers = offset.cells.map(({ text }, axis) =>
      formatNumber(before[axis], this.style) === formatNumber(after[axis], this.style)
        ? text
        : this.numberText(after[axis]),
    );
    const { line, start, text } = offset;
    const lead = this.lines.lineAt(line).slice(0, start);
    return lineChange(line, lead + text, lead + withCells(offset, numbers, this.alignment));
  }

  /** A new OFFSET, spaced as that of `example`. */
  statement(vector: Vec3, example: Block): string {
    const numbers = vector.map((value) => this.numberText(value));
    const offset = this.offsetOf(example);
    if (offset?.cells.length !== 3) return `OFFSET ${numbers.join(' ')}`;
    return withCells({ ...offset, text: offset.text.slice(0, offset.cells[2].end) }, numbers, this.alignment);
  }

  private numberText(value: number): string {
    if (!Number.isFinite(Math.fround(value)))
      throw new Refusal('operation', t`An OFFSET would be too large to read again.`);
    const known = this.spellings.get(Math.abs(value));
    return known === undefined ? formatNumber(value, this.style) : (value < 0 ? '-' : '') + known;
  }

  /** The statement's text from its keyword on, with its first three cells. */
  private offsetOf(block: Block): { line: number; start: number; text: string; cells: Cell[] } | undefined {
    const field = fieldOf(block, 'OFFSET');
    if (!field) return undefined;
    const { line, head, rest } = field;
    const text = this.lines.lineAt(line).slice(head.start, Math.max(head.end, rest.end));
    return { line, start: head.start, text, cells: splitCells(text, head.text.length, 3).slice(0, 3) };
  }
}
