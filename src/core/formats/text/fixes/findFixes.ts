import { t } from '@vscode/l10n';
import { splitCells } from '../cells';
import { type Finding, UNDECODED } from '../findings';
import { counted } from '../phrases';
import type { TextProblemCode } from '../problemCodes';
import { deleteSpan, replaceSpan } from '../spanEdits';
import type { Fix, FixContext, Fixers } from './fix';
import { dropLastRow, VALUE_FIXERS } from './valueFixes';

const SHARED_FIXERS: Fixers = {
  ...VALUE_FIXERS,
  'incomplete-last-row': (finding, context) => [dropLastRow(finding, context)],
  'unexpected-text'(finding, context) {
    if (context.frameIndexOf(finding) < 0) return [];
    const edits = [deleteSpan(context.lines, finding.line, finding)];
    const doubt = 'the text may be a damaged part of the motion';
    return [
      {
        method: 'removeText',
        title: t`Remove this text`,
        titleForAll: t`Remove all stray text`,
        edits,
        doubt,
      },
    ];
  },
  'bad-vector'(finding, { lines }) {
    const text = lines.lineAt(finding.line).slice(0, finding.end);
    const count = /^\s*length\b/i.test(text) ? 1 : 3;
    const cells = splitCells(text, finding.start, count);
    if (cells.length <= count) return [];
    const edits = [
      replaceSpan(finding.line, { start: cells[count - 1].end, end: cells[cells.length - 1].end }, ''),
    ];
    const title = t`Remove ${counted(cells.length - count, 'extra value')}`;
    const doubt = 'the program that wrote them may need them';
    return [{ method: 'removeValues', title, titleForAll: t`Remove all extra values`, edits, doubt }];
  },
};

/** With one of these, the model describes too little of the text to edit it by. */
const UNREAD: TextProblemCode[] = ['not-text', 'limit-exceeded', 'no-joints', 'no-skeleton'];
/** With one of these, what the frames hold is in question. */
const UNSETTLED: TextProblemCode[] = ['channel-count-mismatch', 'skeleton-mismatch'];

/** The fixes for one place, the likeliest first. */
export function fixesFor(finding: Finding, context: FixContext): Fix[] {
  if (context.has(...UNREAD)) return [];
  const { code } = finding;
  const fixer = context.rules?.fixers[code] ?? SHARED_FIXERS[code];
  const fixes = fixer?.(finding, context) ?? [];
  const doubt = doubtAboutFile(finding, context);
  return doubt ? fixes.map((fix) => (fix.doubt ? fix : { ...fix, doubt })) : fixes;
}

function doubtAboutFile(finding: Finding, context: FixContext): string | undefined {
  if (context.once('undecoded', () => hasUndecodedName(context)))
    return 'a name did not decode, so the text may be misread';
  if (context.has('unknown-layout')) return 'the text may be another kind of table';
  const isUnsettled = context.has(...UNSETTLED) && context.frameIndexOf(finding) >= 0;
  return isUnsettled ? 'the skeleton has to be settled first' : undefined;
}

/** A motion with a skeleton file has no `undecodable-name` of its own: such a name is in its skeleton, or is unknown to it. */
function hasUndecodedName(context: FixContext): boolean {
  return (
    context.has('undecodable-name') ||
    context.model.clip.skeleton.joints.some(({ name }) => name.includes(UNDECODED)) ||
    context.findingsOf('unknown-bone').some((finding) => context.textOf(finding).includes(UNDECODED))
  );
}
