// The viewer's floor, row by row. Its tint stays the same while the camera goes along, so just the lines are drawn anew.
import { smoothStep } from '../../model/geometry';
import type { ScenePalette } from '../scene/colors';
import { floorOpacities, GRID } from '../scene/surroundings';
import type { Vector3 } from '../scene/three';
import { createPicture, mix, type Picture, type PixelSize, pixelOf } from './picture';
import type { Projection } from './projection';

export interface FloorView {
  readonly projection: Projection;
  /** Under this the floor is strongest. */
  readonly target: Vector3;
  readonly radius: number;
  readonly squareMetres: number;
  readonly linePixels: number;
  readonly hasFineLines: boolean;
}

/** One of the floor's axes along a row of pixels, in grid cells. */
interface Ruler {
  readonly start: number;
  readonly step: number;
  /** The same for its change from this row to the next. */
  readonly drop: number;
  readonly dropStep: number;
}

export class Floor {
  private readonly plain: Picture;
  /** Per pixel: how much of the floor is left at that distance. */
  private readonly fades: Float32Array;
  /** Per pixel of the row being drawn: the strongest line so far. */
  private readonly lines: Float32Array;
  /** By the foreground's opacity, in 256ths. */
  private readonly shades: Int32Array;
  private readonly opacities: ReturnType<typeof floorOpacities>;
  /** Changes when the camera does more than go along the floor with its target. */
  private viewKey?: string;

  constructor(size: PixelSize, palette: ScenePalette) {
    const [background, foreground] = [palette.colors.background, palette.colors.foreground].map(pixelOf);
    this.plain = createPicture(size);
    this.fades = new Float32Array(size.width * size.height);
    this.lines = new Float32Array(size.width);
    this.shades = Int32Array.from({ length: 257 }, (_, weight) => mix(background, foreground, weight));
    this.opacities = floorOpacities(palette);
  }

  /** Replaces all of the picture. */
  draw(picture: Picture, view: FloorView): void {
    const { floorRows: rows, height } = view.projection;
    this.tint(view);
    picture.pixels.set(this.plain.pixels);
    for (let y = 0; y < height; y++) {
      const row = rows[y];
      const next = rows[y + 1];
      if (!row || !next) continue;
      this.lines.fill(0);
      for (const divisions of view.hasFineLines ? [1, GRID.divisions] : [1]) {
        const scale = divisions / view.squareMetres;
        const strength = divisions === 1 ? 1 : GRID.fineStrength;
        const alongX = rulerOf(row.x, row.stepX, next.x, next.stepX, scale);
        this.rule(picture, y, alongX, strength, view.linePixels);
        this.rule(
          picture,
          y,
          rulerOf(row.z, row.stepZ, next.z, next.stepZ, scale),
          strength,
          view.linePixels,
        );
      }
    }
  }

  private tint({ projection: { floorRows, width, height }, target, radius }: FloorView): void {
    const last = floorRows[height];
    const key = last ? [last.x - target.x, last.z - target.z, last.stepX, last.stepZ, radius] : [];
    const viewKey = key.map((value) => Math.round((value / radius) * 1e6)).join();
    if (viewKey === this.viewKey) return;
    this.viewKey = viewKey;
    const { fades, plain, shades, opacities } = this;
    fades.fill(0);
    plain.pixels.fill(shades[0]);
    for (let y = 0; y < height; y++) {
      const row = floorRows[y];
      for (let x = 0; row && x < width; x++) {
        const alongX = row.x + x * row.stepX - target.x;
        const alongZ = row.z + x * row.stepZ - target.z;
        const left = 1 - smoothStep(GRID.fadeStart, 1, Math.sqrt(alongX * alongX + alongZ * alongZ) / radius);
        fades[y * width + x] = left * left;
        plain.pixels[y * width + x] = shades[(opacities.floor * left * left * 256 + 0.5) | 0];
      }
    }
  }

  /** Draws the lines that cross one axis in one row, visiting just the pixels near them. */
  private rule(
    { width, pixels }: Picture,
    y: number,
    ruler: Ruler,
    strength: number,
    linePixels: number,
  ): void {
    const { start, step, drop, dropStep } = ruler;
    const { fades, lines, shades } = this;
    const { floor: floorOpacity, lines: lineOpacity } = this.opacities;
    const [clear, crowded] = GRID.crowding;
    const end = start + width * step;
    const leastDrop =
      drop * (drop + width * dropStep) < 0 ? 0 : Math.min(Math.abs(drop), Math.abs(drop + width * dropStep));
    if (!(Math.abs(step) + leastDrop < crowded)) return;
    const perStep = 1 / (step || 1e-12);
    const last = Math.max(start, end) + crowded * linePixels;
    for (let line = Math.ceil(Math.min(start, end) - crowded * linePixels); line < last; line++) {
      const crossing = (line - start) * perStep;
      // The cells that a pixel covers change too little along one line's stretch of a row to matter.
      const perPixel =
        Math.abs(step) + Math.abs(drop + (crossing < 0 ? 0 : crossing > width ? width : crossing) * dropStep);
      if (perPixel >= crowded) continue;
      const peak = lineOpacity * strength * (perPixel > clear ? 1 - smoothStep(clear, crowded, perPixel) : 1);
      const halfWidth = Math.abs(perPixel * linePixels * perStep);
      const from = crossing - halfWidth;
      const to = crossing + halfWidth;
      if (to < 0 || from > width) continue;
      const slope = peak / halfWidth;
      const after = to < width ? Math.ceil(to) | 0 : width;
      for (let x = from > 0 ? Math.ceil(from) | 0 : 0; x < after; x++) {
        const opacity = peak - slope * Math.abs(x - crossing);
        if (opacity <= lines[x]) continue;
        lines[x] = opacity;
        const at = y * width + x;
        pixels[at] = shades[((floorOpacity + opacity) * fades[at] * 256 + 0.5) | 0];
      }
    }
  }
}

function rulerOf(start: number, step: number, nextStart: number, nextStep: number, scale: number): Ruler {
  // Counted from a near line, as adding one to a huge number would leave it as it is.
  return {
    start: (start * scale) % 1,
    step: step * scale,
    drop: (nextStart - start) * scale,
    dropStep: (nextStep - step) * scale,
  };
}
