import { clamp } from '../../model/arithmetic';
import { SceneCamera } from '../scene/sceneCamera';
import { SHADOW_REACH } from '../scene/surroundings';
import { Vector3 } from '../scene/three';
import { mix, type Picture } from './picture';
import { Projection } from './projection';
import { Samples } from './samples';

const BLACK = 255 << 24;
/** The blur's radius, as a share of the map's side. */
const SOFTNESS = 1 / 256;

interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A figure's outline as the sun sees it, softened and laid on the floor. */
export class Shadow {
  private readonly samples: Samples;
  private readonly map: Float32Array;
  private readonly halfBlurred: Float32Array;
  /** With a field of view of 90°, `targetDistance` is half the side of the square that it sees. */
  private readonly camera = Object.assign(new SceneCamera(90), { orthographic: true });

  constructor(
    private readonly side: number,
    private readonly opacity: number,
  ) {
    this.samples = new Samples({ width: side, height: side }, 1);
    this.map = new Float32Array(side * side);
    this.halfBlurred = new Float32Array(side * side);
  }

  /** `draw` draws the figure for the sun. */
  cast(
    picture: Picture,
    projection: Projection,
    figure: { readonly centre: Vector3; readonly sizeMetres: number; readonly sun: Vector3 },
    draw: (samples: Samples, projection: Projection) => void,
  ): void {
    const { camera, samples } = this;
    camera.position.addVectors(figure.centre, figure.sun);
    camera.lookAt(figure.centre);
    camera.targetDistance = SHADOW_REACH * figure.sizeMetres;
    const fromSun = new Projection(camera, samples.size);
    samples.forBands(() => {
      draw(samples, fromSun);
      const bounds = this.blur();
      if (bounds) this.lay(picture, projection, fromSun, bounds);
    });
  }

  /** Fills the map within the bounds that it gives. Undefined if nothing was drawn. */
  private blur(): Bounds | undefined {
    const { side, map, halfBlurred } = this;
    const { depths, starts, ends } = this.samples;
    const radius = Math.ceil(side * SOFTNESS);
    const firstRow = ends.findIndex((end) => end > 0);
    if (firstRow < 0) return undefined;
    const within = (index: number): number => clamp(index, radius, side - radius);
    const left = within(Math.min(...starts) - radius - 1);
    const right = within(Math.max(...ends) + radius + 1);
    const top = within(firstRow - radius - 1);
    const bottom = within(ends.findLastIndex((end) => end > 0) + radius + 2);
    const weight = 1 / (2 * radius + 1) ** 2;
    for (let y = top - radius; y < bottom + radius; y++) {
      for (let at = y * side + left; at < y * side + right; at++) {
        let sum = 0;
        for (let i = -radius; i <= radius; i++) if (depths[at + i] < Infinity) sum += weight;
        halfBlurred[at] = sum;
      }
    }
    for (let y = top; y < bottom; y++) {
      for (let at = y * side + left; at < y * side + right; at++) {
        let sum = 0;
        for (let i = -radius; i <= radius; i++) sum += halfBlurred[at + i * side];
        map[at] = sum;
      }
    }
    return { left, top, right: right - 1, bottom: bottom - 1 };
  }

  private lay(
    { width, height, pixels }: Picture,
    view: Projection,
    fromSun: Projection,
    bounds: Bounds,
  ): void {
    const { side, map, opacity } = this;
    const { left, top, right, bottom } = bounds;
    const [start, step] = [new Vector3(), new Vector3()];
    for (let y = 0; y < height; y++) {
      const row = view.floorRows[y];
      if (!row) continue;
      fromSun.project(start.set(row.x, 0, row.z), start);
      fromSun.project(step.set(row.x + row.stepX, 0, row.z + row.stepZ), step).sub(start);
      const startU = start.x - 0.5;
      const startV = start.y - 0.5;
      const { x: stepU, y: stepV } = step;
      // Where the row enters and leaves the bounds.
      const atLeft = (left - startU) / stepU;
      const atRight = (right - startU) / stepU;
      const atTop = (top - startV) / stepV;
      const atBottom = (bottom - startV) / stepV;
      const from = Math.max(0, Math.min(atLeft, atRight), Math.min(atTop, atBottom));
      const to = Math.min(width, Math.max(atLeft, atRight), Math.max(atTop, atBottom));
      for (let x = Math.ceil(Math.min(from, width)) | 0; x < to; x++) {
        const u = startU + x * stepU;
        const v = startV + x * stepV;
        const at = (v | 0) * side + (u | 0);
        const across = u - (u | 0);
        const upper = map[at] + across * (map[at + 1] - map[at]);
        const lower = map[at + side] + across * (map[at + side + 1] - map[at + side]);
        const weight = ((upper + (v - (v | 0)) * (lower - upper)) * opacity * 256 + 0.5) | 0;
        if (weight > 0) pixels[y * width + x] = mix(pixels[y * width + x], BLACK, weight);
      }
    }
  }
}
