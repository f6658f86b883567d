import { type Block, opensBlock } from '../blocks';
import type { Statement } from '../statements';
import { deleteLines, indentOf } from '../../text/spanEdits';
import type { Lines } from '../../text/textModel';
import type { TextEdit } from '../../../model/textEdit';
import { lineRange } from '../../../model/textRange';
import type { BvhHeader } from './bvhHeader';

/** Per block: the characters of indent that it loses, as the children of a removed joint take its place. */
export function outdentsOf(
  lines: Lines,
  { blocks }: BvhHeader,
  removed: ReadonlySet<Block>,
): Map<Block, number> {
  const indent = ({ declaration }: Block): number => indentOf(lines, declaration.line).length;
  const outdents = new Map<Block, number>();
  for (const block of blocks) {
    const { parent } = block;
    const own = parent && removed.has(parent) ? Math.max(0, indent(block) - indent(parent)) : 0;
    outdents.set(block, own + ((parent && outdents.get(parent)) ?? 0));
  }
  return outdents;
}

/** Removes the blocks' own text, and moves what they held outward. The braces must balance. */
export function blockRemovalEdits(lines: Lines, header: BvhHeader, removed: ReadonlySet<Block>): TextEdit[] {
  const outdents = outdentsOf(lines, header, removed);
  const { hierarchy, blocks } = header;
  const edits: TextEdit[] = [];
  const open: Block[] = [];
  const isRemoved = (owner: Block | undefined): boolean => owner !== undefined && removed.has(owner);
  let [next, nextBlock] = [0, 0];
  let isDropped = false;

  for (let line = hierarchy[0].line; line <= hierarchy[hierarchy.length - 1].line; line++) {
    const text = lines.lineAt(line);
    const around = open.at(-1);
    const owned: { statement: Statement; owner: Block | undefined }[] = [];
    for (; hierarchy[next]?.line === line; next++) {
      const statement = hierarchy[next];
      if (opensBlock(statement)) open.push(blocks[nextBlock++]);
      owned.push({ statement, owner: statement.keyword === '}' ? open.pop() : open.at(-1) });
    }
    // A blank line goes with the line above it, and a comment with the block around it.
    if (owned.length > 0)
      isDropped = owned[0].statement.startsLine && owned.every(({ owner }) => isRemoved(owner));
    else if (text.trim() !== '') isDropped = isRemoved(around);
    if (isDropped) {
      edits.push(deleteLines(lines, line));
      continue;
    }
    const owner = owned.length > 0 ? owned[0].owner : around;
    const outdent = Math.min((owner && outdents.get(owner)) ?? 0, indentOf(lines, line).length);
    if (outdent > 0) edits.push({ range: lineRange(line, 0, outdent), text: '' });
    owned.forEach(({ statement: { head, rest }, owner }, i) => {
      const end = owned[i + 1]?.statement.head.start ?? Math.max(head.end, rest.end);
      if (isRemoved(owner)) edits.push({ range: lineRange(line, head.start, end), text: '' });
    });
  }
  return edits;
}
