import { t } from '@vscode/l10n';
import { groupBy } from '../../../model/groupBy';
import type { TextEdit } from '../../../model/textEdit';
import { lineRange } from '../../../model/textRange';
import { type Cell, splitCells } from '../cells';
import type { Finding } from '../findings';
import { counted, quoted } from '../phrases';
import { deleteLines, insertAt, replaceSpan, separatorBeside } from '../spanEdits';
import { matchWords } from '../words';
import { type Estimate, estimateJoint, writeNumber } from './estimate';
import { type Fix, type FixContext, type Fixers, INVENTS_VALUES, type ValueLine } from './fix';

export const UNKNOWN_LENGTH = 'the file is cut short, and nothing shows by how much';

/**
 * Why making a file of rows look whole would hide a loss. The count that its header has `promised`, or NaN, and its
 * broken last row are all that shows that a download or a recording stopped early. Undefined if no more than its last
 * row is missing.
 */
export function riskOfHidingCut(context: FixContext, promised: number): string | undefined {
  const { frameCount } = context.model.clip;
  if (promised > frameCount + 1)
    return `the file is cut short: it has ${frameCount} of ${counted(promised, 'row')}`;
  return context.has('incomplete-last-row') && !(promised >= frameCount) ? UNKNOWN_LENGTH : undefined;
}

export function doubtAboutRowCount(context: FixContext): string | undefined {
  if (context.model.clip.frameCount === 0) return 'the file has no whole row';
  const hasStrayText = context.findingsOf('unexpected-text').some((text) => context.frameIndexOf(text) >= 0);
  return hasStrayText || context.has('short-row', 'long-row')
    ? 'some lines may not be one frame each'
    : undefined;
}

export function dropLastRow(finding: Finding, context: FixContext, promised = NaN): Fix {
  return {
    method: 'dropLastRow',
    title: t`Remove the incomplete last row`,
    edits: [deleteLines(context.lines, finding.line)],
    doubt: doubtAboutRowCount(context),
    risk: riskOfHidingCut(context, promised),
  };
}

const MISCOUNTED = 'the line has the wrong number of values';

function readRow(context: FixContext, line: number): ValueLine {
  const text = context.lines.lineAt(line);
  const channels = context.once('columns', () =>
    context.model.clip.skeleton.joints.flatMap((joint, jointIndex) =>
      joint.channels.map((_, channelIndex) => ({ jointIndex, channelIndex })),
    ),
  );
  return { text, channels, cells: splitCells(text, 0, channels.length) };
}

/** Undefined for a finding outside the frames. */
function valueLineOf(context: FixContext, finding: Finding): ValueLine | undefined {
  return context.latest('values', finding.line, () => {
    const frameIndex = context.frameIndexOf(finding);
    const read = context.rules?.readValueLine ?? readRow;
    return frameIndex < 0 ? undefined : read(context, finding.line, frameIndex);
  });
}

/** The cells of a finding's line that a bad token of the same text begins or hides, by index. */
function cellsLike(context: FixContext, finding: Finding): readonly number[] {
  const byToken = context.latest('bad tokens', finding.line, () => {
    const cells = valueLineOf(context, finding)?.cells ?? [];
    const bad: number[] = [];
    cells.forEach(({ fault, value }, index) => (fault || Number.isNaN(value)) && bad.push(index));
    return groupBy(bad, (index) => (cells[index].fault?.token ?? cells[index]).text);
  });
  return byToken.get(context.textOf(finding)) ?? [];
}

/** A finding stands for every token of its line with the same text. */
function fillValues(finding: Finding, context: FixContext): Fix[] {
  const found = valueLineOf(context, finding);
  if (!found) return [];
  const { text, cells, channels } = found;
  const token = context.textOf(finding);
  const frameIndex = context.frameIndexOf(finding);
  const { skeleton, held } = context.model.clip;
  const estimates = new Map<number, Estimate | undefined>();
  const edits: TextEdit[] = [];
  let doubt = finding.code === 'not-a-number' ? 'the text may hold the true value' : undefined;
  if (context.isMiscounted(finding.line)) doubt = MISCOUNTED;
  for (const index of cellsLike(context, finding)) {
    const cell = cells[index];
    if (index >= channels.length || cell.text !== token) continue;
    const { jointIndex, channelIndex } = channels[index];
    if (!estimates.has(jointIndex)) {
      const joint = skeleton.joints[jointIndex];
      const start = frameIndex * skeleton.columnCount + joint.firstColumn;
      const keepsAngles = joint.channels.some(({ kind }, i) => kind === 'rotation' && !held?.[start + i]);
      const nearFrame = keepsAngles ? frameIndex : undefined;
      estimates.set(jointIndex, estimateJoint(context, frameIndex, jointIndex, nearFrame));
    }
    const estimate = estimates.get(jointIndex);
    if (!estimate) continue;
    doubt ??= estimate.doubt;
    const number = writeNumber(context, estimate.values[channelIndex]);
    // Numbers that ran together are several cells on one token.
    const earlier = index > 0 && cells[index - 1].start === cell.start ? edits.pop() : undefined;
    const before = earlier ? earlier.text + separatorBeside(text, cell) : '';
    edits.push(replaceSpan(finding.line, cell, before + number));
  }
  if (edits.length === 0) return [];
  const title =
    token === '' ? t`Fill the empty cell by interpolation` : t`Replace ${quoted(token)} by interpolation`;
  const titleForAll = t`Replace all such values by interpolation`;
  return [{ method: 'interpolate', title, titleForAll, edits, doubt, risk: INVENTS_VALUES }];
}

