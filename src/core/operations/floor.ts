import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { Take } from '../analysis/quality/take';
import { median, quantile } from '../model/arithmetic';
import type { Overrides, SkeletonClip } from '../model/clip';
import { Refusal } from '../model/refusal';
import { findFigureRoots, type FigureRoots, shiftClip } from './figureRoots';
import { type Repaired } from './repair';
import { requireFrames } from './requirements';

/** In figure sizes a second: the most that a point moves while it bears weight. */
const RESTING_SPEED = 0.3;
/** Speeds are taken over this long, which evens out noise, but over no more frames than a `Take` holds. */
const SPEED_SECONDS = 1 / 30;
const MAX_SPEED_FRAMES = 8;
/** With a smaller share of its frames at rest, as in a run on the spot, a clip's floor is this quantile of all. */
const LOW_SHARE = 0.15;
/** A level counts once the figure has rested on it for this long. */
const STAND_SECONDS = 0.25;
/** As shares of the figure's size: the height of someone upright, the least rise of a stair, and a marked dip. */
const UPRIGHT = 0.6;
const STAIR = 0.08;
const DIP = 0.05;
/** In figure sizes a second. Nothing falls this fast, so it marks a cut, as to an inserted pose. */
const CUT_SPEED = 6;
/** As a share of the figure's size: nearer to the floor than a file's digits can say. */
const ON_FLOOR = 1e-5;

/** The body's lowest joint or tip in one frame. */
interface LowPoint {
  readonly height: number;
  readonly isResting: boolean;
  readonly isUpright: boolean;
}

function lowPoints(clip: SkeletonClip, { placement, up }: FigureRoots): LowPoint[] {
  const take = new Take(clip, placement);
  const reach = Math.min(MAX_SPEED_FRAMES, take.framesIn(SPEED_SECONDS) || 1);
  const restingWay = (RESTING_SPEED * placement.size * reach) / placement.frameRate.value;
  return Array.from({ length: clip.frameCount }, (_, frame) => {
    const positions = take.positionsAt(frame);
    const heights = positions.map((point) => vec3.dot(point, up));
    const lowest = heights.reduce((best, height, i) => (height < heights[best] ? i : best), 0);
    const other = take.positionsAt(
      Math.min(clip.frameCount - 1, frame < reach ? frame + reach : frame - reach),
    );
    return {
      height: heights[lowest],
      isResting: vec3.distance(positions[lowest], other[lowest]) <= restingWay,
      isUpright: heights.some((height) => height - heights[lowest] > UPRIGHT * placement.size),
    };
  });
}

/** The longest stretch in which the height never changes by more than `step` from one frame to the next. */
function longestUncut(lows: readonly LowPoint[], step: number): LowPoint[] {
  let longest = { start: 0, end: 0 };
  for (let start = 0, end = 1; end <= lows.length; end++) {
    if (end - start > longest.end - longest.start) longest = { start, end };
    if (end < lows.length && Math.abs(lows[end].height - lows[end - 1].height) > step) start = end;
  }
  return lows.slice(longest.start, longest.end);
}

/** The level that the figure mostly stands on, or the foot of the stairs where it starts or ends there. */
function floorLevel(lows: readonly LowPoint[], { placement: { size, frameRate } }: FigureRoots): number {
  const heightsOf = (some: readonly LowPoint[]): number[] => some.map(({ height }) => height);
  const standFrames = Math.ceil(STAND_SECONDS * frameRate.value);
  const resting = lows.filter(({ isResting }) => isResting);
  if (resting.length < LOW_SHARE * lows.length) return quantile(heightsOf(lows), LOW_SHARE);
  // The joints of someone who lies are inside the body, above the floor that the feet show.
  const stands = resting.filter(({ isUpright }) => isUpright).length >= standFrames;
  const bears = ({ isResting, isUpright }: LowPoint): boolean => isResting && (isUpright || !stands);
  const usual = median(heightsOf(lows.filter(bears)));

  const cut = size * Math.max(2 * STAIR, CUT_SPEED / frameRate.value);
  const joined = heightsOf(longestUncut(lows, cut).filter(bears));
  if (joined.length < 2 * standFrames) return usual;
  const foot = Math.min(median(joined.slice(0, standFrames)), median(joined.slice(-standFrames)));
  return usual - foot > STAIR * size ? foot : usual;
}

/** Raises or lowers the whole clip until its planted feet are at zero. */
export function putOnFloor(clip: SkeletonClip, overrides: Overrides = {}): Repaired {
  requireFrames(clip);
  if (clip.hasRootSteps)
    throw new Refusal(
      'operation',
      t`This file stores its root as steps from an unknown start, so it has no floor.`,
    );
  const figureRoots = findFigureRoots(clip, overrides);
  const { size } = figureRoots.placement;
  const lows = lowPoints(clip, figureRoots);
  const level = floorLevel(lows, figureRoots);
  if (Math.abs(level) < ON_FLOOR * size) return { clip, notes: [t`The figure is already on the floor.`] };
  const dips = lows.filter(({ height }) => height < level - DIP * size).length;
  const note =
    dips === 1
      ? t`1 frame is far below the rest, and left under the floor.`
      : t`${dips} frames are far below the rest, and left under the floor.`;
  return {
    clip: shiftClip(clip, figureRoots, vec3.scale([0, 0, 0], figureRoots.up, -level)),
    notes: dips > 0 ? [note] : [],
  };
}
