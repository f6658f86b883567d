// What is written on a picture: labels, the sizes of forces, a legend and captions. Sizes are in the viewer's pixels.
import type { Lettering } from './raster/lettering';
import { maskOf, paint, type Picture, pixelOf, type Point, rectangle, stroke } from './raster/picture';
import type { ScenePalette } from './scene/colors';
import { LabelGrid, LINE_PIXELS, MAX_LABELS } from './scene/labelGrid';
import type { Color } from './scene/three';

const FONT_PIXELS = 11;
const MARGIN = 8;
const ROW = 16;
const SWATCH = 9;
const GAP = 5;
const HALO = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })));

export interface Label extends Point {
  /** Without one, it just keeps others clear of its place. */
  readonly text?: string;
}

/** In the picture's pixels. */
type Box = readonly [left: number, top: number, width: number, height: number];

export class Annotations {
  private readonly background: number;
  private readonly foreground: number;
  private readonly fontPixels: number;

  /** `ratio` is the picture's pixels to one of the viewer's. */
  constructor(
    private readonly picture: Picture,
    private readonly lettering: Lettering,
    { colors }: ScenePalette,
    private readonly ratio: number,
    private readonly hasHalos = true,
  ) {
    [this.background, this.foreground] = [colors.background, colors.foreground].map(pixelOf);
    this.fontPixels = FONT_PIXELS * ratio;
  }

  /** Each name that finds room without covering one of `tags`, or a joint or marker, all of which have this radius. */
  labels(labels: readonly Label[], radius: number, tags: readonly Box[]): void {
    const { picture, ratio } = this;
    const grid = new LabelGrid();
    grid.clear(picture.width / ratio, picture.height / ratio);
    const items = labels.map(({ x, y, text }) => ({ x: x / ratio, y: y / ratio, text }));
    for (const { x, y } of items) grid.take(x - radius, y - radius, 2 * radius, 2 * radius);
    for (const [left, top, width, height] of tags)
      grid.take(left / ratio, top / ratio, width / ratio, height / ratio);
    let count = 0;
    for (const { text, ...item } of items) {
      if (!text || count === MAX_LABELS) continue;
      const width = this.lettering.widthOf(text, FONT_PIXELS);
      const place = grid.place(item, { width, height: LINE_PIXELS, gap: radius });
      if (!place) continue;
      count++;
      if (place.leaderX !== undefined) {
        const ends = [item, { x: place.leaderX, y: place.y }].map(({ x, y }) => ({
          x: x * ratio,
          y: y * ratio,
        }));
        paint(picture, maskOf([stroke(ends[0], ends[1], ratio)], picture), this.foreground, 0.4);
      }
      this.write(text, { x: place.left * ratio, y: place.y * ratio });
    }
  }

  /** Each text is drawn in a filled box above its point, or above the box before if that is in the way. */
  tags(tags: readonly Required<Label>[], color: Color): Box[] {
    const { picture, ratio, lettering, fontPixels } = this;
    const height = Math.round(ROW * ratio);
    let last = { x: -Infinity, y: 0 };
    return tags.map(({ x, y, text }) => {
      const width = lettering.widthOf(text, fontPixels);
      const padded = Math.round(width + 2 * GAP * ratio);
      const isCrowded = Math.abs(x - last.x) < padded && Math.abs(y - last.y) < height;
      last = { x, y: isCrowded ? last.y - height - 1 : y };
      const top = Math.max(0, Math.round(last.y - height - 3 * ratio));
      const box: Box = [Math.round(x - padded / 2), top, padded, height];
      paint(picture, maskOf([rectangle(...box)], picture), pixelOf(color));
      paint(picture, lettering.maskOf(text, fontPixels), this.background, 1, {
        x: x - width / 2,
        y: top + height / 2,
      });
      return box;
    });
  }

  /** In the upper left corner, clear of the feet. */
  legend(entries: readonly { readonly title: string; readonly color: Color }[]): void {
    const { picture, ratio } = this;
    const left = (MARGIN + SWATCH + GAP) * ratio;
    entries.forEach(({ title, color }, row) => {
      const y = (MARGIN + (row + 0.5) * ROW) * ratio;
      const [x, top, side] = [MARGIN * ratio, y - (SWATCH * ratio) / 2, SWATCH * ratio].map(Math.round);
      paint(picture, maskOf([rectangle(x, top, side, side)], picture), pixelOf(color));
      const line = this.lettering.fit(title, this.fontPixels, picture.width - left - MARGIN * ratio);
      this.write(line, { x: left, y });
    });
  }

  /** Centred lines that fill the picture: a title, and as much of a text as fits in the two below it. */
  caption(title: string, text = ''): void {
    const { picture, lettering, fontPixels } = this;
    const width = picture.width - 2 * MARGIN * this.ratio;
    const lines = [lettering.fit(title, fontPixels, width), ...lettering.wrap(text, fontPixels, width, 2)];
    lines.forEach((line, row) => {
      const x = (picture.width - lettering.widthOf(line, fontPixels)) / 2;
      const y = (row + 0.8) * 0.9 * ROW * this.ratio;
      paint(picture, lettering.maskOf(line, fontPixels), this.foreground, row === 0 ? 1 : 0.8, { x, y });
    });
  }

  private write(text: string, at: Point): void {
    const mask = this.lettering.maskOf(text, this.fontPixels);
    for (const { x, y } of this.hasHalos ? HALO : [])
      paint(this.picture, mask, this.background, 1, { x: at.x + x * this.ratio, y: at.y + y * this.ratio });
    paint(this.picture, mask, this.foreground, 1, at);
  }
}

/** In the picture's pixels. */
export function captionHeight(ratio: number, hasText: boolean): number {
  return Math.round((hasText ? 3.5 : 1.7) * ROW * ratio);
}
