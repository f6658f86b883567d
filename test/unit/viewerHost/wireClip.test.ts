import { describe, expect, it } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { lineRange } from '../../../src/core/model/textRange';
import { describeClip, sliceFrames } from '../../../src/extension/viewer/wireClip';
import { stick, trial } from './clips';

const identity = { source: 'file:///a', revision: 1, title: 'a' };

describe('sliceFrames', () => {
  it.each([
    [2, 3, [2, 3, 4]],
    [8, 5, [8, 9]],
    [-2, 4, [0, 1]],
    [12, 3, []],
    [3, -1, []],
    [NaN, NaN, []],
  ])('gives what ten frames have from %d, for %d', (start, count, expected) => {
    const frames = sliceFrames(stick(10), start, count);
    expect([...frames.values]).toEqual(expected);
    expect(frames.count).toBe(expected.length);
  });

  it('drags no larger buffer along', () => {
    const clip = { ...stick(4), values: new Float64Array([0, 1, 2, 3]), held: new Uint8Array([0, 0, 1, 0]) };
    const { values, held } = sliceFrames(clip, 1, 2);
    expect([...new Float32Array(values.buffer)]).toEqual([1, 2]);
    expect([...new Uint8Array(held.buffer)]).toEqual([0, 1]);
    expect(sliceFrames(clip, 0, 2).held).toBeUndefined();
    expect([...new Float32Array(sliceFrames(trial(), 1, 2).values.buffer)]).toEqual([NaN, NaN, NaN, 7, 8, 9]);
  });
});

describe('describeClip', () => {
  it('gives a skeleton that survives JSON', () => {
    const { figure } = describeClip(stick(2), identity);
    expect(JSON.parse(JSON.stringify(figure))).toEqual(figure);
  });

  it('sends frame numbers only where they skip', () => {
    expect(describeClip({ ...stick(3), frameNumbers: [1, 2, 3] }, identity).frameNumbers).toBeUndefined();
    expect([...describeClip({ ...stick(3), frameNumbers: [1, 2, 5, 0] }, identity).frameNumbers]).toEqual([
      1, 2, 5,
    ]);
  });

  it('sorts events, and keeps them on their frames under another rate', () => {
    const clip = trial(
      [52.5, 51].map((frame) => ({ label: 'Foot Off', context: 'Left', frame, time: (frame - 1) / 100 })),
    );
    const { figure } = describeClip(clip, { ...identity, placement: placeClip(clip, { frameRate: 25 }) });
    expect(figure).toMatchObject({
      events: [{ frameIndex: 0 }, { frameIndex: expect.closeTo(1.5) }],
      missingFrameCounts: [1],
    });
  });

  it('places problems, and counts those that it cuts', () => {
    const base = { code: 'x', severity: 'error', message: 'm' } as const;
    const problems = [{ ...base, offset: 512 }, ...Array(300).fill({ ...base, range: lineRange(11, 0, 1) })];
    const wire = describeClip(stick(3), { ...identity, problems, frameIndexAt: ({ line }) => line - 9 });
    expect(wire.problems.slice(0, 2)).toMatchObject([
      { place: 'byte 512' },
      { place: 'line 12', frameIndex: 2 },
    ]);
    expect([wire.problems.length, wire.problemCount]).toEqual([200, 301]);
  });
});
