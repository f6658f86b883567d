import { t } from '@vscode/l10n';
import { firstIndexWhere } from '../../../model/firstIndexWhere';
import { groupBy } from '../../../model/groupBy';
import type { TextPosition } from '../../../model/textRange';
import type { Finding } from '../../text/findings';
import type { Fix, FixContext } from '../../text/fixes/fix';
import { deleteSpan, indentOf, insertAt, insertBelow } from '../../text/spanEdits';
import { opensBlock } from '../blocks';
import type { Statement } from '../statements';
import { type BvhHeader, readBvhHeader } from '../patch/bvhHeader';

const keyOf = ({ line, character }: TextPosition): string => `${line} ${character}`;

export const headerOf = (context: FixContext): BvhHeader =>
  context.once('header', () => readBvhHeader(context));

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

export function balanceBraces(finding: Finding, context: FixContext): Fix[] {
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
