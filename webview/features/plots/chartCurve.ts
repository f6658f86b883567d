import { t } from '@vscode/l10n';
import { AXIS_ROLES } from '../../scene/palette';

/** One line of a `mocap-time-chart`. Value `i` is drawn at frame index `start + i × framesPerValue`. */
export interface ChartCurve {
  /** Curves in a row with the same title share it in the legend. */
  readonly title: string;
  readonly name?: string;
  /** 0 to 2 takes the colour of X, Y or Z, while no other curve of the chart has the same. */
  readonly axis?: number;
  /** Takes the colour of that side of the body. */
  readonly side?: 'left' | 'right';
  /** Moments that are marked on it, by a triangle that points down or up. */
  readonly marks?: readonly { readonly frameIndex: number; readonly points: 'down' | 'up' }[];
  /** NaN in gaps. */
  readonly values: ArrayLike<number>;
  readonly start: number;
  readonly framesPerValue: number;
  /** The legend's value, where `values` are not the samples themselves. Nothing while it is on its way. */
  readonly valueAt?: (frameIndex: number) => number | undefined;
  /** Takes the place of seeking, for a click on the line. */
  readonly pick?: (frameIndex: number) => void;
}

/** Colours of the palette, in an order that keeps neighbours apart for colour-blind eyes. */
const COLORS = ['z', 'right', 'held', 'y', 'x', 'foreground'] as const;
const DASHES = [[], [6, 3], [2, 3]];

export interface CurveLook {
  readonly color: (typeof COLORS)[number] | 'left';
  readonly dash: number[];
}

export function looksOf(curves: readonly ChartCurve[]): CurveLook[] {
  const axes = curves.map(({ axis }) => axis);
  const byAxis = !axes.includes(undefined) && new Set(axes).size === axes.length;
  return curves.map(({ axis = 0, side }, index) => ({
    color: side ?? (byAxis ? AXIS_ROLES[axis] : COLORS[index % COLORS.length]),
    dash: DASHES[Math.floor(index / COLORS.length) % DASHES.length],
  }));
}

/** The index into a curve's values that is drawn nearest to a frame index. */
export function valueIndexAt({ start, framesPerValue }: ChartCurve, frameIndex: number): number {
  return Math.round((frameIndex - start) / framesPerValue);
}

export function formatValue(value: number | undefined): string {
  if (value === undefined) return '…';
  if (!Number.isFinite(value)) return t`gap`;
  const size = Math.abs(value);
  if (size === 0) return '0';
  if (size < 1e-3 || size >= 1e7) return value.toExponential(2);
  return value.toFixed(size >= 1e4 ? 0 : size >= 100 ? 1 : size >= 1 ? 2 : 4);
}
