import { Color } from 'three';
import type { Side } from '../../src/core/model/placement';

/** The colours of compared clips, the reference's first. */
// prettier-ignore
export const CLIP_ROLES = [
  'clip0', 'clip1', 'clip2', 'clip3', 'clip4', 'clip5', 'clip6', 'clip7', 'clip8', 'clip9', 'clip10', 'clip11',
] as const;
/** The colour scale for errors, from none to the most. */
export const ERROR_ROLES = ['error0', 'error1', 'error2', 'error3'] as const;

const ROLES = [
  ...CLIP_ROLES,
  ...ERROR_ROLES,
  'left',
  'right',
  'centre',
  'left2',
  'right2',
  'centre2',
  'left3',
  'right3',
  'centre3',
  'selected',
  'held',
  'force',
  'plate',
  'background',
  'foreground',
  'x',
  'y',
  'z',
] as const;
type Role = (typeof ROLES)[number] | Side;

/** The theme as the scene needs it. The colours are the `--mocap-*` variables of palette.css. */
export interface Palette {
  readonly colors: Readonly<Record<Role, Color>>;
  readonly css: Readonly<Record<Role, string>>;
  readonly dark: boolean;
  readonly highContrast: boolean;
  readonly font: string;
}

export function readPalette(): Palette {
  const style = getComputedStyle(document.body);
  const css = {} as Record<Role, string>;
  const colors = {} as Record<Role, Color>;
  for (const role of ROLES) {
    css[role] = style.getPropertyValue(`--mocap-${role}`).trim();
    // Those that come from the theme are registered, so they compute to rgb() or rgba(); three takes no alpha.
    colors[role] = new Color(css[role].replace(/^rgba\((.*),[^,]*\)$/, 'rgb($1)'));
  }
  const lightness = (color: Color): number => color.r + color.g + color.b;
  return {
    colors,
    css,
    dark: lightness(colors.background) < lightness(colors.foreground),
    highContrast: document.body.className.includes('vscode-high-contrast'),
    font: `11px ${style.fontFamily}`,
  };
}
