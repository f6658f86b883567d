import { t } from '@vscode/l10n';
import { firstIndexWhere } from '../../../model/firstIndexWhere';
import { groupBy } from '../../../model/groupBy';
import { comparePositions, type TextPosition } from '../../../model/textRange';
import type { Finding } from '../../text/findings';
import type { Fix, FixContext, Fixers } from '../../text/fixes/fix';
import { changeTo, respell } from '../../text/fixes/spellingFixes';
import { doubtAboutRowCount, dropLastRow, riskOfHidingCut } from '../../text/fixes/valueFixes';
import { counted } from '../../text/phrases';
import { deleteSpan, indentOf, insertAbove, insertAt, insertBelow, replaceSpan } from '../../text/spanEdits';
import { opensBlock } from '../blocks';
import { BVH_CHANNELS, channelNamed, namesIn, readChannelList } from '../channelList';
import { type BvhHeader, readBvhHeader } from '../patch/bvhHeader';
import { splitStatements, type Statement } from '../statements';

const keyOf = ({ line, character }: TextPosition): string => `${line} ${character}`;

const headerOf = (context: FixContext): BvhHeader => context.once('header', () => readBvhHeader(context));

/** The first statement that begins at a place or after it. */
function indexFrom(statements: readonly Statement[], { line, character }: TextPosition): number {
  return firstIndexWhere(statements.length, (index) => {
    const statement = statements[index];
    return (statement.line - line || statement.head.start - character) >= 0;
  });
}

/** Whether the braces that the reader saw are in question. In Shift-JIS, GBK and Big5 a brace's byte can be half a letter. */
function doubtAboutBraces(context: FixContext): string | undefined {
  const hasStrayText = context.findingsOf('unexpected-text').some((text) => context.frameIndexOf(text) < 0);
  if (hasStrayText || context.has('unknown-keyword')) return 'another line of the hierarchy is damaged';
  const endsInBrace = headerOf(context).blocks.some(({ declaration: { line, rest } }) =>
    /^(?:\}|\{[^\s{}]*\})/.test(context.lines.lineAt(line).slice(rest.end)),
  );
  return endsInBrace ? "a brace may be part of a joint's name" : undefined;
}

/** Braces can be balanced in many ways. One is certain if every block then lies deeper than its parent. */
function doubtAboutNesting(context: FixContext): string | undefined {
  const isShown = headerOf(context).blocks.every(
    ({ declaration, parent, fields }) =>
      declaration.startsLine &&
      fields.every(({ head }) => head.start > declaration.head.start) &&
      (!parent || declaration.head.start > parent.declaration.head.start),
  );
  return isShown ? undefined : 'the indentation does not show how the joints nest';
}

function balanceBraces(finding: Finding, context: FixContext): Fix[] {
  const { lines } = context;
  const { line, start } = finding;
  const { tree: statements, blocks } = headerOf(context);
  const byDeclaration = context.once('blocks', () => groupBy(blocks, ({ declaration }) => declaration));
  const byEnd = context.once('block ends', () => groupBy(blocks, ({ end }) => keyOf(end)));
  const shared = { method: 'balance', titleForAll: t`Balance all braces` };
  const braceDoubt = context.once('brace doubt', () => doubtAboutBraces(context));
  const doubt = braceDoubt ?? context.once('nesting doubt', () => doubtAboutNesting(context));
  const index = indexFrom(statements, { line, character: start });
  const statement = statements.at(index);
  if (statement?.line !== line || statement.head.start !== start) return [];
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
    return [{ title: t`Insert the missing "{"`, ...shared, edits: [edit], doubt: braceDoubt }];
  }
  const end = byDeclaration.get(statement)?.[0].end;
  if (!end) return [];
  // Blocks that end at one place close together, the innermost first. One of them may have its brace.
  return context.once(`closing ${keyOf(end)}`, () => {
    const hasBrace = lines.lineAt(end.line)[end.character - 1] === '}';
    const open = (byEnd.get(keyOf(end)) ?? []).toReversed().slice(hasBrace ? 1 : 0);
    const isLastOnLine = statements.at(indexFrom(statements, end))?.line !== end.line;
    const braces = open.map(({ declaration }) => `${indentOf(lines, declaration.line)}}`);
    const edit = isLastOnLine
      ? insertBelow(lines, end.line, braces)
      : insertAt(end.line, end.character, ' }'.repeat(open.length));
    const title = open.length === 1 ? t`Insert the missing "}"` : t`Insert ${open.length} missing "}"`;
    const risk = context.has('no-motion') ? 'the file may be cut short within its hierarchy' : undefined;
    return open.length > 0 ? [{ title, ...shared, edits: [edit], doubt, risk }] : [];
  });
}

