import { Vector3 } from 'three';
import { itemNameOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import type { Layer, SceneFrame } from '../layer';

const LINE_PIXELS = 13;
const GAP_PIXELS = 9;
const MOST_LABELS = 300;

/** The selection's name, and on request every name that finds room beside its joint or marker. */
export function labelsLayer(): Layer {
  const at = new Vector3();
  /** Left, right and middle of each label placed in this frame. */
  const placed = new Float32Array(MOST_LABELS * 3);
  let placedCount = 0;
  let measured: { figure: Figure; font: string; names: string[]; widths: number[] } | undefined;

  function isFree(left: number, width: number, y: number, frame: SceneFrame): boolean {
    for (let i = 0; i < placedCount * 3; i += 3) {
      if (left < placed[i + 1] && left + width > placed[i] && Math.abs(y - placed[i + 2]) < LINE_PIXELS)
        return false;
    }
    return left >= 0 && left + width <= frame.width;
  }

  function draw(context: CanvasRenderingContext2D, frame: SceneFrame, index: number): void {
    if (!measured || placedCount === MOST_LABELS || !frame.locate(index, at)) return;
    const selected = index === frame.state.selected;
    const width = measured.widths[index];
    const gap = selected ? GAP_PIXELS * 2.5 : GAP_PIXELS;
    const outward = at.x < frame.width / 2 ? at.x - gap - width : at.x + gap;
    const left = isFree(outward, width, at.y, frame) ? outward : 2 * at.x - outward - width;
    if (!selected && !isFree(left, width, at.y, frame)) return;
    placed[placedCount * 3] = left - 4;
    placed[placedCount * 3 + 1] = left + width + 4;
    placed[placedCount++ * 3 + 2] = at.y;

    const { foreground, background } = frame.palette.css;
    if (selected) {
      context.fillStyle = foreground;
      context.beginPath();
      context.roundRect(left - 4, at.y - 9, width + 8, 17, 3);
      context.fill();
    } else context.strokeText(measured.names[index], left, at.y);
    context.fillStyle = selected ? background : foreground;
    context.fillText(measured.names[index], left, at.y);
  }

  return {
    watches: ['labels'],
    paint(context, frame, figure) {
      const { selected, labels } = frame.state;
      if (selected === undefined && !labels) return;
      const { font, css } = frame.palette;
      context.font = font;
      if (measured?.figure !== figure || measured.font !== font) {
        const names = Array.from(figure.lacking, (_, index) => itemNameOf(figure.clip, index));
        measured = { figure, font, names, widths: names.map((name) => context.measureText(name).width) };
      }
      context.textAlign = 'left';
      context.textBaseline = 'middle';
      context.lineJoin = 'round';
      context.lineWidth = 3;
      context.strokeStyle = css.background;
      placedCount = 0;
      if (selected !== undefined) draw(context, frame, selected);
      for (let index = 0; labels && index < measured.names.length; index++) {
        if (index !== selected && figure.drawn[index]) draw(context, frame, index);
      }
    },
  };
}
