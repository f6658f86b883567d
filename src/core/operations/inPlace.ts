import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import type { Overrides, SkeletonClip } from '../model/clip';
import { roughly } from './notes';
import { alongFloor, bodyPositions, findFigureRoots, moveFigures } from './figureRoots';
import type { Repaired } from './repair';
import { requireFrames } from './requirements';

/** As a share of the figure's size. */
const NOTABLE_TRAVEL = 1e-3;

/** Holds each figure's body over the spot where it starts. Its height and its turning stay. */
export function inPlace(clip: SkeletonClip, overrides: Overrides = {}): Repaired {
  requireFrames(clip);
  const figureRoots = findFigureRoots(clip, overrides);
  const starts = bodyPositions(clip, figureRoots, 0);
  const { moved, missedDistance } = moveFigures(clip, figureRoots, (position, figureIndex) =>
    alongFloor(figureRoots, vec3.subtract([0, 0, 0], starts[figureIndex], position)),
  );
  const note = t`The root has too few position channels: the figure still travels ${roughly(missedDistance)} units.`;
  return { clip: moved, notes: missedDistance > NOTABLE_TRAVEL * figureRoots.placement.size ? [note] : [] };
}
