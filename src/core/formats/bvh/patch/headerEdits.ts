import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import { childrenOf, type Vec3 } from '../../../model/skeleton';
import type { TextEdit } from '../../../model/textEdit';
import { lineRange } from '../../../model/textRange';
import { formatNumber } from '../../text/numberStyle';
import { changesRate, refuseFindings, type RewriteJob } from '../../text/patch/rewriteJob';
import { deleteLines, indentOf, insertAt } from '../../text/spanEdits';
import type { Lines } from '../../text/textModel';
import { rangeOfSpan } from '../../text/words';
import { type Block, isEndSite, opensBlock } from '../blocks';
import { holdsDisplacements } from '../hierarchy';
import type { Statement } from '../statements';
import { type BvhHeader, fieldOf, readBvhHeader } from './bvhHeader';
import { channelEdits, OffsetWriter } from './jointEdits';

/** Per block: the characters of indent that it loses, as the children of a removed joint take its place. */
function outdentsOf(lines: Lines, { blocks }: BvhHeader, removed: ReadonlySet<Block>): Map<Block, number> {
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
function blockRemovalEdits(lines: Lines, header: BvhHeader, removed: ReadonlySet<Block>): TextEdit[] {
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

/** Edits that make a BVH's hierarchy the repaired skeleton. Joints may go, but not come or move. */
function hierarchyEdits(job: RewriteJob, header: BvhHeader): TextEdit[] {
  const { model, lines, clip, jointSources } = job;
  checkPositionRule(job);
  if (clip.skeleton === model.clip.skeleton) return [];
  checkNesting(job);
  const before = model.clip.skeleton.joints;
  const [oldChildren, newChildren] = [childrenOf(model.clip.skeleton), childrenOf(clip.skeleton)];
  const offsets = new OffsetWriter(job, header);
  const removed = new Set(header.blocks);
  const added: { block: Block; tip: Vec3 }[] = [];

  const edits = clip.skeleton.joints.flatMap((joint, index) => {
    const sourceIndex = jointSources[index];
    const [source, block] = [before[sourceIndex], header.joints[sourceIndex]];
    const { line, head, rest } = block.declaration;
    removed.delete(block);
    const own = [
      ...offsets.edits(block, source.offset, joint.offset),
      ...channelEdits(job, sourceIndex, block, joint.channels),
    ];
    if (joint.name !== source.name) own.push({ range: rangeOfSpan(line, rest), text: joint.name });
    if (joint.parent < 0 && source.parent >= 0) own.push({ range: rangeOfSpan(line, head), text: 'ROOT' });

    // Many readers fail on a block that holds neither a joint nor an End Site.
    const lostChild = newChildren[index].length === 0 ? oldChildren[sourceIndex].at(0) : undefined;
    const tips = joint.tips.length === 0 && lostChild !== undefined ? [before[lostChild].offset] : joint.tips;
    const endSites = header.children.get(block)?.filter(isEndSite) ?? [];
    tips.forEach((tip, i) => {
      if (i >= endSites.length) added.push({ block, tip });
      else own.push(...offsets.edits(endSites[i], source.tips[i], tip));
      removed.delete(endSites[i]);
    });
    return own;
  });
  if (removed.size + added.length === 0) return edits;

  refuseFindings(model, ['unbalanced-braces']);
  const outdents = outdentsOf(lines, header, removed);
  const endSites = added.map(({ block, tip }) => {
    const example = header.children.get(block)?.[0];
    const offset = offsets.statement(tip, example ?? block);
    return endSiteEdit(job, block, example, offset, outdents.get(block) ?? 0);
  });
  return [...edits, ...endSites, ...blockRemovalEdits(lines, header, removed)];
}

/** Puts an End Site before a block's closing brace, laid out as `example`, a child that the block has or had. */
function endSiteEdit(
  { lines }: RewriteJob,
  block: Block,
  example: Block | undefined,
  offset: string,
  outdent: number,
): TextEdit {
  const { line, character } = block.end;
  const brace = character - 1;
  if (indentOf(lines, line).length < brace) return insertAt(line, brace, `End Site { ${offset} } `);

  const indentAt = (at: number): string => indentOf(lines, at);
  const fieldIndent = (of: Block): string => indentAt((fieldOf(of, 'OFFSET') ?? of.declaration).line);
  const outer = example ? indentAt(example.declaration.line) : fieldIndent(block);
  const inner = example ? fieldIndent(example) : outer + outer.slice(indentAt(block.declaration.line).length);
  const braces = example ? indentAt(example.end.line) : outer;
  const [head, open, field] = [outer, braces, inner].map((indent) => indent.slice(outdent));
  const bracesOnName = /\{\s*$/.test(lines.lineAt((example ?? block).declaration.line));
  const opening = bracesOnName ? ' {' : `\n${open}{`;
  return insertAt(line, 0, `${head}End Site${opening}\n${field}${offset}\n${open}}\n`);
}

function checkNesting({ model, clip, jointSources }: RewriteJob): void {
  const newIndices = new Map(jointSources.map((source, index) => [source, index]));
  // Per joint of the text: the new index of it, or of its nearest ancestor that stays.
  const nearest: number[] = [];
  const before = model.clip.skeleton.joints;
  before.forEach(({ parent }, index) => nearest.push(newIndices.get(index) ?? nearest[parent] ?? -1));
  clip.skeleton.joints.forEach((joint, index) => {
    const source = jointSources[index];
    const isInPlace =
      source in before &&
      source > (jointSources[index - 1] ?? -1) &&
      joint.parent === (nearest[before[source].parent] ?? -1);
    if (!isInPlace)
      throw new Refusal('operation', t`A repair can remove joints from a BVH, but not add or move them.`);
    if (joint.before || joint.after)
      throw new Refusal('operation', t`A BVH joint cannot hold a fixed rotation.`);
  });
}

/** The text does not say whether position channels replace OFFSET or add to it; its first frame must show it. */
function checkPositionRule({ clip: { skeleton, values, frameCount } }: RewriteJob): void {
  if (frameCount === 0) return;
  const rule = holdsDisplacements(skeleton, values) ? 'add' : 'replace';
  const isMisread = skeleton.joints.some(
    ({ parent, offset, channels, translation }) =>
      parent >= 0 &&
      translation !== rule &&
      channels.some(({ kind, axis }) => kind === 'translation' && offset[axis] !== 0),
  );
  if (isMisread)
    throw new Refusal(
      'operation',
      t`The new first frame would no longer show whether position channels replace OFFSET or add to it, so the file would play differently.`,
    );
}

const MAX_DECIMALS = 30;

/** Replaces the first word after a keyword, so that a unit or a remark after it stays. */
function valueEdit({ line, head, rest }: Statement, write: (before: string) => string): TextEdit[] {
  const [before] = rest.text.split(/\s/, 1);
  const text = write(before);
  if (before === '') return [insertAt(line, head.end, ` ${text}`)];
  return text === before ? [] : [{ range: lineRange(line, rest.start, rest.start + before.length), text }];
}

/** With the decimals that it had, and more until it gives the rate. Readers round to a whole rate nearby. */
function frameTimeText(frameRate: number, before: string): string {
  const seconds = 1 / frameRate;
  const slack = seconds * (Number.isInteger(frameRate) ? 5e-5 : 1e-7);
  let decimals = Math.min(MAX_DECIMALS, Math.max(1, /[.,](\d+)$/.exec(before)?.[1].length ?? 0));
  while (decimals < MAX_DECIMALS && Math.abs(Number(seconds.toFixed(decimals)) - seconds) > slack) decimals++;
  const text = formatNumber(seconds, {
    decimals,
    padsZeros: true,
    decimalMark: before.includes(',') ? ',' : '.',
  });
  return /^[.,]/.test(before) ? text.replace(/^0/, '') : text;
}

/** Edits for `Frames:` and `Frame Time:`. */
function timingEdits(job: RewriteJob, statements: readonly Statement[]): TextEdit[] {
  const { model, clip } = job;
  const frames = statements.find(({ keyword }) => keyword === 'Frames:');
  const frameTime = statements.find(({ keyword }) => keyword === 'Frame Time:');
  const edits =
    frames && clip.frameCount !== model.clip.frameCount ? valueEdit(frames, () => `${clip.frameCount}`) : [];
  if (!changesRate(job)) return edits;
  if (frameTime)
    return [...edits, ...valueEdit(frameTime, (text) => frameTimeText(clip.frameRate.value, text))];
  const above = frames ?? statements.find(({ keyword }) => keyword === 'MOTION');
  if (!above) throw new Refusal('operation', t`This file has no MOTION section to hold a frame rate.`);
  const { length } = job.lines.lineAt(above.line);
  const text = `\nFrame Time: ${frameTimeText(clip.frameRate.value, '')}`;
  return [...edits, insertAt(above.line, length, text)];
}

export function headerEdits(job: RewriteJob): TextEdit[] {
  const header = readBvhHeader(job);
  return [...hierarchyEdits(job, header), ...timingEdits(job, header.motion)];
}
