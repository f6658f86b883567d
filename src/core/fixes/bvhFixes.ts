import { t } from '@vscode/l10n';
import { type Block, nestBlocks, opensBlock } from '../formats/bvh/blocks';
import { BVH_CHANNELS, channelNamed, namesIn, readChannelList } from '../formats/bvh/channelList';
import { splitStatements, type Statement } from '../formats/bvh/statements';
import { type Finding, Findings } from '../formats/text/findings';
import { counted } from '../formats/text/phrases';
import {
  deleteLines,
  deleteSpan,
  indentOf,
  insertAbove,
  insertAt,
  insertBelow,
  replaceSpan,
} from '../formats/text/spanEdits';
import { headerLineCountOf } from '../formats/text/textModel';
import { comparePositions } from '../model/textRange';
import { type Fix, type Fixers, wholeFile } from './fix';
import type { FixContext } from './fixContext';
import { changeTo, respell } from './spellingFixes';

const TREE_KEYWORDS = ['ROOT', 'JOINT', 'End Site', 'OFFSET', 'CHANNELS', '{', '}'];

/** The statements from the first joint to the first row. */
function headerOf(context: FixContext): Statement[] {
  return context.once('header', () => {
    const { model, lines } = context;
    const first = model.sourceMap.joints.at(0)?.range.start.line ?? lines.lineCount;
    const end = headerLineCountOf(model, lines);
    return Array.from({ length: Math.max(0, end - first) }, (_, i) =>
      splitStatements(lines.lineAt(first + i), first + i),
    ).flat();
  });
}

function statementAt({ line, start }: Finding, { lines }: FixContext): Statement | undefined {
  return splitStatements(lines.lineAt(line), line).findLast(({ head }) => head.start <= start);
}

function treeOf(context: FixContext): { statements: Statement[]; blocks: Block[] } {
  return context.once('tree', () => {
    const statements = headerOf(context).filter(({ keyword = '' }) => TREE_KEYWORDS.includes(keyword));
    return { statements, blocks: nestBlocks(statements, new Findings()) };
  });
}

/** Braces can be balanced in many ways. One is certain if every block then lies deeper than its parent. */
function doubtAboutNesting(context: FixContext): string | undefined {
  const hasStrayText = context.findingsOf('unexpected-text').some((text) => context.frameIndexOf(text) < 0);
  if (hasStrayText || context.has('unknown-keyword')) return 'another line of the hierarchy is damaged';
  const isShown = context.once('indented', () =>
    treeOf(context).blocks.every(
      ({ declaration, parent, fields }) =>
        declaration.startsLine &&
        fields.every(({ head }) => head.start > declaration.head.start) &&
        (!parent || declaration.head.start > parent.declaration.head.start),
    ),
  );
  return isShown ? undefined : 'the indentation does not show how the joints nest';
}

function balanceBraces(finding: Finding, context: FixContext): Fix[] {
  const { lines } = context;
  const { line, start } = finding;
  const { statements, blocks } = treeOf(context);
  const shared = { method: 'balance', titleForAll: t`Balance all braces` };
  const doubt = doubtAboutNesting(context);
  const index = statements.findIndex(
    (statement) => statement.line === line && statement.head.start === start,
  );
  if (index < 0) return [];
  const statement = statements[index];
  if (!opensBlock(statement)) {
    const edits = [deleteSpan(lines, line, finding)];
    // A stray "{" may be all that is left of a joint's first line.
    const reason = statement.keyword === '{' ? 'a JOINT or End Site line may be missing above it' : doubt;
    return [{ title: t`Remove the spare "${statement.keyword ?? ''}"`, ...shared, edits, doubt: reason }];
  }
  if (statements[index + 1]?.keyword !== '{') {
    const edit =
      statements[index + 1]?.line === line
        ? insertAt(line, statements[index + 1].head.start, '{ ')
        : insertBelow(lines, line, [`${indentOf(lines, line)}{`]);
    return [{ title: t`Insert the missing "{"`, ...shared, edits: [edit] }];
  }
  const end = blocks.find(({ declaration }) => declaration === statement)?.end;
  if (!end) return [];
  // Blocks that end at one place close together, the innermost first. One of them may have its brace.
  const ending = blocks.filter((block) => comparePositions(block.end, end) === 0).reverse();
  const hasBrace = lines.lineAt(end.line)[end.character - 1] === '}';
  const open = ending.slice(hasBrace ? 1 : 0);
  const isLastOnLine = !statements.some((next) => next.line === end.line && next.head.start >= end.character);
  const braces = open.map(({ declaration }) => `${indentOf(lines, declaration.line)}}`);
  const edit = isLastOnLine
    ? insertBelow(lines, end.line, braces)
    : insertAt(end.line, end.character, ' }'.repeat(open.length));
  const title = open.length === 1 ? t`Insert the missing "}"` : t`Insert ${open.length} missing "}"`;
  return open.length > 0 ? [{ title, ...shared, edits: [edit], doubt }] : [];
}

function correctKeyword(finding: Finding, context: FixContext): Fix[] {
  const statement = statementAt(finding, context);
  if (!statement?.keyword || !statement.isMisspelt) return [];
  const { keyword, rest } = statement;
  const isBare = keyword === 'MOTION' || keyword === 'End Site' || keyword === 'HIERARCHY';
  const fits = isBare === (rest.text === '');
  return [changeTo(finding, keyword, fits ? undefined : 'the rest of the line does not suit that keyword')];
}

