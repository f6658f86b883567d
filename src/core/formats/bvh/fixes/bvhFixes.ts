import { t } from '@vscode/l10n';
import { firstIndexWhere } from '../../../model/firstIndexWhere';
import { comparePositions } from '../../../model/textRange';
import type { Finding } from '../../text/findings';
import { doubtAboutRowCount, dropLastRow, riskOfHidingCut } from '../../text/fixes/valueFixes';
import type { Fix, FixContext, Fixers } from '../../text/fixes/fix';
import { changeTo, respell } from '../../text/fixes/spellingFixes';
import { counted } from '../../text/phrases';
import { deleteSpan, insertAbove, insertAt, replaceSpan } from '../../text/spanEdits';
import { opensBlock } from '../blocks';
import { BVH_CHANNELS, channelNamed, namesIn, readChannelList } from '../channelList';
import { balanceBraces, headerOf } from './braceFixes';
import { splitStatements, type Statement } from '../statements';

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