function separateNumbers(finding: Finding, context: FixContext): Fix[] {
  const { line } = finding;
  const text = context.lines.lineAt(line);
  const token = context.textOf(finding);
  const separator = separatorBeside(text, finding);
  const signs = matchWords(token, /(?<=[\d.,])[-+\u2212]/g);
  const cells = valueLineOf(context, finding)?.cells;
  const places = cells ? cellsLike(context, finding).map((index) => cells[index].start) : [finding.start];
  const edits = places.flatMap((at) => signs.map(({ start }) => insertAt(line, at + start, separator)));
  const doubt = context.isMiscounted(line) ? MISCOUNTED : undefined;
  const title = t`Separate the numbers in ${quoted(token)}`;
  return edits.length > 0
    ? [{ method: 'separate', title, titleForAll: t`Separate all fused numbers`, edits, doubt }]
    : [];
}

/** Where a run of values has to go in or come out for the rest to lie nearest to what is expected. */
function likeliestPlace(cells: readonly Cell[], expected: readonly number[]): number {
  const shared = Math.min(cells.length, expected.length);
  const miss = (cell: number, channel: number): number =>
    Math.abs(cells[cell].value - expected[channel]) || 0;
  let [best, least, cost] = [shared, 0, 0];
  for (let at = shared - 1; at >= 0; at--) {
    cost += miss(at + cells.length - shared, at + expected.length - shared) - miss(at, at);
    if (cost < least) [best, least] = [at, cost];
  }
  return best;
}

function expectedValues(finding: Finding, context: FixContext, { channels }: ValueLine): number[] {
  const estimates = new Map<number, Estimate | undefined>();
  return channels.map(({ jointIndex, channelIndex }) => {
    if (!estimates.has(jointIndex))
      estimates.set(jointIndex, estimateJoint(context, context.frameIndexOf(finding), jointIndex));
    return estimates.get(jointIndex)?.values[channelIndex] ?? NaN;
  });
}

function addValues(finding: Finding, context: FixContext): Fix[] {
  const found = valueLineOf(context, finding);
  if (!found) return [];
  const { text, cells, channels } = found;
  const expected = expectedValues(finding, context, found);
  if (expected.some(Number.isNaN)) return [];
  const count = channels.length - cells.length;
  const at = likeliestPlace(cells, expected);
  const separator = separatorBeside(text, cells.at(0) ?? finding);
  const added = expected
    .slice(at, at + count)
    .map((value) => writeNumber(context, value))
    .join(separator);
  const edit =
    at < cells.length
      ? insertAt(finding.line, cells[at].start, added + separator)
      : insertAt(finding.line, finding.end, separator + added);
  const joint = context.model.clip.skeleton.joints[channels[at].jointIndex];
  const place = `${quoted(joint.name)} ${joint.channels[channels[at].channelIndex].name}`;
  return [
    {
      method: 'addValues',
      title: t`Insert ${counted(count, 'value')} at ${place} by interpolation`,
      titleForAll: t`Complete all short lines by interpolation`,
      edits: [edit],
      doubt: 'nothing shows for certain which values are missing',
    },
  ];
}

function removeValues(finding: Finding, context: FixContext): Fix[] {
  const found = valueLineOf(context, finding);
  if (!found || found.channels.length === 0) return [];
  const { line } = finding;
  const { cells, channels } = found;
  const count = cells.length - channels.length;
  const at = likeliestPlace(cells, expectedValues(finding, context, found));
  const range =
    at === 0
      ? lineRange(line, cells[0].start, cells[count].start)
      : lineRange(line, cells[at - 1].end, cells[at + count - 1].end);
  const removal: Fix = {
    method: 'removeValues',
    title: t`Remove ${counted(count, 'extra value')}, from ${quoted(cells[at].text)}`,
    titleForAll: t`Remove all extra values`,
    edits: [{ range, text: '' }],
    doubt: 'nothing shows for certain which values are extra',
  };
  if (finding.code !== 'long-row' || count % channels.length !== 0) return [removal];
  const edits = Array.from({ length: count / channels.length }, (_, row) => {
    const first = (row + 1) * channels.length;
    return replaceSpan(line, { start: cells[first - 1].end, end: cells[first].start }, '\n');
  });
  const isRare = context.findingsOf('long-row').length * 2 <= context.model.clip.frameCount;
  const doubt = isRare ? undefined : 'most rows are too long, so channels may be missing from the skeleton';
  const title = t`Split into ${edits.length + 1} rows`;
  return [{ method: 'splitRow', title, titleForAll: t`Split all joined rows`, edits, doubt }, removal];
}

export const VALUE_FIXERS = {
  'non-finite-value': fillValues,
  'not-a-number': fillValues,
  'fused-numbers': separateNumbers,
  'short-row': addValues,
  'too-few-values': addValues,
  'long-row': removeValues,
  'too-many-values': removeValues,
} satisfies Fixers;
