import { Vector3 } from 'three';
import { JOINT_PIXELS, LabelGrid, LINE_PIXELS, MAX_LABELS } from '../../../src/core/render/scene/labelGrid';
import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import { itemNameOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { selectedItems, state } from '../../state/viewerState';
import { isSelected } from '../itemColor';
import { beginText, haloText, type Layer, type SceneFrame } from '../layer';
import { markerRadiusPixels } from './markers';

const TAG_PIXELS = 17;
const TAG_PADDING_PIXELS = 4;
/** A selected name keeps clear of the selection's own larger shape. */
const TAG_GAP_PIXELS = 14;

interface MeasuredNames {
  readonly figure: Figure;
  readonly font: string;
  readonly names: readonly string[];
  readonly widths: readonly number[];
}

function measureNames(context: CanvasRenderingContext2D, figure: Figure, font: string): MeasuredNames {
  const names = Array.from(figure.lacking, (_, index) => itemNameOf(figure.clip, index));
  return { figure, font, names, widths: names.map((name) => Math.ceil(context.measureText(name).width)) };
}

interface Label {
  readonly text: string;
  readonly width: number;
  /** The size of what it names, which its leader line starts outside. */
  readonly radius: number;
  /** Reversed out of a tag, and placed even where there is no room. */
  readonly isSelected?: boolean;
}

/** Writes a label in free room near a point on screen, with a line to it if it is far. False if there is no room. */
export function paintLabel(
  context: CanvasRenderingContext2D,
  { palette: { css } }: SceneFrame,
  grid: LabelGrid,
  at: Readonly<Vector3>,
  { text, width: textWidth, radius, isSelected: isTag = false }: Label,
): boolean {
  const width = textWidth + (isTag ? 2 * TAG_PADDING_PIXELS : 0);
  const size = {
    width,
    height: isTag ? TAG_PIXELS : LINE_PIXELS,
    gap: radius + (isTag ? TAG_GAP_PIXELS : 0),
  };
  const found = grid.place(at, size, isTag);
  if (!found) return false;
  const { left, y, leaderX } = found;
  if (leaderX !== undefined) {
    context.save();
    const [across, down] = [leaderX - at.x, y - at.y];
    const start = radius / Math.hypot(across, down);
    Object.assign(context, { strokeStyle: css.foreground, lineWidth: 1, globalAlpha: 0.4 });
    context.beginPath();
    context.moveTo(Math.round(at.x + across * start), Math.round(at.y + down * start));
    context.lineTo(leaderX, y);
    context.stroke();
    context.restore();
  }
  if (isTag) {
    context.beginPath();
    context.roundRect(left, y - 9, width, TAG_PIXELS, 3);
    context.fill();
    context.fillStyle = css.background;
    context.fillText(text, left + TAG_PADDING_PIXELS, y);
    context.fillStyle = css.foreground;
  } else haloText(context, text, left, y);
  return true;
}

/** The selection's names, and on request every name that finds room without covering a joint or marker. */
export function labelsLayer(): Layer {
  const at = new Vector3();
  const grid = new LabelGrid();
  let measured: MeasuredNames | undefined;
  return {
    paint(context, frame, figure) {
      const { labels } = state;
      if (state.selected === undefined && !labels) return;
      const { font } = frame.palette;
      beginText(context, frame, 'left');
      if (measured?.figure !== figure || measured.font !== font)
        measured = measureNames(context, figure, font);
      const { names, widths } = measured;
      const radius = figure.clip.figure.kind === 'markers' ? markerRadiusPixels(frame, figure) : JOINT_PIXELS;
      const { derived } = markerFacts(figure.clip);
      const drawn = [...names.keys()].filter((index) => figure.drawn[index]);

      grid.clear(frame.width, frame.height);
      for (const index of drawn) {
        const reach = derived[index] ? radius >> 1 : radius;
        if (frame.locate(index, at)) grid.take(at.round().x - reach, at.y - reach, 2 * reach, 2 * reach);
      }

      const isAnyHidden = figure.hidden.includes(1);
      const others = drawn.filter(
        (index) => labels && (!derived[index] || isAnyHidden) && !isSelected(figure, index),
      );
      let placedCount = 0;
      for (const index of [...selectedItems().reverse(), ...others]) {
        if (placedCount === MAX_LABELS) break;
        const label = {
          text: names[index],
          width: widths[index],
          radius,
          isSelected: isSelected(figure, index),
        };
        if (frame.locate(index, at) && paintLabel(context, frame, grid, at.round(), label)) placedCount++;
      }
    },
  };
}
