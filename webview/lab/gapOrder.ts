import type { WireMarkers } from '../../src/protocol';
import type { LabState } from './labState';

/** The point index of each row of the gap chart. Model outputs have no row, and ties keep the file's order. */
export function gapChartPoints(
  { points, missingFrameCounts }: Pick<WireMarkers, 'points' | 'missingFrameCounts'>,
  order: LabState['gapOrder'],
): number[] {
  const markers = points.flatMap(({ kind }, index) => (kind === 'marker' ? [index] : []));
  return order === 'file' ? markers : markers.sort((a, b) => missingFrameCounts[b] - missingFrameCounts[a]);
}
