import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { GAIT_QUERIES } from '../../src/core/queries/gaitQueries';

const { trial: clip } = readC3d(readFileSync('samples/walk.c3d'));
const placement = placeClip(clip);
const ask = (name, request, overrides = {}) => GAIT_QUERIES[name]({ clip, placement, overrides }, request);

it("takes the user's feet just while both are set and in the clip", () => {
  const left = { side: 'left', heel: 'LANK', toe: 'LTOE' };
  const right = { side: 'right', heel: 'RANK', toe: 'RTOE' };
  const heels = (feet) => ask('gait', {}, { feet }).found.feet.map(({ heel }) => clip.points[heel].name);
  expect(heels([right, left])).toEqual(['LANK', 'RANK']);
  expect(heels([left])).toEqual(['LHEE', 'RHEE']);
  expect(heels([left, { ...right, toe: 'renamed' }])).toEqual(['LHEE', 'RHEE']);
});

it('sends the extremes of a span that has more frames than the chart has room for', () => {
  const exact = ask('footSpeeds', { start: 100, end: 200, columns: 100 }).left;
  const { left, framesPerValue } = ask('footSpeeds', { start: 100, end: 200, columns: 10 });
  expect([exact.length, left.length, framesPerValue]).toEqual([100, 30, 10 / 3]);
  const second = exact.subarray(10, 20);
  expect(new Set([left[3], left[4]])).toEqual(new Set([Math.min(...second), Math.max(...second)]));
});
