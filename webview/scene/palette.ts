import { Color } from 'three';
import type { Side } from '../../src/core/model/stage';

const ROLES = [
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
    // The variables are registered as colours, so each computes to rgb() or rgba(); three takes no alpha.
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

/** VS Code changes theme by rewriting the root's style and the body's class. */
export function onThemeChange(listener: () => void): void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  observer.observe(document.body, { attributeFilter: ['class'] });
}
