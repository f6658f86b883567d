import { type Block, isEndSite, nestBlocks } from '../blocks';
import { splitStatements, type Statement } from '../statements';
import { Findings } from '../../text/findings';
import { headerLineCountOf, type Lines, type TextModel } from '../../text/textModel';
import { groupBy } from '../../../model/groupBy';

/** What the source map leaves out of a BVH's header: OFFSETs, End Sites, braces and the MOTION fields. */
export interface BvhHeader {
  /** The statements of the hierarchy, with any stray text. */
  readonly hierarchy: readonly Statement[];
  /** Without the stray text. */
  readonly tree: readonly Statement[];
  readonly motion: readonly Statement[];
  /** In text order. */
  readonly blocks: readonly Block[];
  /** Per joint. */
  readonly joints: readonly Block[];
  /** The joints and End Sites in a block. */
  readonly children: ReadonlyMap<Block | undefined, readonly Block[]>;
}

export function readBvhHeader({ model, lines }: { model: TextModel; lines: Lines }): BvhHeader {
  const { start } = model.sourceMap.joints[0].range;
  const endLine = headerLineCountOf(model, lines);
  const hierarchy: Statement[] = [];
  const motion: Statement[] = [];
  for (let line = start.line; line < endLine; line++) {
    for (const statement of splitStatements(lines.lineAt(line), line)) {
      const { keyword, head } = statement;
      if (line === start.line && head.start < start.character) continue;
      const isInMotion =
        motion.length > 0 || keyword === 'MOTION' || keyword === 'Frames:' || keyword === 'Frame Time:';
      (isInMotion ? motion : hierarchy).push(statement);
    }
  }
  const tree = hierarchy.filter(({ keyword }) => keyword !== undefined && keyword !== 'HIERARCHY');
  const blocks = nestBlocks(tree, new Findings());
  const children = groupBy(blocks, ({ parent }) => parent);
  return { hierarchy, tree, motion, blocks, joints: blocks.filter((block) => !isEndSite(block)), children };
}

export function fieldOf({ fields }: Block, keyword: 'OFFSET' | 'CHANNELS'): Statement | undefined {
  return fields.find((field) => field.keyword === keyword);
}
