import { Color } from 'three';
import { CLIP_ROLES } from '../../../src/core/render/scene/colors';
import { errorColor } from '../../scene/itemColor';
import type { Palette } from '../../scene/palette';
import type { LegendEntries } from '../compare/compareLegend';

// In the view's pixels.
const MARGIN = 8;
const PADDING = 6;
const ROW = 16;
const SWATCH = 9;
const GAP = 5;
const SCALE_WIDTH = 70;
/** The most of the picture's width and height that the legend takes. Past that it is drawn smaller. */
const MAX_SHARE = 0.6;
const GRADIENT_STEPS = 24;

/** Draws a comparison's legend in a picture's lower right corner, a row for each entry. */
export function drawLegend(
  context: CanvasRenderingContext2D,
  { clips, scale }: LegendEntries,
  palette: Palette,
  { pixelRatio, transparent }: { readonly pixelRatio: number; readonly transparent: boolean },
): void {
  const { canvas } = context;
  const { css } = palette;
  context.save();
  context.font = palette.font;
  context.textBaseline = 'middle';
  const widthOf = (text: string): number => context.measureText(text).width;
  const widths = clips.map(({ title }) => SWATCH + GAP + widthOf(title));
  if (scale) widths.push(widthOf(scale.least) + SCALE_WIDTH + 2 * GAP + widthOf(scale.most));
  const width = Math.max(0, ...widths) + 2 * PADDING;
  const height = widths.length * ROW + PADDING;
  const zoom = Math.min(pixelRatio, (MAX_SHARE * canvas.width) / width, (MAX_SHARE * canvas.height) / height);
  const [left, top] = [canvas.width - (width + MARGIN) * zoom, canvas.height - (height + MARGIN) * zoom];
  context.setTransform(zoom, 0, 0, zoom, Math.round(left), Math.round(top));
  if (!transparent && widths.length > 0) {
    context.fillStyle = css.background;
    context.fillRect(0, 0, width, height);
  }

  context.translate(PADDING, (PADDING + ROW) / 2);
  for (const { colorIndex, title } of clips) {
    context.fillStyle = css[CLIP_ROLES[colorIndex]];
    context.fillRect(0, -SWATCH / 2, SWATCH, SWATCH);
    context.fillStyle = css.foreground;
    context.fillText(title, SWATCH + GAP, 0);
    context.translate(0, ROW);
  }
  if (scale) {
    const start = widthOf(scale.least) + GAP;
    context.fillStyle = css.foreground;
    context.fillText(scale.least, 0, 0);
    context.fillText(scale.most, start + SCALE_WIDTH + GAP, 0);
    context.fillStyle = errorGradient(context, palette, start);
    context.fillRect(start, -SWATCH / 2, SCALE_WIDTH, SWATCH);
  }
  context.restore();
}

/** The scene mixes its colours in linear light and a canvas does not, so stops are put in between. */
function errorGradient(
  context: CanvasRenderingContext2D,
  { colors }: Palette,
  start: number,
): CanvasGradient {
  const gradient = context.createLinearGradient(start, 0, start + SCALE_WIDTH, 0);
  for (let stop = 0; stop <= GRADIENT_STEPS; stop++) {
    const share = stop / GRADIENT_STEPS;
    gradient.addColorStop(share, errorColor(colors, share, new Color()).getStyle());
  }
  return gradient;
}
