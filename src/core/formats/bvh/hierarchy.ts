import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { columnsOf, isTranslation } from '../../model/channels';
import { EMPTY_SKELETON, type Joint, type Skeleton, type Vec3 } from '../../model/skeleton';
import type { Findings } from '../text/findings';
import { quoted } from '../text/phrases';
import type { JointSource } from '../text/textModel';
import { readVector } from '../text/vector';
import { rangeOfSpan } from '../text/words';
import { type Block, isEndSite } from './blocks';
import { type ChannelList, resolveChannels } from './channelList';
import type { Statement } from './statements';

/**
 * Position channels replace OFFSET, but a few exporters (MakeHuman) write displacements from it. Their first
 * frame gives them away: most bones would shrink to under a tenth. Roots replace either way.
 */
export function holdsDisplacements({ joints }: Skeleton, firstFrame: ArrayLike<number>): boolean {
  let judged = 0;
  let shrunk = 0;
  for (const joint of joints) {
    const { parent, offset } = joint;
    const position = columnsOf(joint, isTranslation).map((column) => firstFrame[column]);
    if (parent < 0 || position.length === 0 || vec3.length(offset) === 0) continue;
    judged++;
    if (Math.hypot(...position) < vec3.length(offset) / 10) shrunk++;
  }
  return shrunk > judged / 2;
}

export function withDisplacements(skeleton: Skeleton): Skeleton {
  const joints = skeleton.joints.map((joint) =>
    joint.parent < 0 ? joint : { ...joint, translation: 'add' as const },
  );
  return { ...skeleton, joints };
}

export interface Hierarchy {
  readonly skeleton: Skeleton;
  readonly sources: readonly JointSource[];
}

/** The block's statement with a keyword. Any more of them are reported. */
function soleFieldOf(
  block: Block,
  keyword: 'OFFSET' | 'CHANNELS',
  findings: Findings,
): Statement | undefined {
  const fields = block.fields.filter((field) => field.keyword === keyword);
  const allowed = keyword === 'CHANNELS' && isEndSite(block) ? 0 : 1;
  for (const { line, head } of fields.slice(allowed)) {
    const message = allowed
      ? t`Found a second ${keyword}; expected one.`
      : t`Found CHANNELS in an End Site, which has none.`;
    findings.add('unexpected-text', line, head, message);
  }
  return allowed ? fields.at(0) : undefined;
}

function offsetOf(block: Block, findings: Findings): Vec3 {
  const field = soleFieldOf(block, 'OFFSET', findings);
  if (field) return readVector(field.head, field.rest, field.line, findings);
  const { line, head } = block.declaration;
  findings.add(
    'missing-field',
    line,
    head,
    t`Found no OFFSET in this ${head.text}; expected one.`,
    `${line}`,
  );
  return [0, 0, 0];
}

function checkNames(blocks: readonly Block[], findings: Findings): void {
  const firstUse = new Map<string, { line: number; rootLine: number }>();
  let rootLine = 0;
  for (const { declaration, parent } of blocks) {
    const { line, head, rest: name } = declaration;
    if (!parent) rootLine = line;
    const first = firstUse.get(name.text);
    findings.checkDecoded(line, name);
    if (name.text === '') {
      findings.add('missing-name', line, head, t`Found no name after ${head.text}; expected one.`);
    } else if (!first) {
      firstUse.set(name.text, { line, rootLine });
    } else {
      const message = t`The name ${quoted(name.text)} is already used on line ${first.line + 1}; expected unique names, as other tools match joints by them.`;
      // A second figure repeats all names for one reason.
      findings.add('duplicate-name', line, name, message, first.rootLine === rootLine ? name.text : '');
    }
  }
}

export function buildHierarchy(
  allBlocks: readonly Block[],
  channelLists: ReadonlyMap<Statement, ChannelList>,
  trustsCounts: boolean,
  findings: Findings,
): Hierarchy {
  const joints: (Joint & { tips: Vec3[] })[] = [];
  const sources: JointSource[] = [];
  const indices = new Map<Block | undefined, number>();
  let columnCount = 0;
  for (const block of allBlocks) {
    const { line, head, rest: name } = block.declaration;
    const parent = indices.get(block.parent) ?? -1;
    const offset = offsetOf(block, findings);
    const statement = soleFieldOf(block, 'CHANNELS', findings);
    if (isEndSite(block)) {
      joints[parent]?.tips.push(offset);
      continue;
    }
    const list = statement && channelLists.get(statement);
    const channels = list ? resolveChannels(list, trustsCounts, findings) : [];
    indices.set(block, joints.length);
    joints.push({
      name: name.text,
      parent,
      offset,
      channels,
      firstColumn: columnCount,
      translation: 'replace',
      tips: [],
    });
    columnCount += channels.length;
    sources.push({
      range: { start: { line, character: head.start }, end: block.end },
      nameRange: rangeOfSpan(line, name),
      channelRanges:
        list?.names.slice(0, channels.length).map(({ word, line }) => rangeOfSpan(line, word)) ?? [],
      mentions: [],
    });
  }
  checkNames(
    allBlocks.filter((block) => !isEndSite(block)),
    findings,
  );
  return { skeleton: { ...EMPTY_SKELETON, joints, columnCount }, sources };
}
