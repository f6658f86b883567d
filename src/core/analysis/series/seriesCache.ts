import type { Clip } from '../../model/clip';
import { SharedSteps } from '../../model/sharedSteps';
import type { Steps } from '../../model/slices';
import { computeSeries, type SeriesScale } from './computeSeries';
import { type Series, type SeriesSource, sourceKey } from './series';

const MAX_SERIES = 64;
/** 32 MB. The newest series stays whatever its size. */
const MAX_VALUES = 8_000_000;

/** Per clip, the least recently wanted first. An edit makes a new clip, so nothing goes stale. */
const caches = new WeakMap<Clip, Map<string, SharedSteps<Series>>>();

const sizeOf = ({ known }: SharedSteps<Series>): number =>
  known?.curves.reduce((sum, { values }) => sum + values.length, 0) ?? 0;

export function* cachedSeries(clip: Clip, scale: SeriesScale, source: SeriesSource): Steps<Series> {
  const cache = caches.get(clip) ?? new Map<string, SharedSteps<Series>>();
  caches.set(clip, cache);
  const key = JSON.stringify([sourceKey(source), scale.frameRate, scale.unit]);
  const work = cache.get(key) ?? new SharedSteps(() => computeSeries(clip, scale, source));
  cache.set(key, work);
  const series = yield* work.result();
  cache.delete(key);
  let size = [...cache.values()].reduce((sum, other) => sum + sizeOf(other), sizeOf(work));
  for (const [oldKey, old] of cache) {
    if (size <= MAX_VALUES && cache.size < MAX_SERIES) break;
    cache.delete(oldKey);
    size -= sizeOf(old);
  }
  cache.set(key, work);
  return series;
}
