import { t } from '@vscode/l10n';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { placeClip } from '../analysis/placement/placeClip';
import { ScannedClip } from '../analysis/quality/scannedClip';
import { centreOf, median, quantile } from '../model/arithmetic';
import type { Clip, SkeletonClip } from '../model/clip';
import { plateAxes } from '../model/forcePlate';
import type { MarkerTrial } from '../model/markerTrial';
import type { Placement } from '../model/placement';
import { Refusal } from '../model/refusal';
import type { Vec3 } from '../model/skeleton';
import { directionOf } from '../model/upAxis';
import { ANY_CLIP, defineOperation, type OperationContext } from './operation';
import { NO_PARAMS } from './parameters';
import { locatorsOf, shiftTrial } from './points/moveTrial';
import { requireFrames } from './requirements';
import { findFigureRoots, shiftClip } from './skeleton/figureRoots';

/** In figure sizes a second: the most that a point moves while it bears weight. */
const RESTING_SPEED = 0.3;
/** Speeds are taken over this long, which evens out noise, but over no more frames than a `ScannedClip` holds. */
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

/** `positionsAt` gives NaN for a point in a gap. A frame without any point is left out. */
function lowPoints(
  frameCount: number,
  positionsAt: (frameIndex: number) => readonly ReadonlyVec3[],
  up: ReadonlyVec3,
  { size, frameRate }: Placement,
): LowPoint[] {
  const reach = Math.min(MAX_SPEED_FRAMES, Math.round(SPEED_SECONDS * frameRate.value) || 1);
  const restingWay = (RESTING_SPEED * size * reach) / frameRate.value;
  const lows: LowPoint[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    const positions = positionsAt(frame);
    const heights = positions.map((point) => vec3.dot(point, up));
    const lowest = heights.reduce((best, height, i) => (height < (heights[best] ?? Infinity) ? i : best), -1);
    if (lowest < 0) continue;
    const other = positionsAt(Math.min(frameCount - 1, frame < reach ? frame + reach : frame - reach));
    lows.push({
      height: heights[lowest],
      isResting: vec3.distance(positions[lowest], other[lowest]) <= restingWay,
      isUpright: heights.some((height) => height - heights[lowest] > UPRIGHT * size),
    });
  }
  return lows;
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
function floorLevel(lows: readonly LowPoint[], { size, frameRate }: Placement): number {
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

function dipNotes(lows: readonly LowPoint[], level: number, size: number): string[] {
  const dips = lows.filter(({ height }) => height < level - DIP * size).length;
  if (dips === 1) return [t`1 frame is far below the rest, and left under the floor.`];
  return dips > 1 ? [t`${dips} frames are far below the rest, and left under the floor.`] : [];
}

/** What finding and moving the floor needs of either kind of clip. */
interface FloorEstimate {
  readonly placement: Placement;
  readonly up: Vec3;
  readonly lows: readonly LowPoint[];
  readonly level: number;
  readonly shifted: (shift: ReadonlyVec3) => Clip;
}

function skeletonFloor(clip: SkeletonClip, context: OperationContext): FloorEstimate {
  if (clip.hasRootSteps)
    throw new Refusal(
      'operation',
      t`This file stores its root as steps from an unknown start, so it has no floor.`,
    );
  const figureRoots = findFigureRoots(clip, context.up());
  const { placement, up } = figureRoots;
  const scanned = new ScannedClip(clip, placement);
  const lows = lowPoints(clip.frameCount, (frame) => scanned.positionsAt(frame), up, placement);
  const shifted = (shift: ReadonlyVec3): Clip => shiftClip(clip, figureRoots, shift);
  return { placement, up, lows, level: floorLevel(lows, placement), shifted };
}

/** Markers sit above the soles, so a force plate that the figure stands on shows the floor better than they do. */
function trialFloor(trial: MarkerTrial, context: OperationContext): FloorEstimate {
  const placement = placeClip(trial, { up: context.up() });
  const up = directionOf(placement.up.value);
  const { positionsAt } = locatorsOf(trial);
  const isOnPlate = trial.forcePlates.some(
    (plate) => plateAxes(plate) && vec3.dot(centreOf(plate.corners), up) === placement.floor,
  );
  const lows = isOnPlate ? [] : lowPoints(trial.frameCount, positionsAt, up, placement);
  const level = isOnPlate ? placement.floor : floorLevel(lows, placement);
  return { placement, up, lows, level, shifted: (shift) => shiftTrial(trial, shift) };
}

export const floor = defineOperation({
  id: 'floor',
  command: 'mocap.putOnFloor',
  title: () => t`Put on the Floor`,
  description: () => t`Bring the planted feet to height zero`,
  reference:
    'Raises or lowers the clip until the level that it mostly stands on is at zero; on stairs, their foot. ' +
    "Dips, jumps, lying and inserted poses don't count. In a trial with force plates, their surface is the floor.",
  accepts: ANY_CLIP,
  params: NO_PARAMS,
  flags: [
    {
      usage: '--floor',
      help: 'put the planted feet at height zero',
      showsIn: ['positions'],
      uses: ['frameRate', 'unit', 'up'],
    },
  ],
  apply(clip, _, context) {
    requireFrames(clip);
    const { placement, up, lows, level, shifted } =
      clip.kind === 'markers' ? trialFloor(clip, context) : skeletonFloor(clip, context);
    if (Math.abs(level) < ON_FLOOR * placement.size)
      return { clip, notes: [t`The figure is already on the floor.`] };
    return { clip: shifted(vec3.scale([0, 0, 0], up, -level)), notes: dipNotes(lows, level, placement.size) };
  },
});
