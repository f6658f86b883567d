import type { Alignment, PlacedClip } from '../../core/analysis/compare/comparison';
import type { Clip } from '../../core/model/clip';
import { readPositions } from '../../core/model/positions';
import { withStillRoots } from '../../core/model/skeleton';
import type { Placement } from '../../core/model/placement';
import type { WireCompared } from '../../protocol';

export const NO_TURN = [1, 0, 0, 0, 1, 0, 0, 0, 1] as const;

/** A clip that is shown in place is measured in place. */
export function asShown(clip: Clip, placement: Placement): PlacedClip {
  const isStill = clip.kind === 'skeleton' && placement.rootView?.value === 'inPlace';
  return { clip: isStill ? { ...clip, skeleton: withStillRoots(clip.skeleton) } : clip, placement };
}

/** The placement under which the viewer scales and times a clip just as its comparison with the reference did. */
export function alignedPlacement(
  own: Placement,
  reference: Placement,
  { scale, frameRateA, frameRateB }: Alignment,
): Placement {
  return {
    ...own,
    unit: { ...own.unit, value: { ...own.unit.value, metres: reference.unit.value.metres * scale } },
    frameRate: { ...own.frameRate, value: reference.frameRate.value * (frameRateB / frameRateA) },
  };
}

/** The median on each axis, which a stray marker does not move. */
function startOf({ clip, placement }: PlacedClip): number[] | undefined {
  if (clip.frameCount === 0) return undefined;
  const positions = readPositions(clip, placement.openingFrameIndex, 1);
  const isPlace = (index: number): boolean =>
    clip.kind === 'skeleton' || clip.points[index].kind === 'marker';
  const start = [0, 1, 2].map((axis) => {
    const values = positions.filter(
      (value, at) => at % 3 === axis && Number.isFinite(value) && isPlace(Math.floor(at / 3)),
    );
    return values.sort()[values.length >> 1];
  });
  return start.every(Number.isFinite) ? start : undefined;
}

export function startsOf(referenceClip: PlacedClip, ownClip: PlacedClip): WireCompared['starts'] {
  const [reference, own] = [referenceClip, ownClip].map(startOf);
  return reference && own && { reference, own };
}
