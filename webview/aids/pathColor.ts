import type { Color } from 'three';
import type { Figure } from '../figure/figure';
import { markerFacts } from '../markers/markerFacts';
import type { SceneFrame } from '../scene/layer';
import { CLIP_ROLES } from '../scene/palette';

/** A compared clip's colour, or else that of the joint's or marker's side. */
export function pathColor({ palette }: SceneFrame, { clip, colorIndex }: Figure, index = -1): Color {
  if (colorIndex !== undefined) return palette.colors[CLIP_ROLES[colorIndex]];
  return palette.colors[markerFacts(clip).roles[index] ?? clip.placement.sides[index] ?? 'centre'];
}
