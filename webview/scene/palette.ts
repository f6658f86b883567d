import { Color } from 'three';
import { type Role, ROLES, type ScenePalette } from '../../src/core/render/scene/colors';

export const AXIS_ROLES = ['x', 'y', 'z'] as const;

/** The theme as the scene needs it. The colours are the `--mocap-*` variables of the page's body. */
export interface Palette extends ScenePalette {
  readonly css: Readonly<Record<Role, string>>;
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
