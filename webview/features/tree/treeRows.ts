import { t } from '@vscode/l10n';
import { childrenOf } from '../../../src/core/model/skeleton';
import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import type { WireClip, WireMarkers } from '../../../src/protocol';
import { formatShare, itemNameOf, POINT_KIND_NAMES, shortNames } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';

export interface TreeRow {
  /** Stays the same across edits that keep the joints' order. */
  readonly id: string;
  readonly name: string;
  /** Shown in place of the name. */
  readonly shortName?: string;
  readonly depth: number;
  /** The joint or point; absent for a heading. */
  readonly index?: number;
  readonly parent?: TreeRow;
  readonly hasChildren: boolean;
  /** The markers that the row's eye hides. */
  readonly markers?: readonly number[];
  /** For a heading: how many points it has. */
  readonly count?: number;
}

interface PointGroup {
  readonly name: string;
  readonly drawn: boolean;
  readonly members: number[];
}

const OUTPUT_HEADINGS = {
  angle: t`Angles`,
  force: t`Forces`,
  moment: t`Moments`,
  power: t`Powers`,
  scalar: t`Scalars`,
} as const;

/** Every row, each followed by its descendants. */
export function treeRows(clip: WireClip): TreeRow[] {
  if (clip.figure.kind === 'markers') return pointRows(clip, clip.figure);
  const { skeleton } = clip.figure;
  const children = childrenOf(skeleton);
  const names = shortNames(skeleton.joints);
  const rows = new Map<number, TreeRow>();
  const pending = [...skeleton.joints.keys()].filter((index) => skeleton.joints[index].parent < 0).reverse();
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    const parent = rows.get(skeleton.joints[index].parent);
    rows.set(index, { ...itemRow(clip, index, parent, children[index].length > 0), shortName: names[index] });
    for (const child of children[index].toReversed()) pending.push(child);
  }
  return [...rows.values()];
}

/** Markers go under their subjects, then come derived points, then model outputs by kind. */
function pointRows(clip: WireClip, { points }: WireMarkers): TreeRow[] {
  const { subjects, derived } = markerFacts(clip);
  const several = subjects.names.length > 1;
  const group = (name: string, drawn: boolean): PointGroup => ({ name, drawn, members: [] });
  const owners = subjects.names.map((name) => name || (several ? t`Others` : t`Markers`));
  const measured = owners.map((name) => group(name, true));
  const placed = owners.map((name) => group(several ? t`${name}, derived` : t`Derived points`, true));
  const outputs = new Map(Object.entries(OUTPUT_HEADINGS).map(([kind, name]) => [kind, group(name, false)]));
  points.forEach(({ kind }, index) => {
    (outputs.get(kind) ?? (derived[index] ? placed : measured)[subjects.ofPoint[index]]).members.push(index);
  });
  const groups = [...measured, ...placed, ...outputs.values()].filter(({ members }) => members.length > 0);
  return groups.flatMap(({ name, drawn, members }) => {
    const markers = drawn ? members : undefined;
    const id = `${drawn ? 'markers' : 'outputs'} ${name}`;
    const heading =
      groups.length > 1 || !drawn
        ? { id, name, depth: 0, hasChildren: true, markers, count: members.length }
        : undefined;
    const rows = members.map((index) => ({
      ...itemRow(clip, index, heading, false),
      markers: drawn ? [index] : undefined,
    }));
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

/** What a row of the tree says of its joint or point. While playing, it says nothing of the frame. */
export function describeItem(
  { clip, lacking }: Figure,
  index: number | undefined,
  isPlaying: boolean,
): { swatch?: string; note?: string; hint?: string } {
  if (index === undefined) return {};
  const { figure, placement, frameCount } = clip;
  const isLacking = !isPlaying && lacking[index] === 1;
  if (figure.kind === 'skeleton') {
    const swatch = placement.sides[index];
    const hint = t`This frame has no usable value, so an earlier one stands in.`;
    return isLacking ? { swatch, note: t`held`, hint } : { swatch };
  }
  const { kind, unit, description } = figure.points[index];
  if (kind !== 'marker')
    return { note: unit, hint: t`A stored ${POINT_KIND_NAMES[kind]}, which has no place in the scene.` };
  const missing = figure.missingFrameCounts[index];
  const { roles, derived } = markerFacts(clip);
  const gaps = isLacking
    ? t`Missing in ${missing} of ${frameCount} frames, this one among them`
    : t`Missing in ${missing} of ${frameCount} frames`;
  return {
    swatch: `${roles[index]} ${derived[index] ? 'derived' : ''}`,
    note: missing > 0 ? t`${formatShare(missing, frameCount)} missing` : undefined,
    hint: [description, missing > 0 && gaps].filter(Boolean).join('\n'),
  };
}
