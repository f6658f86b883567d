import { expect, it } from 'vitest';
import { FrameCache } from '../../../webview/figure/frameCache';

/** A frame is one value: its own index. A chunk is then 1,024 frames. */
const frames = (start, count) => ({
  start,
  count,
  values: Float32Array.from({ length: count }, (_, i) => start + i),
});

function cacheOf(frameCount, maxChunks?) {
  const requests = [];
  const cache = new FrameCache(frameCount, 1, (...span) => requests.push(span), maxChunks);
  const values = new Float64Array(1);
  return {
    cache,
    requests,
    at: (index) => (cache.read(index, values, new Uint8Array(1)) ? values[0] : undefined),
  };
}

it('keeps frames that straddle chunks, and no others', () => {
  const { cache, at } = cacheOf(5000);
  cache.add(frames(1020, 10));
  expect([1019, 1020, 1024, 1029, 1030].map(at)).toEqual([undefined, 1020, 1024, 1029, undefined]);
});

it('asks once for the playhead, then wraps round when looping', () => {
  const { cache, requests } = cacheOf(5000);
  cache.fetchAround(4999, 10, true);
  cache.fetchAround(4999, 10, true);
  expect(requests).toEqual([
    [4096, 904],
    [0, 1024],
  ]);
});

it('drops the chunk that was wanted longest ago', () => {
  const { cache, at } = cacheOf(50_000, 2);
  for (const start of [0, 10_240, 20_480]) {
    cache.add(frames(start, 1024));
    cache.fetchAround(start, 0, false);
  }
  expect([0, 10_240, 20_480].map(at)).toEqual([undefined, 10_240, 20_480]);
});

it('fetches only the edited frames of a new revision', () => {
  const before = cacheOf(100);
  before.cache.add(frames(0, 100));
  const { cache, requests, at } = cacheOf(100);
  cache.inherit(before.cache, { start: 40, end: 42 });
  cache.fetchAround(0, 10, false);
  expect([39, 40, 41, 42].map(at)).toEqual([39, undefined, undefined, 42]);
  expect(requests).toEqual([[40, 2]]);
});
