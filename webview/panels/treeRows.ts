import { childrenOf } from '../../src/core/model/skeleton';
import type { WireClip, WireMarkers } from '../../src/protocol';
import { itemNameOf } from '../figure/clipFacts';

export interface TreeRow {
  /** Stays the same across edits that keep the joints' order. */
  readonly id: string;
  readonly name: string;
  readonly depth: number;
  /** The joint or point; absent for a heading. */
  readonly index?: number;
  readonly parent?: TreeRow;
  readonly hasChildren: boolean;
}

const OUTPUT_HEADINGS = {
  angle: 'Angles',
  force: 'Forces',
  moment: 'Moments',
  power: 'Powers',
  scalar: 'Scalars',
} as const;

/** Every row, each followed by its descendants. */
export function treeRows(clip: WireClip): TreeRow[] {
  if (clip.figure.kind === 'markers') return pointRows(clip, clip.figure);
  const { skeleton } = clip.figure;
  const children = childrenOf(skeleton);
  const rows = new Map<number, TreeRow>();
  const pending = [...skeleton.joints.keys()].filter((index) => skeleton.joints[index].parent < 0).reverse();
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    const parent = rows.get(skeleton.joints[index].parent);
    rows.set(index, itemRow(clip, index, parent, children[index].length > 0));
    for (const child of children[index].toReversed()) pending.push(child);
  }
  return [...rows.values()];
}

/** Markers go under their subjects where there are several, and model outputs under their kinds. */
function pointRows(clip: WireClip, { points, subjects }: WireMarkers): TreeRow[] {
  const groups = new Map<string, number[]>([['', []]]);
  const indices = [...points.keys()];
  const isMarker = (index: number): boolean => points[index].kind === 'marker';
  for (const index of [...indices.filter(isMarker), ...indices.filter((other) => !isMarker(other))]) {
    const { kind, subject } = points[index];
    const subjectName = subjects.length > 1 ? (subjects[subject]?.name ?? '') : '';
    const heading = kind === 'marker' ? subjectName : OUTPUT_HEADINGS[kind];
    const group = groups.get(heading) ?? [];
    group.push(index);
    groups.set(heading, group);
  }
  return [...groups].flatMap(([name, members]) => {
    const heading = name ? { id: `heading ${name}`, name, depth: 0, hasChildren: true } : undefined;
    const rows = members.map((index) => itemRow(clip, index, heading, false));
    return heading ? [heading, ...rows] : rows;
  });
}

function itemRow(clip: WireClip, index: number, parent: TreeRow | undefined, hasChildren: boolean): TreeRow {
  const depth = parent ? parent.depth + 1 : 0;
  return { id: `item ${index}`, name: itemNameOf(clip, index), depth, index, parent, hasChildren };
}

/** With a filter: the joints or points whose names contain it. Without: the rows that no fold hides. */
export function visibleRows(
  rows: readonly TreeRow[],
  filter: string,
  collapsed: ReadonlySet<string>,
): TreeRow[] {
  const wanted = filter.trim().toLowerCase();
  if (wanted) {
    return rows
      .filter(({ name, index }) => index !== undefined && name.toLowerCase().includes(wanted))
      .map((row) => ({ ...row, depth: 0, parent: undefined, hasChildren: false }));
  }
  let foldDepth = Infinity;
  return rows.filter(({ id, depth }) => {
    if (depth > foldDepth) return false;
    foldDepth = collapsed.has(id) ? depth : Infinity;
    return true;
  });
}
