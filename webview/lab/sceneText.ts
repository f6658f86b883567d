import type { SceneFrame } from '../scene/layer';

/** Readies the overlay for `haloText`. */
export function beginText(
  context: CanvasRenderingContext2D,
  frame: SceneFrame,
  align: CanvasTextAlign,
): void {
  context.font = frame.palette.font;
  context.textAlign = align;
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = frame.palette.css.background;
  context.fillStyle = frame.palette.css.foreground;
}

/** Text with a rim of the background's colour, which reads over anything. Whole pixels allocate nothing. */
export function haloText(context: CanvasRenderingContext2D, text: string, x: number, y: number): void {
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}
