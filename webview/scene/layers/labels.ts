import { Vector3 } from 'three';
import { itemNameOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { markerFacts } from '../../markers/markerFacts';
import { LabelRoom } from '../../markers/labelRoom';
import { isSelected } from '../itemColor';
import type { Layer, SceneFrame } from '../layer';
import { markerRadiusPixels } from './markers';

const LINE_PIXELS = 12;
const TAG_PIXELS = 17;
const TAG_PADDING_PIXELS = 4;
const JOINT_PIXELS = 4;
const MAX_LABELS = 300;
/** Where a label is tried, as pixels beyond its marker and below it. All but the first get a leader line. */
const SPOTS = [
  [5, 0],
  [12, -12],
  [12, 12],
  [28, 0],
  [28, -20],
  [28, 20],
  [56, 0],
] as const;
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

/**
 * The selection's names, and on request every name that finds room without covering a joint or marker. All is in
 * whole pixels, as a fraction that is passed to a function is boxed.
 */
export function labelsLayer(): Layer {
  const at = new Vector3();
  const room = new LabelRoom();
  /** Where the latest item that `locate` found is. */
  let itemX = 0;
  let itemY = 0;
  let placedCount = 0;
  let radiusPixels = 0;
  let measured: MeasuredNames | undefined;

  function locate(frame: SceneFrame, index: number): boolean {
    if (!frame.locate(index, at)) return false;
    itemX = Math.round(at.x);
    itemY = Math.round(at.y);
    return true;
  }

  function place(
    context: CanvasRenderingContext2D,
    frame: SceneFrame,
    index: number,
    selected: boolean,
  ): void {
    if (!measured || placedCount === MAX_LABELS || !locate(frame, index)) return;
    const width = measured.widths[index] + (selected ? 2 * TAG_PADDING_PIXELS : 0);
    const height = selected ? TAG_PIXELS : LINE_PIXELS;
    const outward = itemX < frame.width / 2 ? -1 : 1;
    // The last try, for a selected name alone, takes the first spot inward whatever is there.
    const tries = SPOTS.length * 2;
    for (let i = 0; i < tries + (selected ? 1 : 0); i++) {
      const spot = SPOTS[(i % tries) >> 1];
      const way = i % 2 === 0 && i < tries ? outward : -outward;
      const edge = itemX + way * (radiusPixels + spot[0] + (selected ? TAG_GAP_PIXELS : 0));
      const left = way < 0 ? edge - width : edge;
      const y = itemY + spot[1];
      const top = y - (height >> 1);
      if (i < tries && !room.isFree(left, top, width, height)) continue;
      room.take(left - 2, top, width + 4, height);
      placedCount++;
      if (spot !== SPOTS[0]) lead(context, frame, edge - way * 2, y);
      return write(context, frame, measured.names[index], left, y, selected ? width : 0);
    }
  }

  function lead(context: CanvasRenderingContext2D, { palette }: SceneFrame, x: number, y: number): void {
    const across = x - itemX;
    const down = y - itemY;
    const start = radiusPixels / Math.sqrt(across * across + down * down);
    context.strokeStyle = palette.css.foreground;
    context.lineWidth = 1;
    context.globalAlpha = 0.4;
    context.beginPath();
    context.moveTo(Math.round(itemX + across * start), Math.round(itemY + down * start));
    context.lineTo(x, y);
    context.stroke();
    context.globalAlpha = 1;
  }

  return {
    watches: ['labels'],
    paint(context, frame, figure) {
      const { selected, alsoSelected, labels } = frame.state;
      if (selected === undefined && !labels) return;
      const { font } = frame.palette;
      context.font = font;
      if (measured?.figure !== figure || measured.font !== font) {
        measured = measureNames(context, figure, font);
      }
      context.textAlign = 'left';
      context.textBaseline = 'middle';
      context.lineJoin = 'round';
      const isTrial = figure.clip.figure.kind === 'markers';
      radiusPixels = isTrial ? markerRadiusPixels(frame, figure) : JOINT_PIXELS;
      const { derived } = markerFacts(figure.clip);
      const count = measured.names.length;

      room.clear(frame.width, frame.height);
      for (let index = 0; index < count; index++) {
        if (!figure.drawn[index] || !locate(frame, index)) continue;
        const reach = derived[index] ? radiusPixels >> 1 : radiusPixels;
        room.take(itemX - reach, itemY - reach, 2 * reach, 2 * reach);
      }
      placedCount = 0;
      if (selected !== undefined) place(context, frame, selected, true);
      for (let i = 0; i < alsoSelected.length; i++) place(context, frame, alsoSelected[i], true);
      for (let index = 0; labels && index < count; index++) {
        const wanted = figure.drawn[index] && (!derived[index] || figure.hiddenCount > 0);
        if (wanted && !isSelected(frame, figure, index)) place(context, frame, index, false);
      }
    },
  };
}

/** With a `tagWidth`, the name is reversed out of a tag. */
function write(
  context: CanvasRenderingContext2D,
  { palette: { css } }: SceneFrame,
  name: string,
  left: number,
  y: number,
  tagWidth: number,
): void {
  context.fillStyle = css.foreground;
  if (tagWidth > 0) {
    context.beginPath();
    context.roundRect(left, y - 9, tagWidth, TAG_PIXELS, 3);
    context.fill();
    context.fillStyle = css.background;
    return context.fillText(name, left + TAG_PADDING_PIXELS, y);
  }
  context.lineWidth = 3;
  context.strokeStyle = css.background;
  context.strokeText(name, left, y);
  context.fillText(name, left, y);
}
