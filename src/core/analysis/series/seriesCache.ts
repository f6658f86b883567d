import type { Clip } from '../../model/clip';
import { computeSeries, type SeriesScale } from './computeSeries';
import { type Series, type SeriesSource, sourceKey } from './series';

const MAX_SERIES = 64;
/** 32 MB. The newest series stays whatever its size. */
const MAX_VALUES = 8_000_000;

/** Per clip, the least recently wanted first. An edit makes a new clip, so nothing goes stale. */
const caches = new WeakMap<Clip, Map<string, Series>>();

const sizeOf = ({ curves }: Series): number => curves.reduce((sum, { values }) => sum + values.length, 0);

export function cachedSeries(clip: Clip, scale: SeriesScale, source: SeriesSource): Series {
  const cache = caches.get(clip) ?? new Map<string, Series>();
  caches.set(clip, cache);
  const key = JSON.stringify([sourceKey(source), scale.frameRate, scale.unit]);
  const series = cache.get(key) ?? computeSeries(clip, scale, source);
  cache.delete(key);
  let size = [...cache.values()].reduce((sum, other) => sum + sizeOf(other), sizeOf(series));
  for (const [oldKey, old] of cache) {
    if (size <= MAX_VALUES && cache.size < MAX_SERIES) break;
    cache.delete(oldKey);
    size -= sizeOf(old);
  }
  cache.set(key, series);
  return series;
}
