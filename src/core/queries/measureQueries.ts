import { MEASURE_NAMES, type MeasureName, type MeasureValues } from '../analysis/measures/definitions';
import { measureMotion } from '../analysis/measures/measureMotion';
import { byRow } from '../model/evenSteps';
import { type FrameSpan, runsOf } from '../model/frames';
import type { QueryContext } from './queryContext';

export interface MeasureMarks {
  readonly measures: MeasureValues;
  /** For each measure, the frames that add most to it. */
  readonly lanes: readonly { readonly name: MeasureName; readonly spans: readonly FrameSpan[] }[];
}

/** Metres of penetration or floating, and multiples of the clip's mean jerk, above which a frame is marked. */
const MARKED_METRES = 0.005;
const MARKED_JERK = 3;
/** Spans closer together than one of this many columns are drawn as one. */
const COLUMNS = 1000;

function spansAbove(values: Float32Array, limit: number): FrameSpan[] {
  const flags = Uint8Array.from(values, (value) => Number(value > limit));
  const spans: { start: number; end: number }[] = [];
  for (const [start, end] of runsOf(flags, 1)) {
    const last = spans.at(-1);
    if (last && start - last.end < values.length / COLUMNS) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

export const MEASURE_QUERIES = {
  measureMarks({ clip, placement }: QueryContext): MeasureMarks {
    const { measures, frames, rows } = measureMotion(clip, placement);
    const limits = {
      skatingRatio: 0,
      jerk: MARKED_JERK * (measures.jerk ?? 0),
      penetration: MARKED_METRES,
      floating: MARKED_METRES,
    };
    const lanes = MEASURE_NAMES.map((name) => ({
      name,
      spans:
        measures[name] === null
          ? []
          : spansAbove(rows ? byRow(frames[name], rows) : frames[name], limits[name]),
    }));
    return { measures, lanes };
  },
};
