import { findLinks, type FoundLinks } from '../analysis/links/findLinks';
import type { LinkEdit } from '../model/clipBase';
import type { MarkerTrial } from '../model/markerTrial';
import type { QueryContext } from './queryContext';

/** Each edit of a link makes the viewer ask again about the same trial. */
const found = new WeakMap<MarkerTrial, { readonly metres: number; readonly links: FoundLinks }>();

function markerLinks(
  { clip, placement, overrides }: QueryContext,
  _request: Record<string, never>,
): FoundLinks & { readonly edits: readonly LinkEdit[] } {
  if (clip.kind !== 'markers') return { links: [], presets: [], inferredCount: 0, edits: [] };
  const { metres } = placement.unit.value;
  let entry = found.get(clip);
  if (entry?.metres !== metres)
    found.set(clip, (entry = { metres, links: findLinks(clip, placement.sides, metres) }));
  return { ...entry.links, edits: overrides.links ?? [] };
}

export const MARKER_QUERIES = { markerLinks };
