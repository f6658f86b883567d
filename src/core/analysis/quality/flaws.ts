import type { SkeletonClip } from '../../model/clip';

/** Where the file itself is faulty. Its reader reports those places, so the detectors keep out of them. */
export class Flaws {
  private readonly heldCounts: Uint32Array;
  /** A column that no frame has must not blind the scan to all others. */
  private minHeld = Infinity;

  constructor(private readonly clip: SkeletonClip) {
    this.heldCounts = new Uint32Array(clip.frameCount);
  }

  /** Every frame is visited before the first question. */
  visit(frameIndex: number): void {
    const { held, skeleton } = this.clip;
    let count = 0;
    const start = frameIndex * skeleton.columnCount;
    if (held) for (let i = start; i < start + skeleton.columnCount; i++) count += held[i];
    this.heldCounts[frameIndex] = count;
    this.minHeld = Math.min(this.minHeld, count);
  }

  lacksValues(frameIndex: number): boolean {
    return this.heldCounts[frameIndex] > this.minHeld;
  }

  /** Whether a frame follows the one before it in time, and both have their values. */
  isSoundStep(frameIndex: number): boolean {
    const { frameNumbers } = this.clip;
    if (frameNumbers && frameNumbers[frameIndex] !== frameNumbers[frameIndex - 1] + 1) return false;
    return !this.lacksValues(frameIndex) && !this.lacksValues(frameIndex - 1);
  }
}
