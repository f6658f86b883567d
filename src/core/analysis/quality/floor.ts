import { t } from '@vscode/l10n';
import { median } from '../../model/arithmetic';
import { isTranslation } from '../../model/channels';
import { centimetresText, finding, framesText, type QualityFinding } from './finding';
import type { ScannedClip } from './scannedClip';

/** As shares of the figure's size: how far feet sink unremarked, and how near to a floor planted ones stay. */
const DEPTH = 0.04;
const NEAR = 0.04;
/** A runner's toe points into the floor at push-off. So a dip must last this long in all, or go this deep. */
const MIN_SECONDS = 0.2;
const BRIEF_DEPTH = 0.06;
/** A level is a floor if the feet are near it in this share of the frames. */
const STANDING_SHARE = 0.4;
/** The median needs more: a dancer who bounces spends much time around it. */
const MEDIAN_STANDING_SHARE = 0.6;
/** Dips this close together, such as successive steps, are one fault. */
const JOIN_SECONDS = 0.5;

/** Finds where feet sink below the level that the figure otherwise stands on. */
export class FloorDetector {
  private readonly feet: readonly number[];
  /** Per frame: the lowest foot point's height, and its index. */
  private readonly heights: Float64Array;
  private readonly lowest: Uint32Array;

  constructor(private readonly scanned: ScannedClip) {
    this.feet = scanned.points.flatMap(({ part }, index) =>
      part === 'ankle' || part === 'toe' ? [index] : [],
    );
    this.heights = new Float64Array(scanned.clip.frameCount).fill(Infinity);
    this.lowest = new Uint32Array(scanned.clip.frameCount);
  }

  visit(frameIndex: number): void {
    const { axis, sign } = this.scanned.placement.up.value;
    const positions = this.scanned.positionsAt(frameIndex);
    for (const index of this.feet) {
      const height = positions[index][axis] * sign;
      if (!(height < this.heights[frameIndex])) continue;
      this.heights[frameIndex] = height;
      this.lowest[frameIndex] = index;
    }
  }

  finish(isExplained: (frameIndex: number) => boolean): QualityFinding[] {
    const { scanned, heights } = this;
    const floor = this.floorHeight();
    if (floor === undefined) return [];
    const dips: { start: number; end: number; deepest: number; frameCount: number }[] = [];
    heights.forEach((height, frameIndex) => {
      if (height >= floor - DEPTH * scanned.placement.size || isExplained(frameIndex)) return;
      const last = dips.at(-1);
      if (!last || frameIndex - last.end > scanned.framesIn(JOIN_SECONDS)) {
        dips.push({ start: frameIndex, end: frameIndex + 1, deepest: frameIndex, frameCount: 1 });
        return;
      }
      last.end = frameIndex + 1;
      last.frameCount++;
      if (height < heights[last.deepest]) last.deepest = frameIndex;
    });
    const marked = dips.filter(
      ({ frameCount, deepest }) =>
        frameCount >= scanned.framesIn(MIN_SECONDS) ||
        floor - heights[deepest] > BRIEF_DEPTH * scanned.placement.size,
    );
    return marked.map((dip) => {
      const { jointIndex } = scanned.points[this.lowest[dip.deepest]];
      const depth = centimetresText(scanned.placement, floor - heights[dip.deepest]);
      const message = t`${scanned.nameOf(jointIndex)} goes ${depth} below the floor in ${framesText(scanned.clip, dip)}.`;
      return finding('foot-below-floor', dip, message, jointIndex);
    });
  }

  /** Undefined on stairs, in the air, for a figure that hangs from a fixed root, and where summed root steps drift. */
  private floorHeight(): number | undefined {
    const { heights } = this;
    const { clip, placement } = this.scanned;
    const isPlaced = clip.skeleton.joints.some(({ channels }) => channels.some(isTranslation));
    if (!isPlaced || clip.hasRootSteps) return undefined;
    const isStoodOn = (level: number, share: number): boolean =>
      heights.reduce(
        (count, height) => count + Number(Math.abs(height - level) < NEAR * placement.size),
        0,
      ) >=
      share * heights.length;
    // The placement's floor gives way to a long dip, so that the viewer keeps the feet in sight.
    const given = [placement.floor, 0].find((level) => isStoodOn(level, STANDING_SHARE));
    if (given !== undefined) return given;
    const middle = median(heights);
    return isStoodOn(middle, MEDIAN_STANDING_SHARE) ? middle : undefined;
  }
}
