import type { WireClip, WireMarkers } from '../../src/protocol';

const NONE = { channels: 0, plates: 0, segments: 0 };

export function countsOf(clip: WireClip | undefined): WireMarkers['counts'] {
  return clip?.figure.kind === 'markers' ? clip.figure.counts : NONE;
}

/** Whether any marker has a position in any frame. */
export function hasSeenMarkers({ figure, frameCount }: WireClip): boolean {
  return (
    figure.kind === 'markers' &&
    figure.points.some(
      ({ kind }, index) => kind === 'marker' && figure.missingFrameCounts[index] < frameCount,
    )
  );
}
