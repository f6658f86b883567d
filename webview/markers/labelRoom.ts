const CELL_PIXELS = 3;

/** Which parts of the canvas are taken, on a grid, so that a check costs the same however many things are. */
export class LabelRoom {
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
