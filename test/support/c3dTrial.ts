import type { C3dDescription } from '../../scripts/samples/writeC3d';

/** A small trial with some of everything. Coordinate number `i` is `i % 1000`; point 1 starts in a gap. */
export function describeTrial(pointCount: number, frameCount: number): C3dDescription {
  return {
    frameRate: 100,
    frameCount,
    up: { axis: 2, sign: 1 },
    points: Array.from({ length: pointCount }, (_, index) => ({ name: `P${index}` })),
    positions: Float32Array.from({ length: pointCount * frameCount * 3 }, (_, i) =>
      i === 3 ? NaN : i % 1000,
    ),
    analog: {
      samplesPerFrame: 2,
      channels: [10, -20, -500, 4000, 6000, 100].map((value, index) => ({
        name: `C${index}`,
        unit: index < 3 ? 'N' : 'Nmm',
        values: new Float32Array(frameCount * 2).fill(value),
      })),
    },
    events: [{ label: 'Foot Strike', context: 'Left', time: 61.5 }],
    forcePlates: [
      {
        type: 4,
        corners: [
          [0, 600, 0],
          [400, 600, 0],
          [400, 0, 0],
          [0, 0, 0],
        ],
        origin: [1, 2, -40],
        channels: [0, 1, 2, 3, 4, 5],
        calibration: Array.from({ length: 36 }, (_, i) => (i % 7 === 0 ? 2 : 0)),
        baseline: { firstIndex: 0, frameCount: 2 },
      },
    ],
  };
}