function correctChannel(finding: Finding, context: FixContext): Fix[] {
  const words = namesIn({ text: context.lines.lineAt(finding.line), start: 0, end: 0 }, finding.line);
  const used = words.map(({ word }) => channelNamed(word.text));
  const unused = BVH_CHANNELS.filter((channel) => !used.includes(channel)).map(({ name }) => name);
  // Scale channels are no slip: some exporters write them.
  return /scal/i.test(context.textOf(finding)) ? [] : respell(finding, context.textOf(finding), unused);
}

function correctChannelCount(finding: Finding, context: FixContext): Fix[] {
  const { model, lines } = context;
  const statement = statementAt(finding, context);
  const jointIndex = model.sourceMap.joints.findLastIndex(({ range }) => range.start.line <= finding.line);
  if (!statement || jointIndex < 0) return [];
  const { line, head, count, declared, names } = readChannelList(statement);
  const { channels } = model.clip.skeleton.joints[jointIndex];
  const shared = { method: 'correctChannels', titleForAll: t`Correct all CHANNELS lines` };
  if (channels.length !== declared) {
    const edit = count
      ? replaceSpan(line, count, `${channels.length}`)
      : insertAt(line, head.end, ` ${channels.length}`);
    const misfits = context.findingsOf('short-row').length + context.findingsOf('long-row').length;
    const doubt = misfits * 2 < model.clip.frameCount ? undefined : 'the rows do not confirm the count';
    return [{ title: t`Change the count to ${channels.length}`, ...shared, edits: [edit], doubt }];
  }
  const last = names.at(-1)?.word ?? finding;
  if (names.length > declared) {
    const edits = [deleteSpan(lines, line, { start: names[declared].word.start, end: last.end })];
    const title = t`Remove the last ${counted(names.length - declared, 'channel name')}`;
    return [{ title, ...shared, edits, doubt: 'nothing shows which names are extra' }];
  }
  const added = BVH_CHANNELS.filter((channel) => !channels.includes(channel))
    .slice(names.length - declared)
    .map(({ name }) => name);
  if (names.length + added.length !== declared) return [];
  const edits = [insertAt(line, last.end, ` ${added.join(' ')}`)];
  return [{ title: t`Add ${added.join(' ')}`, ...shared, edits, doubt: 'nothing shows their order' }];
}

function doubtAboutRowCount(context: FixContext): string | undefined {
  if (context.model.clip.frameCount === 0) return 'the file has no whole row';
  const hasStrayText = context.findingsOf('unexpected-text').some((text) => context.frameIndexOf(text) >= 0);
  return hasStrayText || context.has('short-row', 'long-row')
    ? 'some lines may not be one frame each'
    : undefined;
}

function correctFrameCount(context: FixContext): Fix[] {
  const frames = headerOf(context).find(({ keyword }) => keyword === 'Frames:');
  const { frameCount } = context.model.clip;
  if (!frames || frames.rest.text === `${frameCount}`) return [];
  const { line, head, rest } = frames;
  const edit =
    rest.text === '' ? insertAt(line, head.end, ` ${frameCount}`) : replaceSpan(line, rest, `${frameCount}`);
  const title = t`Change "Frames:" to ${frameCount}`;
  return [{ ...wholeFile('recount', title), edits: [edit], doubt: doubtAboutRowCount(context) }];
}

/** For exponential maps too, which have no count to correct. */
export function dropLastRow(finding: Finding, context: FixContext): Fix[] {
  const { clip } = context.model;
  const recount = clip.format === 'bvh' ? correctFrameCount(context) : [];
  const title =
    recount.length > 0
      ? t`Remove the incomplete last row and correct "Frames:"`
      : t`Remove the incomplete last row`;
  const edits = [deleteLines(context.lines, finding.line), ...recount.flatMap((fix) => fix.edits)];
  return [{ ...wholeFile('dropLastRow', title), edits, doubt: doubtAboutRowCount(context) }];
}

function addMotionLines(finding: Finding, context: FixContext): Fix[] {
  const { clip, sourceMap } = context.model;
  const statement = statementAt(finding, context);
  if (!statement || opensBlock(statement) || clip.frameCount === 0) return [];
  const [motion, frames, time] = ['MOTION', 'Frames:', 'Frame Time:'].map(
    (wanted) => headerOf(context).find(({ keyword }) => keyword === wanted)?.line,
  );
  const [firstRow] = sourceMap.frameLines(0);
  const seconds = (1 / clip.frameRate.value).toFixed(7);
  const missing = [
    { line: motion, above: frames ?? time ?? firstRow, text: 'MOTION' },
    { line: frames, above: time ?? firstRow, text: `Frames: ${clip.frameCount}` },
    { line: time, above: firstRow, text: `Frame Time: ${seconds}` },
  ].filter(({ line }) => line === undefined);
  const title = t`Insert ${missing.map(({ text }) => `"${text}"`).join(t` and `)}`;
  const edits = missing.map(({ above, text }) => insertAbove(above, [text]));
  const doubt = time === undefined ? 'the frame rate is a guess' : doubtAboutRowCount(context);
  return edits.length > 0 ? [{ ...wholeFile('addLines', title), edits, doubt }] : [];
}

export const BVH_FIXERS: Fixers = {
  'unbalanced-braces': balanceBraces,
  'unknown-keyword': correctKeyword,
  'bad-channel': correctChannel,
  'channel-count-mismatch': correctChannelCount,
  'frame-count-mismatch': (_, context) => correctFrameCount(context),
  'missing-field': addMotionLines,
};