function statementAt({ line, start }: Finding, context: FixContext): Statement | undefined {
  const statements = context.latest('statements', line, () =>
    splitStatements(context.lines.lineAt(line), line),
  );
  return statements[firstIndexWhere(statements.length, (index) => statements[index].head.start > start) - 1];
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
  const unused = context.latest('unused channels', finding.line, () => {
    const words = namesIn({ text: context.lines.lineAt(finding.line), start: 0, end: 0 }, finding.line);
    const used = words.map(({ word }) => channelNamed(word.text));
    return BVH_CHANNELS.filter((channel) => !used.includes(channel)).map(({ name }) => name);
  });
  // Scale channels are no slip: some exporters write them.
  return /scal/i.test(context.textOf(finding)) ? [] : respell(finding, context, unused);
}

function correctChannelCount(finding: Finding, context: FixContext): Fix[] {
  const { model, lines } = context;
  const statement = statementAt(finding, context);
  const { joints } = model.sourceMap;
  const place = { line: finding.line, character: finding.start };
  const jointIndex =
    firstIndexWhere(joints.length, (index) => comparePositions(joints[index].range.start, place) > 0) - 1;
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

/** What "Frames:" promises. A count that the reader rejects, such as `1,000` or `1000.0`, is still evidence. */
function promisedCount(context: FixContext): number {
  const frames = headerOf(context).motion.find(({ keyword }) => keyword === 'Frames:');
  return parseInt(frames?.rest.text.replace(/^\D+|\D(?=\d{3}\b)/g, '') ?? '', 10);
}

function correctFrameCount(context: FixContext): Fix[] {
  const frames = headerOf(context).motion.find(({ keyword }) => keyword === 'Frames:');
  const { frameCount } = context.model.clip;
  if (!frames || frames.rest.text === `${frameCount}`) return [];
  const { line, head, rest } = frames;
  const edit =
    rest.text === '' ? insertAt(line, head.end, ` ${frameCount}`) : replaceSpan(line, rest, `${frameCount}`);
  const title = t`Change "Frames:" to ${frameCount}`;
  const [doubt, risk] = [doubtAboutRowCount(context), riskOfHidingCut(context, promisedCount(context))];
  return [{ method: 'recount', title, edits: [edit], doubt, risk }];
}

function dropLastRowAndRecount(finding: Finding, context: FixContext): Fix[] {
  const drop = dropLastRow(finding, context, promisedCount(context));
  const recount = correctFrameCount(context).at(0);
  if (!recount) return [drop];
  const title = t`Remove the incomplete last row and correct "Frames:"`;
  return [{ ...drop, title, edits: [...drop.edits, ...recount.edits] }];
}

function addMotionLines(finding: Finding, context: FixContext): Fix[] {
  const { clip, sourceMap } = context.model;
  const statement = statementAt(finding, context);
  if (!statement || opensBlock(statement) || clip.frameCount === 0) return [];
  const [motion, frames, time] = ['MOTION', 'Frames:', 'Frame Time:'].map(
    (wanted) => headerOf(context).motion.find(({ keyword }) => keyword === wanted)?.line,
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
  const risk = frames === undefined ? riskOfHidingCut(context, promisedCount(context)) : undefined;
  return edits.length > 0 ? [{ method: 'addLines', title, edits, doubt, risk }] : [];
}

export const BVH_FIXERS: Fixers = {
  'unbalanced-braces': balanceBraces,
  'unknown-keyword': correctKeyword,
  'bad-channel': correctChannel,
  'channel-count-mismatch': correctChannelCount,
  'frame-count-mismatch': (_, context) => correctFrameCount(context),
  'incomplete-last-row': dropLastRowAndRecount,
  'missing-field': addMotionLines,
};
