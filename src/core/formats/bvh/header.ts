import { t } from '@vscode/l10n';
import { splitCells } from '../text/cells';
import { createTextReader } from '../text/createTextReader';
import type { Findings } from '../text/findings';
import type { HeaderReader, MotionLayout } from '../text/grammar';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { quoted } from '../text/phrases';
import type { TextFormat } from '../text/textModel';
import { nestBlocks, opensBlock } from './blocks';
import { type ChannelList, channelNamed, namesIn, readChannelList } from './channelList';
import { buildHierarchy } from './hierarchy';
import { createBvhLayout, type MotionHeader } from './layout';
import { splitStatements, type Statement } from './statements';

const STARTS_ROW = /^\s*"?(?:[-+\u2212]?[.,]?\d|[-+]?(?:nan|inf)\b)/i;
const MOTION_FIELDS = { MOTION: 'motion', 'Frames:': 'frames', 'Frame Time:': 'frameTime' } as const;

/** Gathers the statements above the rows. They are nested at the end, when it is known whether braces balance. */
class BvhHeaderReader implements HeaderReader {
  private tree: Statement[] = [];
  private strays: Statement[] = [];
  private readonly motion: MotionHeader = {};
  private readonly channelLists = new Map<Statement, ChannelList>();
  private readonly counts = { statements: 0, blocks: 0, depth: 0, channels: 0 };
  /** Until a joint has a brace or a field, the text may be a title that happens to begin with "Root". */
  private hasStructure = false;
  private firstRow = '';
  /** How many more channels the CHANNELS counts declare than their names list. */
  private surplusOfCounts = 0;

  readLine(text: string, line: number): 'more' | 'last' | 'past' {
    const isInMotion = Object.keys(this.motion).length > 0;
    if (this.hasStructure && (isInMotion || this.counts.depth <= 0) && STARTS_ROW.test(text)) {
      this.firstRow = text;
      return 'past';
    }
    for (const statement of splitStatements(text, line)) this.add(statement, isInMotion);
    // The first row is needed to settle a CHANNELS count that disagrees with its names.
    return this.motion.frames && this.motion.frameTime && this.surplusOfCounts === 0 ? 'last' : 'more';
  }

  finish(findings: Findings): MotionLayout {
    const tree = this.hasStructure ? this.tree : [];
    if (!tree.some(({ keyword }) => keyword === 'ROOT' || keyword === 'JOINT')) {
      findings.addAtStart('no-joints', t`Found no joints; expected HIERARCHY and a ROOT.`);
      return createBvhLayout(buildHierarchy([], this.channelLists, false, findings), {}, undefined, findings);
    }
    for (const { line, head, keyword } of this.strays) {
      const expected = keyword ?? t`a keyword such as JOINT, OFFSET, CHANNELS, End Site or MOTION`;
      findings.add('unknown-keyword', line, head, t`Found ${quoted(head.text)}; expected ${expected}.`);
    }
    const byCounts = this.counts.channels + this.surplusOfCounts;
    const trustsCounts =
      byCounts !== this.counts.channels && splitCells(this.firstRow, 0, byCounts).length === byCounts;
    const hierarchy = buildHierarchy(nestBlocks(tree, findings), this.channelLists, trustsCounts, findings);
    return createBvhLayout(hierarchy, this.motion, tree.at(-1), findings);
  }

  private add(statement: Statement, isInMotion: boolean): void {
    const { keyword, isMisspelt } = statement;
    if (++this.counts.statements > TEXT_LIMITS.statements)
      throw new LimitExceeded(TEXT_LIMITS.statements, t`statements before the first frame`);
    if (!this.hasStructure) {
      if (keyword === 'HIERARCHY' || opensBlock(statement)) this.restart(statement);
      if (this.tree.length === 0 || !(keyword === '{' || (keyword === 'OFFSET' && !isMisspelt))) return;
      this.hasStructure = true;
    }
    if (keyword === undefined && this.continuesChannels(statement)) return;
    // Recorders of several people repeat the keyword before each ROOT.
    if (keyword === 'HIERARCHY' && !isInMotion) return;
    if (keyword === 'MOTION' || keyword === 'Frames:' || keyword === 'Frame Time:') {
      this.motion[MOTION_FIELDS[keyword]] ??= statement;
    } else if (keyword === undefined || isInMotion) {
      this.strays.push(keyword ? { ...statement, keyword: undefined } : statement);
      return;
    } else {
      this.count(statement);
      this.tree.push(statement);
    }
    if (isMisspelt) this.strays.push(statement);
  }

  private restart(statement: Statement): void {
    this.tree = opensBlock(statement) ? [statement] : [];
    this.strays = this.tree.filter(({ isMisspelt }) => isMisspelt);
    this.counts.blocks = this.counts.depth = this.tree.length;
  }

  private count(statement: Statement): void {
    const { counts } = this;
    if (statement.keyword === '}') counts.depth--;
    if (opensBlock(statement)) {
      if (++counts.depth > TEXT_LIMITS.nesting)
        throw new LimitExceeded(TEXT_LIMITS.nesting, t`nested joints`);
      if (++counts.blocks > TEXT_LIMITS.joints)
        throw new LimitExceeded(TEXT_LIMITS.joints, t`joints and End Sites`);
    }
    if (statement.keyword === 'CHANNELS') {
      const list = readChannelList(statement);
      this.countChannels(list.names.length);
      this.surplusOfCounts += (list.declared ?? list.names.length) - list.names.length;
      this.channelLists.set(statement, list);
    }
  }

  private countChannels(added: number): void {
    if ((this.counts.channels += added) > TEXT_LIMITS.channels)
      throw new LimitExceeded(TEXT_LIMITS.channels, t`channels`);
  }

  /** A list of channels may run on to the next line. */
  private continuesChannels({ head, rest, line }: Statement): boolean {
    const list = this.channelLists.get(this.tree[this.tree.length - 1]);
    if (!list || !channelNamed(head.text)) return false;
    const names = [...namesIn(head, line), ...namesIn(rest, line)];
    this.countChannels(names.length);
    if (list.declared !== undefined) this.surplusOfCounts -= names.length;
    for (const name of names) list.names.push(name);
    return true;
  }
}

export const bvhFormat: TextFormat = {
  createReader: (options) => createTextReader(new BvhHeaderReader(), options),
};
