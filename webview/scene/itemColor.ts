import { Color } from 'three';
import { ABSENT_FADE, CLIP_ROLES, ERROR_ROLES } from '../../src/core/render/scene/colors';
import { markerFacts } from '../../src/core/render/scene/markerFacts';
import type { Figure } from '../figure/figure';
import { state } from '../state/viewerState';
import type { SceneFrame } from './layer';
import type { Palette } from './palette';

const tint = new Color();
const WHITE = new Color('white');

export function isSelected(figure: Figure, index: number): boolean {
  return (index === state.selected || state.alsoSelected.includes(index)) && figure === state.figures[0];
}

/** The colour of a joint or marker. The next call overwrites it. */
export function itemColor(frame: SceneFrame, figure: Figure, index: number): Color {
  const { colors } = frame.palette;
  if (isSelected(figure, index)) return tint.copy(colors.selected);
  if (figure.colorIndex === undefined)
    tint.copy(figure.lacking[index] ? colors.held : pathColor(frame, figure, index));
  else tintCompared(colors, figure, figure.colorIndex, index);
  return index === state.hovered && figure === state.figures[0] ? tint.lerp(WHITE, 0.3) : tint;
}

function tintCompared(colors: Palette['colors'], figure: Figure, colorIndex: number, index: number): void {
  const share = figure.errorShares?.[index];
  if (figure.isOutOfTime || Number.isNaN(share)) {
    tint.copy(colors[CLIP_ROLES[share === undefined ? colorIndex : 0]]).lerp(colors.background, ABSENT_FADE);
  } else if (share === undefined) tint.copy(colors[CLIP_ROLES[colorIndex]]);
  else errorColor(colors, share, tint);
}

/** The colour at a share of the error scale, put in `out`. */
export function errorColor(colors: Palette['colors'], share: number, out: Color): Color {
  const position = Math.min(share, 1) * (ERROR_ROLES.length - 1);
  const stop = Math.min(Math.floor(position), ERROR_ROLES.length - 2);
  return out.lerpColors(colors[ERROR_ROLES[stop]], colors[ERROR_ROLES[stop + 1]], position - stop);
}

/** A compared clip's colour, or else that of the joint's or marker's side. */
export function pathColor({ palette }: SceneFrame, { clip, colorIndex }: Figure, index = -1): Color {
  if (colorIndex !== undefined) return palette.colors[CLIP_ROLES[colorIndex]];
  return palette.colors[markerFacts(clip).roles[index] ?? clip.placement.sides[index] ?? 'centre'];
}
