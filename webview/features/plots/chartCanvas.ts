import 'uplot/dist/uPlot.min.css';
import uPlot from 'uplot';
import { clamp, toDigits } from '../../../src/core/model/arithmetic';
import type { FrameSpan } from '../../../src/core/model/frames';
import type { WireClip } from '../../../src/protocol';
import { eventsOf, secondsAt } from '../../figure/clipFacts';
import { type Palette, readPalette } from '../../scene/palette';
import { eventSide } from '../../shell/timelineMarks';
import { type ChartCurve, type CurveLook, valueIndexAt } from './chartCurve';

/** The same in every chart, so that their time axes line up. timeChart.css repeats them. */
const VALUE_AXIS_PIXELS = 56;
const RIGHT_PIXELS = 14;
const TIME_AXIS_PIXELS = 22;
const PICK_PIXELS = 6;
/** With this many pixels to a sample, each gets a dot. */
const DOTTED_PIXELS = 10;
const MARK_PIXELS = 4.5;

export interface Picture {
  readonly clip: WireClip;
  readonly curves: readonly ChartCurve[];
  readonly looks: readonly CurveLook[];
  readonly showsTime: boolean;
}

function tickText(value: number): string {
  const size = Math.abs(value);
  const rounded = toDigits(value, 8);
  return size >= 1e6 || (size > 0 && size < 1e-4) ? rounded.toExponential() : String(rounded);
}

/** Curves of different rates share one list of times: undefined is no sample there, and null is a gap. */
function alignedData({ clip, curves }: Picture): uPlot.AlignedData {
  const tables = curves.map(({ values, start, framesPerValue }): uPlot.AlignedData => [
    Array.from(values, (_, i) => secondsAt(clip, start + i * framesPerValue)),
    Array.from(values, (value) => (Number.isFinite(value) ? value : null)),
  ]);
  return tables.length > 0 ? uPlot.join(tables) : [[]];
}

/** A sample between two gaps has no line to lie on. */
function lonelySamples(plot: uPlot, seriesIndex: number, showsAll: boolean): number[] | null {
  if (showsAll) return null;
  const values = plot.data[seriesIndex];
  const isGap = (i: number): boolean => i < 0 || i >= values.length || values[i] === null;
  const lonely = [...values.keys()].filter(
    (i) => typeof values[i] === 'number' && isGap(i - 1) && isGap(i + 1),
  );
  return lonely.length > 0 ? lonely : null;
}

function drawEvents(plot: uPlot, clip: WireClip, { css }: Palette): void {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.globalAlpha = 0.55;
  for (const event of eventsOf(clip)) {
    const x = Math.round(plot.valToPos(secondsAt(clip, event.frameIndex), 'x', true));
    ctx.fillStyle = css[eventSide(event)];
    if (x >= bbox.left && x <= bbox.left + bbox.width) ctx.fillRect(x, bbox.top, uPlot.pxRatio, bbox.height);
  }
  ctx.restore();
}

/** Filled where they point down, hollow where up. Crowded marks are left out, as they would hide the curve. */
function drawMarks(plot: uPlot, { clip, curves, looks }: Picture, { css }: Palette): void {
  const { ctx, bbox } = plot;
  const size = MARK_PIXELS * uPlot.pxRatio;
  const xOf = (frameIndex: number): number => plot.valToPos(secondsAt(clip, frameIndex), 'x', true);
  ctx.save();
  ctx.setLineDash([]);
  ctx.lineWidth = uPlot.pxRatio;
  curves.forEach((curve, index) => {
    const inView = (curve.marks ?? []).filter(
      ({ frameIndex }) => xOf(frameIndex) >= bbox.left && xOf(frameIndex) <= bbox.left + bbox.width,
    );
    if (inView.length * size > bbox.width) return;
    ctx.strokeStyle = css[looks[index].color];
    for (const { frameIndex, points } of inView) {
      const value = curve.values[valueIndexAt(curve, frameIndex)];
      const x = xOf(frameIndex);
      const y = Number.isFinite(value) ? plot.valToPos(value, 'y', true) : bbox.top + bbox.height;
      const rise = points === 'down' ? -size : size;
      ctx.beginPath();
      ctx.moveTo(x, y - rise);
      ctx.lineTo(x - size, y + rise);
      ctx.lineTo(x + size, y + rise);
      ctx.closePath();
      ctx.fillStyle = points === 'down' ? ctx.strokeStyle : css.background;
      ctx.fill();
      ctx.stroke();
    }
  });
  ctx.restore();
}

