import { Color } from 'three';
import type { Palette } from '../scene/palette';

export interface LabColors {
  readonly plate: Color;
  readonly force: Color;
  readonly forceCss: string;
}

const byPalette = new WeakMap<Palette, LabColors>();

/** The colours of lab.css, read again for each theme. */
export function labColors(palette: Palette): LabColors {
  let colors = byPalette.get(palette);
  if (!colors) {
    const style = getComputedStyle(document.body);
    const forceCss = style.getPropertyValue('--mocap-force').trim();
    const plate = new Color(style.getPropertyValue('--mocap-plate').trim());
    byPalette.set(palette, (colors = { plate, force: new Color(forceCss), forceCss }));
  }
  return colors;
}
