import { type MeasureOptions, type MotionMeasures, THRESHOLDS } from '../core/analysis/measures/definitions';
import { measureMotion } from '../core/analysis/measures/measureMotion';
import { toDigits } from '../core/model/arithmetic';
import type { Clip } from '../core/model/clip';
import { factsRecord } from './info';

export interface MeasuredClip {
  readonly file: string;
  readonly item: number;
  readonly itemName: string | null;
  readonly frameCount: number;
  readonly measures: MotionMeasures;
}

export const DIGITS = 6;
export const rounded = (value: number | null): number | null => value && toDigits(value, DIGITS);

export function measureClip(file: string, clip: Clip, options: MeasureOptions): MeasuredClip {
  const { item, frameCount } = clip;
  const { measures } = measureMotion(clip, undefined, options);
  return { file, item: item?.index ?? 0, itemName: item?.name ?? null, frameCount, measures };
}

/** As `measure --json` prints it. */
export function measureRecord({
  file,
  item,
  itemName,
  frameCount,
  measures,
}: MeasuredClip): Record<string, unknown> {
  return {
    file,
    item,
    itemName,
    frameCount,
    skatingRatio: rounded(measures.skatingRatio),
    jerk: rounded(measures.jerk),
    penetration: rounded(measures.penetration),
    floating: rounded(measures.floating),
    reasons: measures.reasons,
    assumed: measures.assumed,
    contactFloor: rounded(measures.contactFloor),
    ...factsRecord(measures),
    thresholds: THRESHOLDS,
  };
}
