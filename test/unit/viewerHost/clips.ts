import type { SkeletonClip } from '../../../src/core/model/clip';
import type { MarkerTrial } from '../../../src/core/model/markerTrial';
import { EMPTY_SKELETON } from '../../../src/core/model/skeleton';

/** One upright bone. Its single column slides it along X, and holds the frame's index. */
export function stick(frameCount: number, height = 170): SkeletonClip {
  const channels = [{ name: 'tx', kind: 'translation', axis: 0, limits: [-Infinity, Infinity] }] as const;
  return {
    kind: 'skeleton',
    format: 'bvh',
    frameCount,
    frameRate: { value: 30, source: 'stated' },
    firstFrame: 1,
    skeleton: {
      ...EMPTY_SKELETON,
      columnCount: 1,
      joints: [
        {
          name: 'Hips',
          parent: -1,
          offset: [0, 0, 0],
          channels,
          firstColumn: 0,
          translation: 'replace',
          tips: [[0, height, 0]],
        },
      ],
    },
    values: Float32Array.from({ length: frameCount }, (_, index) => index),
  };
}

/** One marker over three frames at 100 Hz, numbered from 51 and missing in the second. */
export function trial(events: MarkerTrial['events'] = []): MarkerTrial {
  const positions = new Float32Array([1, 2, 3, NaN, NaN, NaN, 7, 8, 9]);
  return {
    kind: 'markers',
    format: 'c3d',
    frameCount: 3,
    frameRate: { value: 100, source: 'stated' },
    firstFrame: 51,
    points: [{ name: 'LHEE', description: '', kind: 'marker', unit: 'mm', subject: -1 }],
    subjects: [],
    readPositions: (first, count) => positions.subarray(first * 3, (first + count) * 3),
    analog: { channels: [], samplesPerFrame: 0, rate: 0, read: () => new Float32Array() },
    events,
    forcePlates: [],
  };
}
