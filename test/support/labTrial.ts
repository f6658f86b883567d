import type { MarkerTrial } from '../../src/core/model/markerTrial';

/** 400 by 600 mm around (200, 300, 0). Its x is lab −x, its y is lab +y and its z is lab −z. */
export const PLATE = {
  type: 1,
  corners: [
    [0, 600, 0],
    [400, 600, 0],
    [400, 0, 0],
    [0, 0, 0],
  ],
  origin: [0, 0, 0],
  channels: [0, 1, 2, 3, 4, 5],
};

/** A trial at 100 fps in millimetres, which holds nothing but `parts`. */
export function labTrial(frameCount: number, ...parts: object[]): MarkerTrial {
  const empty = {
    kind: 'markers',
    format: 'c3d',
    frameCount,
    firstFrame: 1,
    frameRate: { value: 100, source: 'stated' },
    unit: { value: { name: 'mm', metres: 0.001 }, source: 'stated' },
    points: [],
    subjects: [],
    events: [],
    forcePlates: [],
    analog: { channels: [], samplesPerFrame: 0, rate: 0, read: () => new Float32Array(0) },
    readPositions: () => new Float32Array(0),
  };
  return Object.assign(empty, ...parts);
}

/** Markers M0, M1, … in a column over the plate. `gaps` gives [start, end] pairs by marker. */
export function markers(count: number, gaps: Record<number, number[][]> = {}) {
  return {
    points: Array.from({ length: count }, (_, i) => ({
      name: `M${i}`,
      kind: 'marker',
      unit: 'mm',
      description: '',
      subject: -1,
    })),
    readPositions(first, frames) {
      const values = new Float32Array(frames * count * 3);
      for (let i = 0; i < frames * count; i++) {
        const [frame, point] = [first + Math.floor(i / count), i % count];
        const isMissing = gaps[point]?.some(([start, end]) => frame >= start && frame < end);
        values.set(isMissing ? [NaN, NaN, NaN] : [50, 300, 20 + (1600 * point) / count], i * 3);
      }
      return values;
    },
  };
}

/** Six channels, from a row for each sample. */
export function analog(rows: number[][], samplesPerFrame = 1) {
  const channels = rows[0].map((_, i) => ({ name: `C${i}`, unit: '', description: '' }));
  const read = (channel) => Float32Array.from(rows, (row) => row[channel]);
  return { analog: { channels, samplesPerFrame, rate: 100 * samplesPerFrame, read } };
}

/** Segments along the lab's axes, each with its origin as a function of the frame. */
export function segments(origins: Record<string, (frame: number) => number[]>) {
  const read = (first, count) =>
    Float32Array.from(
      Array.from({ length: count }, (_, i) =>
        Object.values(origins).map((at) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...at(first + i), 1]),
      ).flat(2),
    );
  return { rotations: { names: Object.keys(origins), samplesPerFrame: 1, read } };
}

/** Half a person, with Y up, 5 m from the origin and moving along X. */
export const HALF_BODY = segments({
  world: () => [0, 0, 0],
  l_foot_4X4: (frame) => [5000 + frame, 80, 100],
  l_shank_4X4: (frame) => [5000 + frame, 500, 100],
  l_thigh_4X4: (frame) => [5000 + frame, 900, 100],
  pelvis_4X4: (frame) => [5000 + frame, 950, 0],
  torso_4X4: (frame) => [5000 + frame, 1450, 0],
  head_4X4: (frame) => [5000 + frame, 1680, 0],
});
