import { vec3 } from 'gl-matrix';
import type { Overrides, SkeletonClip } from '../model/clip';
import { alongFloor, bodyPositions, findFigureRoots, shiftClip } from './figureRoots';
import type { Repaired } from './repair';
import { requireFrames } from './requirements';

/** Slides the clip along the floor so that the body starts over the origin. Several figures move as one. */
export function centre(clip: SkeletonClip, overrides: Overrides = {}): Repaired {
  requireFrames(clip);
  const figureRoots = findFigureRoots(clip, overrides);
  const starts = bodyPositions(clip, figureRoots, 0);
  const back: vec3 = [0, 0, 0];
  for (const start of starts) vec3.scaleAndAdd(back, back, start, -1 / starts.length);
  return { clip: shiftClip(clip, figureRoots, alongFloor(figureRoots, back)) };
}
