import { t } from '@vscode/l10n';
import type { TextPosition } from '../../model/textRange';
import type { Findings } from '../text/findings';
import { quoted } from '../text/phrases';
import type { Statement } from './statements';

/** A ROOT, JOINT or End Site with what its braces hold. */
export interface Block {
  readonly declaration: Statement;
  readonly parent: Block | undefined;
  /** Its OFFSET and CHANNELS. */
  readonly fields: Statement[];
  /** The column at which its closing brace belongs. */
  indent: number;
  end: TextPosition;
}

export function opensBlock({ keyword }: Statement): boolean {
  return keyword === 'ROOT' || keyword === 'JOINT' || keyword === 'End Site';
}

export function isEndSite({ declaration }: Block): boolean {
  return declaration.keyword === 'End Site';
}

function titleOf(block: Block): string {
  return isEndSite(block) ? t`this End Site` : quoted(block.declaration.rest.text);
}

/**
 * Nests the hierarchy's statements, in text order. Braces decide; indentation has a say just when they do
 * not balance, to find the one that is missing or spare.
 */
export function nestBlocks(statements: readonly Statement[], findings: Findings): Block[] {
  const blocks: Block[] = [];
  const open: Block[] = [];
  let unclosed = statements.filter(opensBlock).length - statements.filter((s) => s.keyword === '}').length;
  let previous: Statement | undefined;

  const report = ({ line, head }: Statement, message: string, cause = `${line}`): void =>
    findings.add('unbalanced-braces', line, head, message, cause);
  const close = (last: Statement): Block | undefined => {
    const block = open.pop();
    if (block) block.end = { line: last.line, character: Math.max(last.head.end, last.rest.end) };
    return block;
  };
  const closeWithoutBrace = (before: string, cause?: string): void => {
    const block = previous && close(previous);
    if (!block) return;
    unclosed--;
    report(block.declaration, t`Found ${before} while ${titleOf(block)} is still open; expected "}".`, cause);
  };
  const isLeftBy = (block: Block, statement: Statement): boolean => {
    if (opensBlock(statement) && (isEndSite(block) || statement.keyword === 'ROOT')) return true;
    const column = block.declaration.head.start;
    const isIndented = block.fields.length > 0 && block.fields[0].head.start > column;
    if (!isIndented || !statement.startsLine || !block.declaration.startsLine) return false;
    return statement.keyword === '}' ? statement.head.start < block.indent : statement.head.start <= column;
  };

  for (const statement of statements) {
    const { keyword, head, line, startsLine } = statement;
    const awaitsBrace = previous !== undefined && opensBlock(previous);
    if (previous && awaitsBrace && keyword !== '{') {
      report(previous, t`Found ${quoted(head.text)} after ${titleOf(open[open.length - 1])}; expected "{".`);
    }
    if (keyword === '}' || opensBlock(statement)) {
      while (unclosed > 0 && open.length > 0 && isLeftBy(open[open.length - 1], statement)) {
        closeWithoutBrace(t`${quoted(head.text)} at an outer level`);
      }
    }
    const current = open.at(-1);
    if (opensBlock(statement)) {
      // After a spare brace has closed the root, later joints still belong to it.
      const parent = keyword === 'ROOT' ? undefined : (open.findLast((b) => !isEndSite(b)) ?? blocks.at(0));
      const block = {
        declaration: statement,
        parent,
        fields: [],
        indent: head.start,
        end: { line, character: head.end },
      };
      blocks.push(block);
      open.push(block);
    } else if (keyword === '{') {
      if (!current || !awaitsBrace)
        report(statement, t`Found "{" with no ROOT, JOINT or End Site before it.`);
      else if (startsLine) current.indent = head.start;
    } else if (keyword === '}') {
      const isSpare = !current || (unclosed < 0 && startsLine && head.start > current.indent);
      if (isSpare) report(statement, t`Found "}" with nothing open for it to close.`);
      if (isSpare) unclosed++;
      else close(statement);
    } else if (current) {
      current.fields.push(statement);
    } else {
      findings.add(
        'unexpected-text',
        line,
        head,
        t`Found ${quoted(head.text)} outside any joint; expected ROOT.`,
      );
    }
    previous = statement;
  }
  while (open.length > 0) closeWithoutBrace(t`the end of the hierarchy`, 'end');
  return blocks;
}
