import { Vector3 } from 'three';
import { itemNameOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { markerFacts } from '../../figure/markerFacts';
import { state } from '../../state/viewerState';
import { isSelected } from '../itemColor';
import { beginText, haloText, type Layer, type SceneFrame } from '../layer';
import { markerRadiusPixels } from './markers';

const CELL_PIXELS = 3;

/** Which parts of the canvas are taken, on a grid, so that a check costs the same however many things are. */
class LabelRoom {
  private cells = new Uint8Array(0);
  private columns = 0;
  private rows = 0;

  clear(width: number, height: number): void {
    this.columns = Math.ceil(width / CELL_PIXELS);
    this.rows = Math.ceil(height / CELL_PIXELS);
    if (this.cells.length === this.columns * this.rows) this.cells.fill(0);
    else this.cells = new Uint8Array(this.columns * this.rows);
  }

  take(left: number, top: number, width: number, height: number): void {
    const first = Math.max(0, cellOf(left));
    const end = Math.max(0, Math.min(this.columns, cellOf(left + width) + 1));
    for (let row = Math.max(0, cellOf(top)); row <= cellOf(top + height) && row < this.rows; row++) {
      this.cells.fill(1, row * this.columns + first, row * this.columns + end);
    }
  }

  /** False too for a box that leaves the canvas. */
  isFree(left: number, top: number, width: number, height: number): boolean {
    const lastColumn = cellOf(left + width);
    const lastRow = cellOf(top + height);
    if (left < 0 || top < 0 || lastColumn >= this.columns || lastRow >= this.rows) return false;
    for (let row = cellOf(top); row <= lastRow; row++) {
      for (let column = cellOf(left); column <= lastColumn; column++) {
        if (this.cells[row * this.columns + column]) return false;
      }
    }
    return true;
  }
}

function cellOf(pixels: number): number {
  return Math.floor(pixels / CELL_PIXELS);
}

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

/** The selection's names, and on request every name that finds room without covering a joint or marker. */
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
    const start = radiusPixels / Math.hypot(across, down);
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
    paint(context, frame, figure) {
      const { selected, alsoSelected, labels } = state;
      if (selected === undefined && !labels) return;
      const { font } = frame.palette;
      beginText(context, frame, 'left');
      if (measured?.figure !== figure || measured.font !== font) {
        measured = measureNames(context, figure, font);
      }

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
      for (const index of alsoSelected) place(context, frame, index, true);
      const isAnyHidden = figure.hidden.includes(1);
      for (let index = 0; labels && index < count; index++) {
        const wanted = figure.drawn[index] && (!derived[index] || isAnyHidden);
        if (wanted && !isSelected(figure, index)) place(context, frame, index, false);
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
  haloText(context, name, left, y);
}
