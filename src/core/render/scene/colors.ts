import { Color } from './three';

/**
 * Blue against orange stays apart under every common form of colour blindness, and the pairs for a second and a third
 * subject differ in lightness as well as hue. Of compared clips, the reference is neutral, and the next seven follow
 * Okabe and Ito's set. The error scale rises in lightness on a dark ground, and falls on a light one.
 */
const ON_DARK = {
  left: '#4aa8f0',
  right: '#f08c2e',
  centre: '#c3c7cf',
  left2: '#6fe8c8',
  right2: '#d1508f',
  centre2: '#93b5ab',
  left3: '#8a70f0',
  right3: '#f2cf8d',
  centre3: '#b3a6c4',
  selected: '#fff35c',
  held: '#c65fb4',
  force: '#3fdcae',
  plate: '#8d96a8',
  x: '#f47c7c',
  y: '#7fd18b',
  z: '#79b4f7',
  clip0: '#c3c7cf',
  clip1: '#e69f00',
  clip2: '#56b4e9',
  clip3: '#009e73',
  clip4: '#cc79a7',
  clip5: '#d55e00',
  clip6: '#0072b2',
  clip7: '#f0e442',
  clip8: '#8a70f0',
  clip9: '#9df0d8',
  clip10: '#a82564',
  clip11: '#8a7a3a',
  error0: '#4457d6',
  error1: '#c9489a',
  error2: '#f89540',
  error3: '#fcf07a',
};

const ON_LIGHT: typeof ON_DARK = {
  ...ON_DARK,
  left: '#1f7fd1',
  right: '#e5731a',
  centre: '#949aa6',
  left2: '#25b899',
  right2: '#a82564',
  centre2: '#6f948a',
  left3: '#5b3fc4',
  right3: '#cfa23e',
  centre3: '#8f80a6',
  selected: '#ffe11f',
  held: '#a83a96',
  force: '#00805e',
  plate: '#737d90',
  x: '#c93535',
  y: '#27803a',
  z: '#2268c4',
  clip0: '#858b96',
  clip7: '#cfc21c',
  clip9: '#5fd0b0',
  error0: '#8fc3ee',
  error1: '#e6a12e',
  error2: '#cf3a45',
  error3: '#560f52',
};

export const FIGURE_COLORS = { light: ON_LIGHT, dark: ON_DARK };

/** For pictures. The viewer takes these two from the editor's theme. */
const GROUND_COLORS = {
  light: { background: '#ffffff', foreground: '#3b3b3b' },
  dark: { background: '#1f1f1f', foreground: '#cccccc' },
};

/** The colours of compared clips, the reference's first. */
// prettier-ignore
export const CLIP_ROLES = [
  'clip0', 'clip1', 'clip2', 'clip3', 'clip4', 'clip5', 'clip6', 'clip7', 'clip8', 'clip9', 'clip10', 'clip11',
] as const;
/** The colour scale for errors, from none to the most. */
export const ERROR_ROLES = ['error0', 'error1', 'error2', 'error3'] as const;
/** How far towards the background a compared figure goes where it has no frame, or no error. */
export const ABSENT_FADE = 0.8;

export type Role = keyof typeof ON_DARK | 'background' | 'foreground';
export const ROLES = [...Object.keys(ON_DARK), 'background', 'foreground'] as readonly Role[];

export interface ScenePalette {
  readonly colors: Readonly<Record<Role, Color>>;
  readonly dark: boolean;
  readonly highContrast: boolean;
}

export function paletteOf(theme: 'light' | 'dark'): ScenePalette {
  const hex = { ...FIGURE_COLORS[theme], ...GROUND_COLORS[theme] };
  const colors = Object.fromEntries(ROLES.map((role) => [role, new Color(hex[role])]));
  return { colors: colors as ScenePalette['colors'], dark: theme === 'dark', highContrast: false };
}

/** Red, green and blue in sRGB, from 0 to 255. */
export function bytesOf(color: Color): number[] {
  const hex = color.getHex();
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}
