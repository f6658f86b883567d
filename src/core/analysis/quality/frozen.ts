import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import type { Clip } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { Placement } from '../../model/placement';
import { finding, framesText, type QualityFinding } from './finding';
import type { FileFaults, ScannedClip } from './scannedClip';

/** Fewer repeats than these are a dropped frame, or motion at a lower rate than the file's. */
const MIN_REPEATS = 4;
const FIGURE_SECONDS = 0.15;
const LIMB_SECONDS = 0.5;
/** As a share of the figure's size: the least length of a limb. Fingers and toes often rest on a limit. */
const LIMB_LENGTH = 0.25;

const secondsText = ({ start, end }: FrameSpan, { frameRate }: Placement): string =>
  ((end - start) / frameRate.value).toFixed(2);

/** Whether the whole figure repeats itself in enough frames to count as frozen. */
export function isLongFreeze({ start, end }: FrameSpan, { frameRate }: Placement): boolean {
  return end - start >= Math.max(MIN_REPEATS, Math.round(FIGURE_SECONDS * frameRate.value));
}

export function figureFreeze(clip: Clip, placement: Placement, span: FrameSpan): QualityFinding {
  const message = t`The figure is frozen for ${secondsText(span, placement)} s: ${framesText(clip, span)} repeat the values of the frame before.`;
  return finding('frozen-motion', span, message);
}

/** Finds where the whole figure, or a limb with all below it, repeats its values exactly, as no live body does. */
export class FreezeDetector {
  /** Per joint, with a last entry for the figure: the first frame of the pose that it is in. */
  private readonly since: Int32Array;
  private readonly moves: Uint8Array;
  private readonly isLimb: boolean[];
  private readonly freezes: (FrameSpan & { readonly jointIndex?: number })[] = [];

  constructor(
    private readonly scanned: ScannedClip,
    private readonly faults: FileFaults,
  ) {
    const { joints } = scanned.clip.skeleton;
    this.since = new Int32Array(joints.length + 1);
    this.moves = new Uint8Array(joints.length + 1);
    const lengths = joints.map(({ tips }) => Math.max(0, ...tips.map((tip) => vec3.length(tip))));
    for (let index = joints.length - 1; index >= 0; index--) {
      const { parent, offset } = joints[index];
      if (parent >= 0) lengths[parent] = Math.max(lengths[parent], lengths[index] + vec3.length(offset));
    }
    this.isLimb = joints.map(
      ({ channels }, index) => channels.length >= 3 && lengths[index] >= LIMB_LENGTH * scanned.placement.size,
    );
  }

  /** Takes every frame in order. */
  visit(frameIndex: number): void {
    if (frameIndex === 0) return;
    const { moves, since, scanned } = this;
    const { joints, columnCount } = scanned.clip.skeleton;
    const { values } = scanned.clip;
    const figure = joints.length;
    // Held values repeat too, so a flaw ends every stretch.
    moves.fill(this.faults.isSoundStep(frameIndex) ? 0 : 1);
    for (let index = figure - 1; index >= 0; index--) {
      const { firstColumn, channels, parent } = joints[index];
      const first = frameIndex * columnCount + firstColumn;
      for (let i = first; i < first + channels.length && !moves[index]; i++)
        if (values[i] !== values[i - columnCount]) moves[index] = 1;
      if (moves[index]) moves[parent < 0 ? figure : parent] = 1;
    }
    for (let index = 0; index <= figure; index++) {
      if (!moves[index]) continue;
      this.close(index, frameIndex);
      since[index] = frameIndex;
    }
  }

  /** The figure's freezes, and those of limbs that overlap no other. */
  finish(): QualityFinding[] {
    const { scanned, since } = this;
    const { clip, placement } = scanned;
    // A clip that never moves is a pose.
    if (since[since.length - 1] > 0) this.close(since.length - 1, clip.frameCount);
    const claimed = new Uint8Array(clip.frameCount);
    return this.freezes
      .sort((a, b) => (a.jointIndex ?? -1) - (b.jointIndex ?? -1))
      .flatMap((freeze) => {
        const { start, end, jointIndex } = freeze;
        if (claimed.subarray(start, end).includes(1)) return [];
        claimed.fill(1, start, end);
        if (jointIndex === undefined) return [figureFreeze(clip, placement, freeze)];
        const message = t`${scanned.nameOf(jointIndex)} and all below it are frozen for ${secondsText(freeze, placement)} s: ${framesText(clip, freeze)} repeat the values of the frame before.`;
        return [finding('frozen-motion', freeze, message, jointIndex)];
      });
  }

  private close(index: number, end: number): void {
    const { scanned, since, faults } = this;
    const start = since[index] + 1;
    if (end - start < MIN_REPEATS) return;
    if (index === since.length - 1) {
      if (isLongFreeze({ start, end }, scanned.placement)) this.freezes.push({ start, end });
      return;
    }
    // A limb counts only between two of its own moves: many are not animated at all.
    const isBetweenMoves = start > 1 && faults.isSoundStep(start - 1) && faults.isSoundStep(end);
    if (this.isLimb[index] && isBetweenMoves && end - start >= scanned.framesIn(LIMB_SECONDS))
      this.freezes.push({ start, end, jointIndex: index });
  }
}
