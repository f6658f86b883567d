import { t } from '@vscode/l10n';
import { counted } from '../formats/text/phrases';
import type { JointSource, Lines, ParsedText, Section } from '../formats/text/textModel';
import { frameNumberOf } from '../model/clip';
import type { Fact } from '../model/clipBase';
import { namesOf } from '../model/positions';
import { comparePositions, lineRange, rangeContains, type TextRange } from '../model/textRange';
import { rateText, secondsText, shownName } from '../model/wording';

export interface OutlineItem {
  readonly kind: 'section' | 'field' | 'joint' | 'motion' | 'frames' | 'frame';
  readonly name: string;
  readonly detail: string;
  readonly range: TextRange;
  /** Where a click lands; always within `range`. */
  readonly selection: TextRange;
  readonly children: OutlineItem[];
}

/** VS Code walks symbols by recursion, so deeper joints are listed side by side at this depth. */
export const MAX_JOINT_DEPTH = 48;
/** VS Code sets no limit, and sorts and draws every symbol again after each edit. */
const MAX_FRAME_LEAVES = 1000;

export function outlineOf(model: ParsedText, lines: Lines, frameRate: Fact<number>): OutlineItem[] {
  const sections = model.sourceMap.sections?.map((section) => sectionItem(section, 'section')) ?? [];
  const header = [...sections];
  for (const joint of jointTree(model, lines)) {
    const section = sections.find(({ range }) => rangeContains(range, joint.range.start));
    (section?.children ?? header).push(joint);
  }
  return [...header, ...motionTree(model, lines, frameRate)];
}

function sectionItem({ name, detail, range, fields = [] }: Section, kind: 'section' | 'field'): OutlineItem {
  const selection = kind === 'field' ? range : { start: range.start, end: range.start };
  return {
    kind,
    name,
    detail,
    range,
    selection,
    children: fields.map((field) => sectionItem(field, 'field')),
  };
}

function cover(a: TextRange, b: TextRange): TextRange {
  return {
    start: comparePositions(a.start, b.start) <= 0 ? a.start : b.start,
    end: comparePositions(a.end, b.end) >= 0 ? a.end : b.end,
  };
}

/** Where no header defines the joints of a row, their values in the first row stand in. */
function jointPlaces(
  { clip, sourceMap }: ParsedText,
  lines: Lines,
): readonly Pick<JointSource, 'range' | 'nameRange'>[] {
  if (sourceMap.joints.length > 0 || clip.frameCount === 0) return sourceMap.joints;
  const [firstLine, lastLine] = sourceMap.frameLines(0);
  if (firstLine !== lastLine || sourceMap.valuesOf(lines, 0).length === 0) return [];
  return namesOf(clip).flatMap((_, jointIndex) => {
    const range = sourceMap.rangeOf(lines, { frameIndex: 0, jointIndex });
    return range ? [{ range, nameRange: range }] : [];
  });
}

function jointTree(model: ParsedText, lines: Lines): OutlineItem[] {
  const { clip } = model;
  const joints =
    clip.kind === 'skeleton'
      ? clip.skeleton.joints
      : clip.points.map(({ name }) => ({ name, parent: -1, channels: [] }));
  const sources = jointPlaces(model, lines);
  const ranges = subtreeRanges(
    sources.map(({ range, nameRange }) => cover(range, nameRange)),
    joints.map(({ parent }) => parent),
  );
  const roots: OutlineItem[] = [];
  /** Per joint: the list that its children join. */
  const lists: { readonly items: OutlineItem[]; readonly depth: number }[] = [];
  sources.forEach(({ nameRange }, index) => {
    const joint = joints[index];
    const item: OutlineItem = {
      kind: 'joint',
      name: shownName(joint),
      detail: joint.channels.length > 0 ? counted(joint.channels.length, 'channel') : '',
      range: ranges[index],
      selection: nameRange,
      children: [],
    };
    const list = joint.parent < 0 ? { items: roots, depth: 1 } : lists[joint.parent];
    list.items.push(item);
    lists.push(list.depth < MAX_JOINT_DEPTH ? { items: item.children, depth: list.depth + 1 } : list);
  });
  return roots;
}

/**
 * Breadcrumbs descend only through symbols that contain the cursor, and a format may define its joints side by side.
 * So a joint's range takes in its descendants', unless another joint's definition lies among them.
 */
function subtreeRanges(own: readonly TextRange[], parents: readonly number[]): TextRange[] {
  const subtrees = own.map((range) => ({ range, size: 1, firstRank: 0, lastRank: 0 }));
  subtrees
    .toSorted((a, b) => comparePositions(a.range.start, b.range.start))
    .forEach((subtree, rank) => (subtree.firstRank = subtree.lastRank = rank));
  for (let index = own.length - 1; index >= 0; index--) {
    if (parents[index] < 0) continue;
    const child = subtrees[index];
    const parent = subtrees[parents[index]];
    parent.range = cover(parent.range, child.range);
    parent.size += child.size;
    parent.firstRank = Math.min(parent.firstRank, child.firstRank);
    parent.lastRank = Math.max(parent.lastRank, child.lastRank);
  }
  return subtrees.map(({ range, size, firstRank, lastRank }, index) =>
    lastRank - firstRank < size ? range : own[index],
  );
}

/** Ranges of 100, 1,000, 10,000… frames, down to single frames in a short clip. */
function motionTree({ clip, sourceMap }: ParsedText, lines: Lines, frameRate: Fact<number>): OutlineItem[] {
  const { frameCount } = clip;
  if (frameCount === 0) return [];
  let leafSpan = 1;
  while (frameCount / leafSpan > MAX_FRAME_LEAVES) leafSpan *= 10;

  const childrenOf = (start: number, end: number): OutlineItem[] => {
    if (end - start <= leafSpan) return [];
    let span = leafSpan;
    while (end - start > span * (span === 1 ? 100 : 10)) span *= span === 1 ? 100 : 10;
    const children: OutlineItem[] = [];
    for (let from = start; from < end; from += span) children.push(itemOf(from, Math.min(from + span, end)));
    // A frame that the text skips has no place of its own.
    return children.filter(
      ({ kind, range }, i) =>
        kind !== 'frame' || sourceMap.frameIndexAt(range.start.line) === start + i * span,
    );
  };
  const itemOf = (start: number, end: number): OutlineItem => {
    const [firstLine] = sourceMap.frameLines(start);
    const [, lastLine] = sourceMap.frameLines(end - 1);
    const selection = lineRange(firstLine, 0, 0);
    const single = end - start === 1;
    const first = frameNumberOf(clip, start);
    return {
      kind: single ? 'frame' : 'frames',
      name: single ? t`Frame ${first}` : t`Frames ${first}–${frameNumberOf(clip, end - 1)}`,
      detail: `${secondsText(clip, start, frameRate)} s`,
      range: { start: selection.start, end: { line: lastLine, character: lines.lineAt(lastLine).length } },
      selection,
      children: childrenOf(start, end),
    };
  };

  const all = itemOf(0, frameCount);
  const detail = `${counted(frameCount, 'frame')} · ${rateText(frameRate)}`;
  return [
    { ...all, kind: 'motion', name: t`Motion`, detail, children: frameCount === 1 ? [all] : all.children },
  ];
}
