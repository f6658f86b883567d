import type { MarkerTrial } from '../../model/markerTrial';

export interface Subjects {
  /** Those that have markers, in the order of their first. Markers of no subject share the empty name. */
  readonly names: readonly string[];
  /** Per point: an index into `names`, or -1 for a model output. */
  readonly ofPoint: readonly number[];
}

/** Whose each marker is. A label such as `Anna:LKNE` names a subject even where the file lists none. */
export function subjectsOf({ points, subjects }: Pick<MarkerTrial, 'points' | 'subjects'>): Subjects {
  const indices = new Map<string, number>();
  const ofPoint = points.map(({ kind, name, subject }) => {
    if (kind !== 'marker') return -1;
    const owner = subjects[subject]?.name ?? name.slice(0, Math.max(0, name.lastIndexOf(':')));
    if (!indices.has(owner)) indices.set(owner, indices.size);
    return indices.get(owner) ?? -1;
  });
  return { names: [...indices.keys()], ofPoint };
}
