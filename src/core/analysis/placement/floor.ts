import { centreOf, median, quantile } from '../../model/arithmetic';
import type { LengthUnit, UpAxis } from '../../model/clipBase';
import type { ForcePlate } from '../../model/forcePlate';
import { bottomOf, extentsOf } from './cloud';
import type { MeasuredFigure } from './figure';

/** How far above a floor the lowest marker can be: on a foot, and on someone whose feet have none. */
const FOOT_MARKER_METRES = 0.2;
const BODY_MARKER_METRES = 1.5;
/** As shares of the figure's size: how far joints sink into a floor, and hover over it, unnoticed. */
const SINK = 0.02;
const HOVER = 0.03;
/** As a share of the figure's size: how much the height of planted feet varies within a capture. */
const STEP = 0.15;
/** A figure that starts on a floor and goes down by more than this share of its size has left that floor. */
const DESCENT = 0.5;

/** The plates' surface or zero, if the figure stands there; else the level that its lowest point keeps to. */
export function guessFloor(
  figure: MeasuredFigure,
  up: UpAxis,
  unit: LengthUnit,
  plates: readonly ForcePlate[] = [],
): number {
  const { clouds, boxes, size, kind, parts } = figure;
  if (clouds.length === 0) return 0;
  const heights = boxes.map((box) => bottomOf(box, up));
  const usual = quantile(heights, 0.15);
  // The opening frame's feet stay above the floor, unless it is a pose inserted at quite another height.
  const lowest = usual - heights[0] < STEP * size ? Math.min(usual, heights[0]) : usual;
  const footless =
    parts.some(Boolean) && !parts.some((part, i) => (part === 'ankle' || part === 'toe') && clouds[0][i]);
  const hover =
    kind === 'skeleton' ? HOVER * size : (footless ? BODY_MARKER_METRES : FOOT_MARKER_METRES) / unit.metres;
  const surfaces = plates
    .filter(({ corners }) => Math.max(...extentsOf(corners)) > 0)
    .map(({ corners }) => centreOf(corners)[up.axis] * up.sign)
    .sort((a, b) => a - b);
  // Computed points, such as the ends of segment axes, reach below a plate that the figure stands on.
  const sink = surfaces.length > 0 ? FOOT_MARKER_METRES / unit.metres : SINK * size;
  const levelUnder = (height: number): number | undefined =>
    [...surfaces, 0].find((level) => height - level >= -sink && height - level <= hover);
  // Two samples, because the first frame alone can be an inserted pose.
  const start = Math.min(...heights.slice(0, 2));
  const descends = start - lowest > DESCENT * size;
  // Planted feet show the floor of a skeleton that sinks through it for a while.
  const planted = kind === 'skeleton' ? levelUnder(median(heights)) : undefined;
  // Adding zero turns −0 into 0.
  return (levelUnder(lowest) ?? (descends ? levelUnder(start) : planted) ?? lowest) + 0;
}
