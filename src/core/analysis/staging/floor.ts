import type { LengthUnit, UpAxis } from '../../model/clip';
import type { ForcePlate } from '../../model/markerTrial';
import { centreOf, extentsOf, lowestOf, quantile } from './cloud';
import type { Figure } from './figure';

/** How far above a floor the lowest marker can be: on a foot, and on someone whose feet have none. */
const FOOT_MARKER_METRES = 0.2;
const BODY_MARKER_METRES = 1.5;
/** As shares of the figure's size: how far joints sink into a floor, and hover over it, unnoticed. */
const SINK = 0.02;
const HOVER = 0.03;

/** The plates' surface or zero, if the figure stands there; else the level that its lowest point keeps to. */
export function guessFloor(
  figure: Figure,
  up: UpAxis,
  unit: LengthUnit,
  plates: readonly ForcePlate[] = [],
): number {
  const { clouds, size, kind, parts } = figure;
  if (clouds.length === 0) return 0;
  const heights = clouds.map((cloud) => lowestOf(cloud, up));
  const lowest = quantile(heights, 0.15);
  const footless =
    parts.some(Boolean) && !parts.some((part, i) => (part === 'ankle' || part === 'toe') && clouds[0][i]);
  const hover =
    kind === 'skeleton' ? HOVER * size : (footless ? BODY_MARKER_METRES : FOOT_MARKER_METRES) / unit.metres;
  const surfaces = plates
    .filter(({ corners }) => Math.max(...extentsOf(corners)) > 0)
    .map(({ corners }) => centreOf(corners)[up.axis] * up.sign)
    .sort((a, b) => a - b);
  const level = [...surfaces, 0].find(
    (height) => lowest - height >= -SINK * size && lowest - height <= hover,
  );
  // Adding zero turns −0 into 0.
  return (level ?? lowest) + 0;
}
