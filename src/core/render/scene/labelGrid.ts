const CELL_PIXELS = 3;
export const LINE_PIXELS = 12;
export const JOINT_PIXELS = 4;
export const MAX_LABELS = 300;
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

export interface LabelPlace {
  readonly left: number;
  /** Its middle. */
  readonly y: number;
  /** Where its leader line ends, if it needs one. */
  readonly leaderX?: number;
}

/** Which parts of the canvas are taken, on a grid, so that a check costs the same however many things are. */
export class LabelGrid {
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

  /**
   * Takes room for a label `gap` pixels or more from an item, on its outer side if it can. One that `isRequired` takes the
   * first spot inward, whatever is there, if it finds no other.
   */
  place(
    item: { readonly x: number; readonly y: number },
    { width, height, gap }: Record<'width' | 'height' | 'gap', number>,
    isRequired = false,
  ): LabelPlace | undefined {
    const outward = item.x < (this.columns * CELL_PIXELS) / 2 ? -1 : 1;
    const tries = SPOTS.length * 2;
    for (let i = 0; i < tries + (isRequired ? 1 : 0); i++) {
      const spot = SPOTS[(i % tries) >> 1];
      const way = i % 2 === 0 && i < tries ? outward : -outward;
      const edge = item.x + way * (gap + spot[0]);
      const left = way < 0 ? edge - width : edge;
      const y = item.y + spot[1];
      const top = y - (height >> 1);
      if (i < tries && !this.isFree(left, top, width, height)) continue;
      this.take(left - 2, top, width + 4, height);
      return { left, y, leaderX: spot === SPOTS[0] ? undefined : edge - way * 2 };
    }
    return undefined;
  }

  /** False too for a box that leaves the canvas. */
  private isFree(left: number, top: number, width: number, height: number): boolean {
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
