// Where a clip is shown beside its reference.
import { seenMedian } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { Overrides } from '../../model/clipBase';
import { evenView, type EvenView } from '../../model/evenSteps';
import type { Placement } from '../../model/placement';
import { readPositions } from '../../model/positions';
import { unlessRefused } from '../../model/refusal';
import { AXES, withStillRoots } from '../../model/skeleton';
import { placeClip } from '../placement/placeClip';
import { type Alignment, type PlacedClip, type PlanOptions, SAME_AXES } from './comparison';
import { planComparison } from './planComparison';

/** A clip that is shown in place is measured in place, and one with uneven rows at its true times. */
export function asShown(clip: Clip, placement: Placement): EvenView {
  const isStill = clip.kind === 'skeleton' && placement.rootView?.value === 'inPlace';
  return evenView({ clip: isStill ? { ...clip, skeleton: withStillRoots(clip.skeleton) } : clip, placement });
}

/** The placement under which the viewer scales and times a clip just as its comparison with the reference did. */
function alignedPlacement(
  own: Placement,
  [{ placement: a }, { placement: b }]: readonly PlacedClip[],
  { scale, frameRateA, frameRateB }: Alignment,
): Placement {
  // Uneven rows play by their mean rate, and were compared at another.
  const rowsPerFrame = own.frameRate.value / b.frameRate.value;
  return {
    ...own,
    unit: { ...own.unit, value: { ...own.unit.value, metres: a.unit.value.metres * scale } },
    frameRate: { ...own.frameRate, value: a.frameRate.value * (frameRateB / frameRateA) * rowsPerFrame },
  };
}

/** The median on each axis, which a stray marker does not move. */
function startOf({ clip, placement }: PlacedClip): number[] | undefined {
  if (clip.frameCount === 0) return undefined;
  const positions = readPositions(clip, placement.openingFrameIndex, 1);
  const isPlace = (index: number): boolean =>
    clip.kind === 'skeleton' || clip.points[index].kind === 'marker';
  const start = AXES.map((axis) =>
    seenMedian(positions.filter((_, at) => at % 3 === axis && isPlace(Math.floor(at / 3)))),
  );
  return start.every(Number.isFinite) ? start : undefined;
}

function startsOf(referenceClip: PlacedClip, ownClip: PlacedClip): ComparedPlacement['onFloor']['starts'] {
  const [reference, own] = [referenceClip, ownClip].map(startOf);
  return reference && own && { reference, own };
}

/** The offset is in the timeline's seconds, and the comparison may set the timeline's assumed rate aside. */
export function optionsFor({ placement }: PlacedClip, offsetSeconds: number): PlanOptions {
  return { offsetFrames: offsetSeconds * placement.frameRate.value };
}

export interface ComparedPlacement {
  /** The clip by itself. */
  readonly own: Placement;
  /** As the viewer shows it beside the reference. */
  readonly aligned: Placement;
  readonly onFloor: {
    /** A column-major 3×3 rotation into the reference's axes. With it, the clip has the reference's floor. */
    readonly turn?: readonly number[];
    /** Where each of the two figures starts, in its own file's units and axes. */
    readonly starts?: Record<'reference' | 'own', readonly number[]>;
  };
}

/** Settles the unit, rate and axes. */
export function placeCompared(
  [referenceClip, clip]: Clip[],
  reference: Placement,
  overrides: Overrides,
  offsetSeconds: number,
): ComparedPlacement {
  const own = placeClip(clip, { ...overrides, rootView: reference.rootView?.value ?? overrides.rootView });
  const [a, b] = [asShown(referenceClip, reference), asShown(clip, own)];
  const alignmentWith = (options: PlanOptions): Alignment | undefined =>
    unlessRefused(() => planComparison(a, b, options).alignment);
  // An offset that leaves no overlap says nothing of units and axes.
  const alignment = alignmentWith(optionsFor(a, offsetSeconds)) ?? alignmentWith({});
  return {
    own,
    aligned: alignment ? alignedPlacement(own, [a, b], alignment) : own,
    onFloor: { turn: alignment && (alignment.turn ?? SAME_AXES), starts: startsOf(a, b) },
  };
}