/** The part of a chart that holds still while the playhead moves: axes, events and curves. */
export class ChartCanvas {
  private readonly plot: uPlot;
  private readonly resizes: ResizeObserver;

  constructor(
    host: HTMLElement,
    private readonly picture: Picture,
    private span: FrameSpan,
  ) {
    const { clip, looks, showsTime } = picture;
    const palette = readPalette();
    const ink = (percent: number): string =>
      `color-mix(in srgb, ${palette.css.foreground} ${percent}%, transparent)`;
    const axis: uPlot.Axis = {
      font: palette.font,
      stroke: ink(palette.highContrast ? 100 : 75),
      grid: { stroke: ink(palette.highContrast ? 30 : 10), width: 1 },
      ticks: { show: false },
    };
    const options: uPlot.Options = {
      width: host.clientWidth,
      height: host.clientHeight,
      padding: [6, RIGHT_PIXELS, showsTime ? 0 : 6, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [secondsAt(clip, this.span.start), secondsAt(clip, this.span.end)] },
        y: { range: { min: { pad: 0.05 }, max: { pad: 0.05 } } },
      },
      axes: [
        {
          ...axis,
          size: showsTime ? TIME_AXIS_PIXELS : 0,
          space: 70,
          values: (_, ticks) => ticks.map((tick) => (showsTime ? `${tickText(tick)} s` : '')),
        },
        {
          ...axis,
          size: VALUE_AXIS_PIXELS,
          space: (_plot, _axis, _min, _max, pixels) => clamp(pixels / 6, 11, 40),
          values: (_, ticks) => ticks.map(tickText),
        },
      ],
      series: [
        {},
        ...looks.map(({ color, dash }): uPlot.Series => ({
          stroke: palette.css[color],
          width: 1.25,
          dash: dash.map((length) => length * uPlot.pxRatio),
          pxAlign: false,
          points: { size: 4, space: DOTTED_PIXELS, fill: palette.css[color], filter: lonelySamples },
        })),
      ],
      hooks: {
        drawAxes: [(plot) => drawEvents(plot, clip, palette)],
        draw: [(plot) => drawMarks(plot, picture, palette)],
      },
    };
    this.plot = new uPlot(options, alignedData(picture), host);
    this.resizes = new ResizeObserver(() =>
      this.plot.setSize({ width: host.clientWidth, height: host.clientHeight }),
    );
    this.resizes.observe(host);
  }

  showSpan(span: FrameSpan): void {
    if (span.start === this.span.start && span.end === this.span.end) return;
    this.span = span;
    const { clip } = this.picture;
    this.plot.setScale('x', { min: secondsAt(clip, span.start), max: secondsAt(clip, span.end) });
  }

  /** The curve that passes nearest to a point, if one is near. `y` counts from the top of the plotted area. */
  curveNear(frameIndex: number, y: number): ChartCurve | undefined {
    const reach = (this.span.end - this.span.start) / this.plot.over.clientWidth;
    let nearest: ChartCurve | undefined;
    let least = PICK_PIXELS;
    for (const curve of this.picture.curves) {
      const heights: number[] = [];
      const last = Math.ceil((frameIndex + reach - curve.start) / curve.framesPerValue);
      for (let i = Math.min(valueIndexAt(curve, frameIndex - reach), last - 1); i <= last; i++) {
        if (Number.isFinite(curve.values[i])) heights.push(this.plot.valToPos(curve.values[i], 'y'));
      }
      const distance = Math.max(Math.min(...heights) - y, y - Math.max(...heights), 0);
      if (distance < least) [nearest, least] = [curve, distance];
    }
    return nearest;
  }

  destroy(): void {
    this.resizes.disconnect();
    this.plot.destroy();
  }
}
