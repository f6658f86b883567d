import { type SeriesSource, sourceKey } from '../../../src/core/analysis/series/series';
import type { SeriesSpan } from '../../../src/core/queries/seriesQueries';
import { answers } from '../../state/host';
import { playback } from '../../state/playback';
import { state } from '../../state/viewerState';
import { type ChartCurve, valueIndexAt } from './chartCurve';

/** The legend's exact values come in blocks of this many frames. */
const BLOCK_FRAMES = 512;

export interface Plotted {
  readonly source: SeriesSource;
  readonly span: SeriesSpan;
}

export interface StackedChart {
  readonly key: string;
  readonly unit: string;
  readonly curves: ChartCurve[];
}

/** Reads a series' values at any frame, asking for the block after it too while playing. */
function frameReader(source: SeriesSource) {
  let blockStart = -1;
  let block: Float32Array[] | undefined;
  const blockAt = (start: number): Float32Array[] | undefined =>
    answers.get('seriesAtFrames', { source, start, end: start + BLOCK_FRAMES });
  return (curveIndex: number, frameIndex: number): number | undefined => {
    const start = frameIndex - (frameIndex % BLOCK_FRAMES);
    if (start !== blockStart || !block) {
      blockStart = start;
      block = blockAt(start);
      if (state.playing) blockAt(start + BLOCK_FRAMES);
    }
    return block?.[curveIndex]?.[frameIndex - start];
  };
}

/** A chart for each unit. Residuals and distances stand apart, as positions would flatten them. */
export function stackCharts(plotted: readonly Plotted[]): StackedChart[] {
  const charts = new Map<string, StackedChart>();
  for (const { source, span } of plotted) {
    const { title, start, framesPerValue, isThinned } = span;
    const read = frameReader(source);
    const apart = source.quantity === 'residual' || source.quantity === 'distance' ? source.quantity : '';
    span.curves.forEach(({ name, unit, axis, values, channelIndex }, curveIndex) => {
      const key = `${apart} ${unit}`;
      const chart = charts.get(key) ?? { key, unit, curves: [] };
      charts.set(key, chart);
      const line = { title, name, axis, values, start, framesPerValue };
      chart.curves.push({
        ...line,
        valueAt: (frameIndex) =>
          (isThinned ? undefined : values[valueIndexAt(line, frameIndex)]) ?? read(curveIndex, frameIndex),
        pick:
          channelIndex === undefined
            ? undefined
            : (frameIndex) => playback.seek(frameIndex, { jointIndex: source.indices[0], channelIndex }),
      });
    });
  }
  return [...charts.values()];
}

export function isSameStack(a: readonly Plotted[], b: readonly Plotted[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ source, span }, i) => span === b[i].span && sourceKey(source) === sourceKey(b[i].source))
  );
}
