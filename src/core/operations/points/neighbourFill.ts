import { vec3 } from 'gl-matrix';
import type { FrameSpan } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import { applyFit, fitRigid } from '../../signal/rigidFit';
import { Donors } from './donors';
import type { Position, Tracks } from './tracks';

/** Donors that lose their shape by more than this, as a root mean square, are mislabelled or not one body. */
const MISFIT_METRES = 0.02;

/**
 * Carries a marker through a gap with three others, from the frame before it and from the frame after it, and
 * blends the two so that both ends meet. A gap at an end of the trial is carried from its one side.
 */
export function neighbourFiller(
  trial: MarkerTrial,
  tracks: Tracks,
  metresPerUnit: number,
): (point: number, gap: FrameSpan) => Position[] | undefined {
  const donorsByPoint = new Map<number, Donors>();
  return (point, { start, end }) => {
    const donors = donorsByPoint.get(point) ?? new Donors(tracks, trial.points, point, metresPerUnit);
    donorsByPoint.set(point, donors);
    const triple = donors.choose(Math.max(0, start - 1), Math.min(end, tracks.frameCount - 1));
    if (!triple) return undefined;
    const anchors = [start - 1, end]
      .filter((frame) => tracks.has(frame, point))
      .map((frame) => ({ pose: tracks.pose(frame, triple), position: tracks.position(frame, point) }));

    const positions: Position[] = [];
    for (let frame = start; frame < end; frame++) {
      const pose = tracks.pose(frame, triple);
      const fits = anchors.map((anchor) => fitRigid(anchor.pose, pose));
      if (fits.some(({ rmsError }) => rmsError * metresPerUnit > MISFIT_METRES)) return undefined;
      const [early, late = early] = fits.map((fit, i) => applyFit(fit, anchors[i].position));
      vec3.lerp(early, early, late, (frame - start + 1) / (end - start + 1));
      positions.push(early);
    }
    return positions;
  };
}
