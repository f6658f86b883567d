/** The sample walk, 263 frames at 60 fps in centimetres, as rows of numbers that a test can spoil. */
export class FlawedWalk {
  readonly rows: number[][];
  private readonly header: string;

  constructor(bvh: string) {
    const [header, motion] = bvh.split(/(?<=^Frame Time:.*\n)/m);
    this.header = header;
    this.rows = motion
      .trim()
      .split('\n')
      .map((row) => row.trim().split(/\s+/).map(Number));
  }

  get text(): string {
    return `${this.header}${this.rows.map((row) => row.join(' ')).join('\n')}\n`;
  }

  /** From 0. */
  lineOf(frameIndex: number): number {
    return this.header.split('\n').length - 1 + frameIndex;
  }

  /** The column of a joint's Zrotation, which Xrotation and Yrotation follow. */
  columnOf(joint: string): number {
    return (
      3 + 3 * Array.from(this.header.matchAll(/(?:ROOT|JOINT) (\w+)/g), ([, name]) => name).indexOf(joint)
    );
  }

  /** Changes each frame from `start` up to, but not including, `end`. */
  change(start: number, end: number, change: (row: number[], frameIndex: number) => unknown): this {
    for (let frameIndex = start; frameIndex < end; frameIndex++) change(this.rows[frameIndex], frameIndex);
    return this;
  }

  pop(frameIndex: number, joint = 'LeftArm'): this {
    return this.change(frameIndex, frameIndex + 1, (row) => (row[this.columnOf(joint)] += 60));
  }

  freeze(start: number, end: number): this {
    return this.change(start, end, (row) => row.splice(0, row.length, ...this.rows[start - 1]));
  }

  /** The skeleton rests in a T-pose. */
  tPose(start: number, end: number): this {
    return this.change(start, end, (row) => (row.fill(0)[1] = 96));
  }

  /** Lowers the figure smoothly, most in the middle of the stretch. */
  sink(start: number, end: number, depth: number): this {
    return this.change(
      start,
      end,
      (row, i) => (row[1] -= depth * Math.sin((Math.PI * (i - start)) / (end - start)) ** 2),
    );
  }
}
