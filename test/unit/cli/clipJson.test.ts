import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { operations } from '../../../src/api';
import { exportJson } from '../../../src/core/formats/json/exportJson';
import { float32Text } from '../../../src/core/formats/writing/float32Text';
import { withOverrides } from '../../../src/core/model/overrides';

describe('float32Text', () => {
  it.each([
    [0.1, '0.1'],
    [-1234.56, '-1234.56'],
    [1 / 3, '0.33333334'],
    [16777216, '16777216'],
    [1e-20, '1e-20'],
    [-0, '0'],
    [NaN, 'null'],
    [Infinity, 'null'],
  ])('prints %s as %s', (value, text) => expect(float32Text(Math.fround(value))).toBe(text));

  it('loses nothing', () => {
    const survives = (value) => Math.fround(JSON.parse(float32Text(value))) === value;
    fc.assert(fc.property(fc.float({ noNaN: true, noDefaultInfinity: true }), survives), {
      seed: 1,
      numRuns: 20_000,
    });
  });
});

describe('exportJson', () => {
  const clipJson = (clip) => exportJson({ clip, placement: clip }).chunks;
  /** The point's x is the frame index, except for a gap at 2; the analog value is the sample index. */
  const trial = (frameCount) => ({
    kind: 'markers',
    format: 'c3d',
    frameCount,
    frameRate: { value: 50, source: 'stated' },
    firstFrame: 10,
    unit: { value: { name: 'mm' }, source: 'stated' },
    points: [{ name: 'a"b' }],
    readPositions: (first, count) =>
      Float32Array.from(
        Array.from({ length: count }, (_, i) => [first + i === 2 ? NaN : first + i, 0.1, 0]).flat(),
      ),
    analog: {
      channels: [{ name: 'EMG' }],
      samplesPerFrame: 2,
      rate: 100,
      read: () => Float32Array.from({ length: frameCount * 2 }, (_, i) => i),
    },
    events: [{ label: 'Strike', context: 'Left', frame: 12, time: 0.22 }],
    forcePlates: [],
  });

  it('crops positions and analog samples together', () => {
    const { clip } = operations.crop(withOverrides(trial(5), { frameRate: 60 }), {
      frames: { start: 1, end: 3 },
    });
    const text = [...clipJson(clip)].join('');
    expect(JSON.parse(text)).toEqual({
      format: 'c3d',
      frameCount: 2,
      frameRate: 60,
      firstFrame: 11,
      startTime: 0.166666667,
      units: 'mm',
      names: ['a"b'],
      positions: [[[1, 0.1, 0]], [null]],
      analog: { rate: 120, names: ['EMG'], values: [[2, 3, 4, 5]] },
      events: [{ label: 'Strike', context: 'Left', time: expect.closeTo(11 / 60, 6) }],
      forcePlates: [],
    });
  });

  it('writes a long clip in small chunks that join up', () => {
    const chunks = [...clipJson(trial(65_536))];
    expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(400_000);
    const { positions, analog } = JSON.parse(chunks.join(''));
    expect([positions.length, positions.at(-1)]).toEqual([65_536, [[65_535, 0.1, 0]]]);
    expect(analog.values[0].findIndex((value, i) => value !== i)).toBe(-1);
    expect(analog.values[0]).toHaveLength(131_072);
  });
});
