import { t } from '@vscode/l10n';
import { groupBy } from '../../../model/groupBy';
import { splitCells } from '../../text/cells';
import type { Finding } from '../../text/findings';
import type { Fix, FixContext, Fixers } from '../../text/fixes/fix';
import { respell } from '../../text/fixes/spellingFixes';
import { formatNumber, numberStyleOf } from '../../text/numberStyle';
import {
  commonEnds,
  deleteSpan,
  indentOf,
  insertAbove,
  insertBelow,
  replaceSpan,
} from '../../text/spanEdits';
import { DOFS } from '../asfBone';
import { ASF_SECTIONS, BONE_KEYWORDS, ROOT_KEYWORDS, UNIT_KEYWORDS } from '../asfSections';
import { acclaimWords, firstAcclaimWord } from '../boneNames';

/** Names that differ by a side, a number or several letters are two bones, one of which the file lacks. */
function isTypoOf(written: string, name: string): boolean {
  const [a, b] = [written.toLowerCase(), name.toLowerCase()];
  const [start, tail] = commonEnds(a, b);
  const [from, to] = [a, b].map((text) => text.slice(start, text.length - tail));
  const isSide = /^(?:lr|rl)$/.test(from + to) || (start === 0 && /^[lr]$/.test(from + to));
  if (isSide || /\d/.test(from + to)) return false;
  return Math.max(from.length, to.length) <= 1 || (from.length === 2 && to === from[1] + from[0]);
}

function correctTypo(finding: Finding, context: FixContext): Fix[] {
  return correctBone(finding, context).map((fix) =>
    fix.doubt || isTypoOf(context.textOf(finding), fix.choice ?? '')
      ? fix
      : { ...fix, doubt: 'it may name another bone, which the file lacks' },
  );
}

/** A child is likeliest to be a bone that no line of `:hierarchy` has as a child yet. */
function correctBone(finding: Finding, context: FixContext): Fix[] {
  const { model, lines } = context;
  const isChild = (line: number, character: number): boolean =>
    (firstAcclaimWord(lines.lineAt(line))?.start ?? character) < character;
  const names = context.once('names', () => model.clip.skeleton.joints.map(({ name }) => name));
  if (!isChild(finding.line, finding.start))
    return respell(
      finding,
      context,
      context.once('given names', () => names.filter(Boolean)),
    );
  const orphans = context.once('orphans', () =>
    names.filter(
      (name, index) =>
        index > 0 &&
        name !== '' &&
        !model.sourceMap.joints[index].mentions.some(({ start }) => isChild(start.line, start.character)),
    ),
  );
  return respell(finding, context, orphans);
}

function correctKeyword(finding: Finding, context: FixContext): Fix[] {
  const known = context.textOf(finding).startsWith(':')
    ? ASF_SECTIONS.map((name) => `:${name}`)
    : [...BONE_KEYWORDS, ...ROOT_KEYWORDS, ...UNIT_KEYWORDS];
  return respell(finding, context, known);
}

function correctDof(finding: Finding, context: FixContext): Fix[] {
  const words = acclaimWords(context.lines.lineAt(finding.line)).map(({ text }) => text.toLowerCase());
  const unused = DOFS.map(({ name }) => name).filter((name) => !words.includes(name));
  const doubt = 'the dof decides what a column of the motion means';
  return respell(finding, context, unused).map((fix) => ({ ...fix, doubt }));
}

function balanceBlock(finding: Finding, context: FixContext): Fix[] {
  const { model, lines } = context;
  const { line } = finding;
  const shared = { method: 'balance', titleForAll: t`Balance all "begin" and "end" lines` };
  const keyword = context.textOf(finding).toLowerCase().replace(':', '');
  if (keyword === 'end')
    return [{ title: t`Remove the spare "end"`, ...shared, edits: [deleteSpan(lines, line, finding)] }];
  const bone = context
    .once('bones by line', () => groupBy(model.sourceMap.joints, ({ range }) => range.start.line))
    .get(line)?.[0];
  if (!bone) return [];
  // Half a bone, cut off by a stray "begin" or "end", shows as a missing name or field.
  const doubt = context.has('missing-name', 'missing-field') ? 'a bone is incomplete' : undefined;
  if (keyword !== 'begin') {
    const isClosed = /^\s*end\b/i.test(lines.lineAt(bone.range.end.line));
    const edits = [insertAbove(line, [`${indentOf(lines, isClosed ? bone.range.end.line : line)}begin`])];
    return [{ title: t`Insert the missing "begin"`, ...shared, edits, doubt }];
  }
  // The pairs of `limits` run on below the bone's last keyword.
  let last = bone.range.end.line;
  while (last + 1 < lines.lineCount && /^\s*(?:[-+.\d(]|inf)/i.test(lines.lineAt(last + 1))) last++;
  const edits = [insertBelow(lines, last, [`${indentOf(lines, line)}end`])];
  return [{ title: t`Insert the missing "end"`, ...shared, edits, doubt }];
}

function normalizeDirection(finding: Finding, context: FixContext): Fix[] {
  const cells = splitCells(context.lines.lineAt(finding.line), finding.start, 3);
  const norm = Math.hypot(...cells.map(({ value }) => value));
  if (!(norm > 0)) return [];
  const style = numberStyleOf(cells.map(({ text }) => text));
  const edits = cells
    .filter(({ value }) => value !== 0)
    .map((cell) => replaceSpan(finding.line, cell, formatNumber(cell.value / norm, style)));
  const doubt = 'readers that do not normalise would show another bone length';
  return [
    {
      method: 'normalize',
      title: t`Scale the direction to length 1`,
      titleForAll: t`Scale all directions to length 1`,
      edits,
      doubt,
    },
  ];
}

function renewId(finding: Finding, context: FixContext): Fix[] {
  const { lines } = context;
  const highest = context.once('highest id', () => {
    let id = 0;
    for (let line = 0; line < lines.lineCount; line++)
      id = Math.max(id, Number(/^\s*id\s+(\d{1,9})\b/i.exec(lines.lineAt(line))?.[1] ?? 0));
    return id;
  });
  const id = highest + 1 + context.findingsOf('duplicate-id').indexOf(finding);
  const edits = [replaceSpan(finding.line, finding, `${id}`)];
  const doubt = 'other files may refer to the id';
  return [
    {
      method: 'renewId',
      title: t`Change the id to ${id}`,
      titleForAll: t`Give every bone its own id`,
      edits,
      doubt,
    },
  ];
}

export const ASF_FIXERS: Fixers = {
  'unknown-bone': correctTypo,
  'unknown-keyword': correctKeyword,
  'bad-dof': correctDof,
  'unbalanced-block': balanceBlock,
  'non-unit-direction': normalizeDirection,
  'duplicate-id': renewId,
};
